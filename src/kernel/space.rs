//! Puts two shapes' cores in the space of the second, where nothing large cancels and a box lies
//! along the axes.

use glam::DVec3;

use super::cores::{Block, Cuboid, Edge, Face, Point};
use crate::math::{Rotation, Vector, wide};
use crate::primitives::Form;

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
        self.local_direction(wide(point) - self.origin)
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
pub(super) trait Guest: Sized {
    fn read(form: &Form<'_, impl Vector>, space: &Space<'_>) -> Option<Self>;
}

/// A core that brings a space of its own.
pub(super) trait Host: Sized {
    fn read_with_space<'a>(form: &Form<'a, impl Vector>) -> Option<(Self, Space<'a>)>;
}

impl Guest for Point {
    #[inline(always)]
    fn read(form: &Form<'_, impl Vector>, space: &Space<'_>) -> Option<Self> {
        let Form::Sphere(sphere) = form else {
            return None;
        };
        Some([space.local_point(sphere.center)])
    }
}

impl Guest for Edge {
    #[inline(always)]
    fn read(form: &Form<'_, impl Vector>, space: &Space<'_>) -> Option<Self> {
        let Form::Capsule(capsule) = form else {
            return None;
        };
        Some([space.local_point(capsule.a), space.local_point(capsule.b)])
    }
}

impl Guest for Face {
    #[inline(always)]
    fn read(form: &Form<'_, impl Vector>, space: &Space<'_>) -> Option<Self> {
        let Form::Triangle(face) = form else {
            return None;
        };
        Some([
            space.local_point(face.a),
            space.local_point(face.b),
            space.local_point(face.c),
        ])
    }
}

impl Guest for Cuboid {
    #[inline(always)]
    fn read(form: &Form<'_, impl Vector>, space: &Space<'_>) -> Option<Self> {
        let (block, own) = Block::read_with_space(form)?;
        let [x, y, z] = own.rotation.unwrap_or(&Rotation::IDENTITY).axes;
        let axes = [
            space.local_direction(x),
            space.local_direction(y),
            space.local_direction(z),
        ];
        let center = space.local_direction(own.origin - space.origin);
        Some(Self {
            center,
            rotation: Rotation { axes },
            block,
        })
    }
}

impl<const N: usize> Host for [DVec3; N]
where
    Self: Guest,
{
    #[inline(always)]
    fn read_with_space<'a>(form: &Form<'a, impl Vector>) -> Option<(Self, Space<'a>)> {
        let space = Space::at(Self::read(form, &Space::at(DVec3::ZERO))?[0]);
        let mut corners = Self::read(form, &space)?;
        // Saying so lets the compiler drop the subtractions. An origin that is not finite still
        // spoils every other point.
        corners[0] = DVec3::ZERO;
        Some((corners, space))
    }
}

impl Host for Block {
    #[inline(always)]
    fn read_with_space<'a>(form: &Form<'a, impl Vector>) -> Option<(Self, Space<'a>)> {
        match *form {
            Form::Aabb(aabb) => {
                let (min, max) = (wide(aabb.min), wide(aabb.max));
                Some((
                    Self {
                        half: (max - min).abs() * 0.5,
                    },
                    Space::at((min + max) * 0.5),
                ))
            }
            Form::Obb(frame) => {
                let space = Space {
                    origin: wide(frame.center),
                    rotation: Some(&frame.rotation),
                };
                Some((
                    Self {
                        half: wide(frame.half_extents).abs(),
                    },
                    space,
                ))
            }
            _ => None,
        }
    }
}
