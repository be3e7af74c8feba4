//! The character's way: round the field and through the hill, with a pick and some grenades.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use sweepcast::{Capsule, GridError, Ray, ShapeSet};

use crate::character::{Character, TICK, capsule};
use crate::ground::Ground;

/// The third leg goes through the hill, towards the sun's side.
const WAYPOINTS: [Vec2; 6] = [
    vec2(-34.0, -32.0),
    vec2(8.0, -36.0),
    vec2(20.0, -20.0),
    vec2(-18.0, 18.0),
    vec2(-6.0, 34.0),
    vec2(34.0, 24.0),
];

/// In metres a second.
const SPEED: f32 = 4.0;
const FRAMES_BETWEEN_GRENADES: usize = 170;
/// A leg is given up after a minute.
const MOST_FRAMES_A_LEG: usize = 3600;

#[derive(Default)]
pub struct Tour {
    /// The feet, in each frame.
    pub path: Vec<Vec3>,
    pub craters: Vec<Vec3>,
    pub grounded_frames: usize,
    pub voxels_dug: usize,
}

pub fn walk(ground: &mut Ground) -> Result<Tour, GridError> {
    let above = vec3(WAYPOINTS[0].x, 1.0, WAYPOINTS[0].y);
    let top = ground.field().aabb().map_or(0.0, |bounds| bounds.max.y);
    let (start, drop) = (above + Vec3::Y * top, Vec3::NEG_Y * 1e4);
    let landing = ground.world.sweep(&capsule(start), drop);
    let mut character = Character::new(start + drop * landing.map_or(0.0, |first| first.hit.t));

    let mut tour = Tour::default();
    for goal in &WAYPOINTS[1..] {
        for _ in 0..MOST_FRAMES_A_LEG {
            let way = goal - character.feet.xz();
            if way.length() < 0.5 {
                break;
            }
            tour.frame(ground, &mut character, vec3(way.x, 0.0, way.y).normalize())?;
        }
    }
    Ok(tour)
}

impl Tour {
    fn frame(
        &mut self,
        ground: &mut Ground,
        character: &mut Character,
        ahead: Vec3,
    ) -> Result<(), GridError> {
        let before = character.feet;
        let face = before + ahead * 0.6;
        self.voxels_dug += ground.dig(&Capsule::new(
            face + Vec3::Y * 1.7,
            face + Vec3::Y * 2.0,
            1.6,
        ))?;

        character.update(ahead * SPEED, &ground.world);
        self.path.push(character.feet);
        self.grounded_frames += usize::from(character.is_grounded);

        if (character.feet - before).dot(ahead) < 0.25 * SPEED * TICK {
            // The slope is too steep: cut a way through it.
            ground.blast(face, 2.0, 0.05)?;
        } else if self.path.len().is_multiple_of(FRAMES_BETWEEN_GRENADES) {
            let side = if self.craters.len().is_multiple_of(2) {
                1.0
            } else {
                -1.0
            };
            let aim = character.feet + (ahead + ahead.cross(Vec3::Y) * side) * 8.0;
            let first = ground
                .world
                .ray_cast(&Ray::new(aim + Vec3::Y * 50.0, Vec3::NEG_Y), 100.0);
            if let Some(first) = first.filter(|first| first.index == ground.field_id.index()) {
                let radius = 3.0 + (self.craters.len() % 3) as f32;
                ground.blast(first.hit.point, radius, 0.5 * radius)?;
                self.craters.push(first.hit.point);
            }
        }
        Ok(())
    }
}
