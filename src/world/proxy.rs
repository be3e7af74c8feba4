//! What queries read of a collider, worked out when it changes.

use glam::{DVec3, Vec3A};

use super::geometry::Outline;
use super::layers::Layers;
use super::placement::Placement;
use crate::math::{Isometry, Xyz, to_f64, to_vec3a};
use crate::primitives::{Aabb, ShapeBuf, ShapeRef};

/// How far a collider's rounding in any frame may reach past its box, for each unit of its
/// coordinates.
const PADDING_PER_UNIT: f32 = 8.0 * f32::EPSILON;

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
    Unbounded,
}

#[derive(Clone, Debug)]
pub(super) struct Proxy {
    pub content: Content,
    pub origin: DVec3,
    /// Counted from the centre of the world. Only that of a moving or a fixed collider means anything.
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
        layers: Layers::DEFAULT,
        group: None,
        is_valid: false,
    };

    /// Puts the geometry in its place. Returns a box that holds it however a query rounds it, which
    /// means nothing unless the group is then a bounded one.
    pub fn place(&mut self, outline: &Outline<'_>, placement: &Placement) -> Aabb<Xyz> {
        let scale = to_f64(placement.scale);
        let (low, high) = match (outline, placement.valid_pose().filter(|_| self.is_valid)) {
            (Outline::Shape(shape), Some(pose)) => {
                let posed = shape.scaled_and_transformed(scale, &pose);
                let bounds = posed.shape_ref().exact_bounds();
                self.content = Content::Shape(posed);
                if !shape.is_bounded() {
                    self.group = Some(Group::Unbounded);
                    return self.aabb;
                }
                bounds
            }
            (Outline::Parts(aabb), Some(pose)) => {
                self.content = Content::Parts(pose);
                ShapeRef::Aabb(*aabb)
                    .scaled_and_transformed(scale, &pose)
                    .shape_ref()
                    .exact_bounds()
            }
            (Outline::Empty, _) | (_, None) => {
                (self.content, self.group) = (Content::Nothing, None);
                return self.aabb;
            }
        };
        self.group = Some(if self.layers.is_fixed {
            Group::Fixed
        } else {
            Group::Moving
        });
        self.aabb = Aabb::enclosing(self.origin + low, self.origin + high);

        let magnitude = high.max(-low).max_element() as f32
            + to_vec3a(placement.translation).abs().max_element();
        let (min, max): (Vec3A, Vec3A) = (self.aabb.min.into(), self.aabb.max.into());
        // The second term keeps the first from being rounded away.
        let padding = PADDING_PER_UNIT * magnitude + f32::EPSILON * max.max(-min);
        Aabb {
            min: (min - padding).into(),
            max: (max + padding).into(),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Option<&Aabb<Xyz>> {
        matches!(self.group, Some(Group::Moving | Group::Fixed)).then_some(&self.aabb)
    }
}
