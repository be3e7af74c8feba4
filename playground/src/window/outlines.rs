//! The debug view: the shapes' outlines, the contacts, and the last sweeps.

use macroquad::prelude::{Vec2, Vec3, vec3};
use playground::Game;
use playground::things::Thing;
use sweepcast::{AnyConvex, ShapeSet, Sphere};

use super::models::{Model, vertex};
use super::paint::{Paint, Pattern};

/// How far from the player shapes are outlined, and the many parts of a mesh or a grid.
const SHAPE_REACH: f32 = 28.0;
const PART_REACH: f32 = 3.0;

const FIXED: Vec3 = vec3(0.1, 0.25, 0.55);
const MOVING: Vec3 = vec3(0.2, 1.0, 1.0);
const ZONE: Vec3 = vec3(1.0, 0.4, 1.0);
const SWEEP: Vec3 = vec3(1.0, 0.95, 0.2);
const CONTACT: Vec3 = vec3(1.0, 0.1, 0.1);

/// Lines are drawn at a share of their distance: just before their surface, or before everything.
const ON_SURFACE: f32 = 0.99;
const ON_TOP: f32 = 0.1;

struct Lines {
    model: Model,
    eye: Vec3,
}

pub fn model(game: &Game) -> Model {
    let (world, feet) = (&game.scene.world, game.player.feet);
    let mut lines = Lines {
        model: Model::default(),
        eye: game.camera.eye(),
    };

    let is_surface =
        |index: usize| matches!(world[index], Thing::Ground | Thing::Hill | Thing::Level);
    for (wants_surface, reach) in [(false, SHAPE_REACH), (true, PART_REACH)] {
        let colliders = world.filtered(|index| is_surface(index) == wants_surface);
        colliders.for_each_contact(&Sphere::new(feet, reach), |found| {
            let Some(collider) = world.id(found.index).and_then(|id| world.get(id)) else {
                return;
            };
            let color = match (world[found.index], collider.is_fixed()) {
                (Thing::Zone, _) => ZONE,
                (_, true) => FIXED,
                (_, false) => MOVING,
            };
            if let Some(part) = collider.part(found.part) {
                lines.outline(&part, color);
            }
        });
    }

    world.for_each_manifold_pair(0.02, |pair| {
        let is_solid = ![world[pair.a], world[pair.b]].contains(&Thing::Zone);
        for point in pair.manifold.points().iter().filter(|_| is_solid) {
            lines.contact(point.point_b, pair.manifold.normal);
        }
    });

    for trace in &game.traces.0 {
        let start = trace.shape.aabb().center();
        lines.add(start, start + trace.motion, SWEEP, 1.3, ON_SURFACE);
        // The player's capsule touches the ground in every frame, so only its newest hits are shown.
        if trace.age == 0.0 || matches!(trace.shape, AnyConvex::Sphere(_)) {
            for &[point, normal] in &trace.hits {
                lines.outline(&trace.shape.translated(trace.motion), SWEEP);
                lines.contact(point, normal);
            }
        }
    }
    lines.model
}

impl Lines {
    fn outline(&mut self, shape: &AnyConvex<Vec3>, color: Vec3) {
        shape.for_each_outline_segment(|from, to| self.add(from, to, color, 0.8, ON_SURFACE));
    }

    /// A dot, and its normal.
    fn contact(&mut self, point: Vec3, normal: Vec3) {
        let half = Vec3::Y * 0.0035 * point.distance(self.eye);
        self.add(point - half, point + half, CONTACT, 3.5, ON_TOP);
        self.add(point, point + normal * 0.25, CONTACT, 0.8, ON_TOP);
    }

    /// A strip that faces the eye, since lines wider than a pixel are not portable. `width` is half
    /// of it, in thousandths of the distance.
    fn add(&mut self, from: Vec3, to: Vec3, color: Vec3, width: f32, share: f32) {
        let [from, to] = [from, to].map(|end| (end - self.eye) * share);
        let side = from.cross(to).normalize_or_zero() * width * 1e-3;
        let corners = [(from, -1.0), (from, 1.0), (to, 1.0), (to, -1.0)].map(|(end, sign)| {
            let point = self.eye + end + side * sign * end.length();
            vertex(
                point,
                Vec3::Y,
                Vec2::ZERO,
                Paint::new(color, Pattern::Unlit),
            )
        });
        self.model.add_polygon(&corners);
    }
}
