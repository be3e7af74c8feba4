//! What each thing looks like.

use macroquad::prelude::{Vec3, vec3};
use playground::things::Thing;

/// What `scene.frag` draws on a face. It knows them by these numbers.
#[derive(Clone, Copy)]
pub enum Pattern {
    Plain = 0,
    Bricks = 1,
    Planks = 2,
    Crate = 3,
    Tiles = 4,
    Unlit = 5,
    Water = 6,
    Sky = 7,
    Turf = 8,
}

#[derive(Clone, Copy)]
pub struct Paint {
    /// In sRGB.
    pub color: Vec3,
    pub pattern: Pattern,
}

pub const GRASS: Vec3 = vec3(0.44, 0.66, 0.3);
pub const SOIL: Vec3 = vec3(0.56, 0.4, 0.27);
pub const SAND: Vec3 = vec3(0.9, 0.82, 0.6);

impl Paint {
    pub const fn new(color: Vec3, pattern: Pattern) -> Self {
        Self { color, pattern }
    }

    pub const fn plain(color: Vec3) -> Self {
        Self::new(color, Pattern::Plain)
    }

    /// `None` for what is not seen, or is drawn as something else.
    pub fn of(thing: Thing) -> Option<Self> {
        Some(match thing {
            Thing::Ground | Thing::Hill => Self::plain(SOIL),
            Thing::Level => Self::new(vec3(0.8, 0.76, 0.68), Pattern::Tiles),
            Thing::Masonry => Self::new(vec3(0.8, 0.76, 0.68), Pattern::Bricks),
            Thing::Stairs => Self::plain(vec3(0.86, 0.8, 0.68)),
            Thing::Roof => Self::plain(vec3(0.82, 0.3, 0.22)),
            Thing::Rock => Self::plain(vec3(0.6, 0.61, 0.64)),
            Thing::Trunk => Self::plain(vec3(0.45, 0.31, 0.2)),
            Thing::Leaves => Self::plain(vec3(0.2, 0.5, 0.3)),
            Thing::Lift => Self::new(vec3(0.25, 0.55, 0.8), Pattern::Tiles),
            Thing::Door => Self::new(vec3(0.62, 0.3, 0.18), Pattern::Planks),
            Thing::Crate => Self::new(vec3(0.92, 0.65, 0.3), Pattern::Crate),
            Thing::Player | Thing::Fence | Thing::Zone => return None,
        })
    }
}
