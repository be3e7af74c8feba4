//! One whole move: gather the neighbourhood, leave overlaps, fly until there is ground, and walk.

use glam::DVec3;

use super::character::Character;
use super::hits::{Hits, MAX_HITS};
use super::movement::{Ground, Movement};
use super::neighborhood::{Neighborhood, Region, Set};
use super::one_sided::{Footing, OneSidedRules};
use super::queries::{Queries, ShapeAt};
use super::settings::{Clearance, Settings};
use super::surface::{Surface, rounded};
use super::{air, depenetrate, walk};
use crate::math::{Xyz, to_f64, to_vec3a};
use crate::primitives::{MAX_COORDINATE, ShapeRef};

// One push, one flight, one walk, three slides on the way down, and the ground.
const _: () = assert!(depenetrate::MAX_PUSHES + walk::MAX_WALLS + 4 * air::MAX_LEGS < MAX_HITS);

/// Moves a valid shape by a finite motion.
pub(super) fn move_and_slide(
    set: Set<'_>,
    settings: &Settings,
    shape: &ShapeRef<'_>,
    shape_at: ShapeAt<'_>,
    motion: Xyz,
    hits: Hits<'_>,
) -> Movement<Xyz> {
    // Once turned, a longer one could overflow `f32`, and then hit nothing.
    let motion = to_f64(motion).clamp_length_max(MAX_COORDINATE.into());
    let bounds = Region::around(shape);
    let clearance = settings.clearance(bounds.magnitude().into());
    let mut neighborhood = Neighborhood::new(set, bounds);
    neighborhood.gather(shape, region_of_move(settings, clearance, bounds, motion));
    let one_sided = OneSidedRules::new(settings, clearance.skin, motion);
    let queries = Queries::new(&neighborhood, shape_at, one_sided);
    let mut character = Character::new(&queries, settings, shape, bounds, Hits(hits.0));

    let Some(contacts) = character.depenetrate() else {
        return Movement::new([0.0; 3], None, true);
    };
    let is_rising = settings.is_rising(motion);
    let ground = if !is_rising
        && let Some(state) = character.ground_state_from(&contacts, -settings.height(motion))
    {
        queries.set_footing(Footing::OnGround);
        character.move_without_trembling(motion, state)
    } else {
        queries.set_footing(Footing::InTheAir);
        (character.move_in_air(motion, 1.0, f64::INFINITY)).and_then(|landing| {
            queries.set_footing(Footing::OnGround);
            let state = character.ground_state(landing.ground, landing.is_on_slope);
            character.move_on_ground(motion, landing.left, state, is_rising)
        })
    };
    let ground = ground.map(
        |Surface {
             point,
             normal,
             index,
             part,
         }| { Ground::new(rounded(point), rounded(normal), index).with_part(part) },
    );
    Movement::new(rounded(character.offset), ground, false)
}

/// The box that nearly every query of a move stays in.
fn region_of_move(
    settings: &Settings,
    clearance: Clearance,
    bounds: Region,
    motion: DVec3,
) -> Region {
    // A motion's projection on any plane ends on the sphere that has the motion as a diameter.
    let (middle, radius) = (0.5 * motion, 0.5 * motion.length());
    let margin = radius + clearance.contact_margin() + clearance.skin;
    let (above, below) = (
        settings.up * settings.step_height,
        settings.up * -settings.snap_distance,
    );
    Region {
        min: bounds.min + to_vec3a(rounded(middle + above.min(below) - margin)),
        max: bounds.max + to_vec3a(rounded(middle + above.max(below) + margin)),
    }
}
