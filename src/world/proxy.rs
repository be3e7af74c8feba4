//! What queries read of a collider, worked out when it changes.

use glam::DVec3;

use super::geometry::BoundingShape;
use super::layers::Layers;
use super::placement::Placement;
use crate::math::{EPSILON, Isometry, Xyz, to_f32, to_f64};
use crate::primitives::{Aabb, ShapeBuf, ShapeRef};

/// How far a collider's rounding in any frame may reach past its box, for each unit of its
/// coordinates.
const PADDING_PER_UNIT: f64 = 16.0 * EPSILON;

/// A collider, as it is seen from its own origin.
#[derive(Clone, Debug)]
pub(super) enum Content {
    /// It is removed, invalid or empty.
    Nothing,
    /// Scaled and posed.
    Shape(ShapeBuf),
    /// The pose of a set.
    Parts(Isometry),
}

/// Where the broad phase keeps a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Group {
    Moving,
    Fixed,
    /// It moves, but has no layers or no mask.
    Unpaired,
    Unbounded,
}

/// The origin and a sphere, a capsule, a triangle or an aabb fill the first cache line, which is then
/// all that a query reads. The third holds all that a nearby pair does.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Proxy {
    pub origin: DVec3,
    pub content: Content,
    /// Counted from the centre of the world. Only that of a bounded collider means anything.
    pub aabb: Aabb<Xyz>,
    pub layers: Layers,
    pub group: Option<Group>,
    /// Whether all of the collider but its pose is valid.
    pub is_valid: bool,
}

impl Proxy {
    pub const VACANT: Self = Self {
        content: Content::Nothing,
        origin: DVec3::ZERO,
        aabb: Aabb {
            min: [0.0; 3],
            max: [0.0; 3],
        },
        layers: Layers::NONE,
        group: None,
        is_valid: false,
    };

    /// Puts the geometry in its place. Returns a box that holds it however a query rounds it, which
    /// means nothing unless the group is then a bounded one.
    pub fn place(
        &mut self,
        bounding_shape: &BoundingShape<'_>,
        placement: &Placement,
    ) -> Aabb<Xyz> {
        let Some(pose) = &placement.valid_pose().filter(|_| self.is_valid) else {
            return self.empty();
        };
        let scale = to_f64(placement.scale);
        let bounds = match *bounding_shape {
            BoundingShape::Empty => return self.empty(),
            // With an arm of its own, a common shape is posed in registers.
            BoundingShape::Shape(shape @ ShapeRef::Sphere(_)) => self.hold(&shape, scale, pose),
            BoundingShape::Shape(shape @ ShapeRef::Capsule(_)) => self.hold(&shape, scale, pose),
            BoundingShape::Shape(shape) => {
                let bounds = self.hold(&shape, scale, pose);
                if !shape.is_bounded() {
                    self.group = Some(Group::Unbounded);
                    return self.aabb;
                }
                bounds
            }
            BoundingShape::Parts(aabb) => {
                self.content = Content::Parts(*pose);
                let around = ShapeRef::Aabb(aabb).scaled_and_transformed(scale, pose);
                around.shape_ref().exact_bounds()
            }
        };
        self.group = Some(if self.layers.is_fixed {
            Group::Fixed
        } else if self.layers.can_pair() {
            Group::Moving
        } else {
            Group::Unpaired
        });
        self.set_bounds(bounds, pose.translation)
    }

    fn empty(&mut self) -> Aabb<Xyz> {
        (self.content, self.group) = (Content::Nothing, None);
        self.aabb
    }

    /// Keeps a shape in its place, and returns its least and greatest coordinates there.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn hold(&mut self, shape: &ShapeRef<'_>, scale: DVec3, pose: &Isometry) -> (DVec3, DVec3) {
        let posed = shape.scaled_and_transformed(scale, pose);
        let bounds = posed.shape_ref().exact_bounds();
        self.content = Content::Shape(posed);
        bounds
    }

    /// From coordinates that count from the origin. Returns the box with its padding.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn set_bounds(&mut self, (low, high): (DVec3, DVec3), translation: DVec3) -> Aabb<Xyz> {
        let padding = PADDING_PER_UNIT * (high.max(-low) + translation.abs()).max_element();
        self.aabb = Aabb::enclosing(self.origin + low, self.origin + high);
        if self.origin == DVec3::ZERO {
            // The padding is then many roundings wide, and need not be rounded outwards.
            return Aabb {
                min: to_f32(low - padding),
                max: to_f32(high + padding),
            };
        }
        let padding = padding + f64::EPSILON * self.origin.abs();
        Aabb::enclosing(
            self.origin + (low - padding),
            self.origin + (high + padding),
        )
    }

    #[inline]
    pub fn bounds(&self) -> Option<&Aabb<Xyz>> {
        matches!(
            self.group,
            Some(Group::Moving | Group::Fixed | Group::Unpaired)
        )
        .then_some(&self.aabb)
    }
}
