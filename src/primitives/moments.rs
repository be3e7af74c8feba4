//! How a solid's volume is spread.

use core::f64::consts::PI;

use glam::{DMat3, DVec3};

use crate::math::{Isometry, normalize_or_y, outer_product};

#[derive(Clone, Copy, Debug)]
pub(super) struct Moments {
    pub volume: f64,
    pub centroid: DVec3,
    /// The mean of r·rᵀ over the volume, where r counts from the centroid.
    pub covariance: DMat3,
}

impl Moments {
    /// Of a shape without a volume.
    pub fn flat(centroid: DVec3) -> Self {
        Self {
            volume: 0.0,
            centroid,
            covariance: DMat3::ZERO,
        }
    }

    pub fn of_box(centroid: DVec3, half_extents: DVec3) -> Self {
        Self {
            volume: 8.0 * half_extents.element_product().abs(),
            centroid,
            covariance: DMat3::from_diagonal(half_extents * half_extents / 3.0),
        }
    }

    pub fn of_cylinder(center: DVec3, axis: DVec3, half_height: f64, radius: f64) -> Self {
        let (along, across) = (half_height * half_height / 3.0, radius * radius / 4.0);
        Self::revolved(
            2.0 * PI * radius * radius * half_height,
            center,
            axis,
            along,
            across,
        )
    }

    /// `center` is midway between the base and the apex.
    pub fn of_cone(center: DVec3, axis: DVec3, half_height: f64, radius: f64) -> Self {
        let volume = 2.0 / 3.0 * PI * radius * radius * half_height;
        let (along, across) = (0.15 * half_height * half_height, 0.15 * radius * radius);
        Self::revolved(
            volume,
            center - axis * (0.5 * half_height),
            axis,
            along,
            across,
        )
    }

    /// A cylinder, and two half balls whose centroids are 3/8 of the radius past its ends.
    pub fn of_capsule(a: DVec3, b: DVec3, radius: f64) -> Self {
        let (center, half_height) = ((a + b) * 0.5, a.distance(b) * 0.5);
        if radius == 0.0 {
            return Self::flat(center);
        }
        // Volumes count in units of the cross-section.
        let (shaft, ball, square) = (2.0 * half_height, 4.0 / 3.0 * radius, radius * radius);
        let mean =
            |of_shaft: f64, of_ball: f64| (shaft * of_shaft + ball * of_ball) / (shaft + ball);
        let along = mean(
            half_height * half_height / 3.0,
            half_height * (half_height + 0.75 * radius) + square / 5.0,
        );
        let across = mean(square / 4.0, square / 5.0);
        Self::revolved(
            PI * square * (shaft + ball),
            center,
            normalize_or_y(b - a),
            along,
            across,
        )
    }

    /// From the variances along a unit axis of symmetry, and along any direction across it.
    fn revolved(volume: f64, centroid: DVec3, axis: DVec3, along: f64, across: f64) -> Self {
        let on_axis = outer_product(axis);
        Self {
            volume,
            centroid,
            covariance: on_axis * along + (DMat3::IDENTITY - on_axis) * across,
        }
    }

    pub fn transformed(&self, pose: &Isometry) -> Self {
        Self {
            volume: self.volume,
            centroid: pose.transform_point(self.centroid),
            covariance: pose.rotation * self.covariance * pose.rotation.transpose(),
        }
    }
}
