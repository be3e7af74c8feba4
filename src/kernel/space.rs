//! Puts two shapes' cores in the space of the second, where nothing large cancels and a box lies
//! along the axes.

use glam::DVec3;

use super::cores::{Block, Cuboid};
use super::operand::{Kind, Operand};
use crate::math::{Rotation, Vector, to_f64};

#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    origin: DVec3,
    rotation: Option<&'a Rotation>,
}

impl Space<'_> {
    #[inline(always)]
    pub fn at(origin: DVec3) -> Self {
        Self {
            origin,
            rotation: None,
        }
    }

    #[inline(always)]
    pub fn local_direction(&self, direction: DVec3) -> DVec3 {
        match self.rotation {
            Some(rotation) => rotation.undo(direction),
            None => direction,
        }
    }

    #[inline(always)]
    pub fn local_point(&self, point: impl Vector) -> DVec3 {
        self.local_direction(to_f64(point) - self.origin)
    }

    #[inline(always)]
    pub fn world_direction(&self, direction: DVec3) -> DVec3 {
        match self.rotation {
            Some(rotation) => rotation.apply(direction),
            None => direction,
        }
    }

    #[inline(always)]
    pub fn world_point(&self, point: DVec3) -> DVec3 {
        self.origin + self.world_direction(point)
    }
}

/// A core that can be read from a shape of its kind, into a given space.
pub(super) trait Guest {
    fn read(shape: &Operand<'_>, space: &Space<'_>) -> Self;
}

/// A core that brings a space of its own.
pub(super) trait Host: Sized {
    fn read_with_space<'a>(shape: &Operand<'a>) -> (Self, Space<'a>);
}

impl<const N: usize> Guest for [DVec3; N] {
    #[inline(always)]
    fn read(shape: &Operand<'_>, space: &Space<'_>) -> Self {
        let mut corners = [DVec3::ZERO; N];
        for (corner, &point) in corners.iter_mut().zip(&shape.points) {
            *corner = space.local_point(point);
        }
        corners
    }
}

impl Guest for Cuboid {
    #[inline(always)]
    fn read(shape: &Operand<'_>, space: &Space<'_>) -> Self {
        let (block, own) = Block::read_with_space(shape);
        let [x, y, z] = own.rotation.unwrap_or(&Rotation::IDENTITY).axes;
        let axes = [
            space.local_direction(x),
            space.local_direction(y),
            space.local_direction(z),
        ];
        Self {
            center: space.local_direction(own.origin - space.origin),
            rotation: Rotation { axes },
            block,
        }
    }
}

impl<const N: usize> Host for [DVec3; N] {
    #[inline(always)]
    fn read_with_space<'a>(shape: &Operand<'a>) -> (Self, Space<'a>) {
        let space = Space::at(to_f64(shape.points[0]));
        let mut corners = Self::read(shape, &space);
        // Saying so lets the compiler drop the subtractions. An origin that is not finite still
        // spoils every other point.
        corners[0] = DVec3::ZERO;
        (corners, space)
    }
}

impl Host for Block {
    #[inline(always)]
    fn read_with_space<'a>(shape: &Operand<'a>) -> (Self, Space<'a>) {
        if let Kind::Obb(frame) = shape.kind {
            let (origin, rotation) = (to_f64(frame.center), Some(&frame.rotation));
            let half = to_f64(frame.half_extents).abs();
            return (Self { half }, Space { origin, rotation });
        }
        let (min, max) = (to_f64(shape.points[0]), to_f64(shape.points[1]));
        let half = (max - min).abs() * 0.5;
        (Self { half }, Space::at((min + max) * 0.5))
    }
}
