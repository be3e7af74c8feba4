//! `Mover` against a controller of the same design on parry's `TriMesh`.
//!
//! Both replay the frames of one walk, so parry's is never charged for having got stuck. They
//! part by more than the tolerance in a few frames, mostly at the foot of steep, uneven rock.

use std::cell::LazyCell;
use std::f32::consts::FRAC_1_SQRT_2;
use std::hint::black_box;

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::query::{DefaultQueryDispatcher, Ray, RayCast, details};
use parry3d::shape::{Capsule, TriMesh};
use sweepcast::ShapeSet;

use crate::parry::{self, ToParry};
use crate::race::{Outcome, time};
use crate::table::{Table, Target};
use crate::workloads::meshes::{Scene, level_name};
use crate::workloads::walk::{self, SKIN, SNAP_DISTANCE, STEP_HEIGHT};

/// Casts use a thinner skin than the capsule rests at, or every slide would catch on the floor.
const SLACK: f32 = SKIN / 4.0;

pub fn rows(table: &mut Table) {
    let scene = LazyCell::new(Scene::level);
    let name = format!("mover {} walking frame", level_name());
    table.row(&name, Target::Times(8.0), |race| {
        let level = TriMesh::new(scene.vertices.clone(), scene.triangles.clone());
        let (level, mover) = (level.expect("a level has triangles"), walk::mover());
        race.run(
            &walk::frames(&scene)[..16_384],
            |(capsule, motion)| {
                Some(
                    mover
                        .move_and_slide(capsule, *motion, &scene.mesh)
                        .displacement,
                )
            },
            |(capsule, motion)| (capsule.posed(), *motion),
            |(posed, motion)| {
                let start = posed.pose.translation;
                let controller = Controller {
                    level: &level,
                    capsule: &posed.shape,
                };
                Some(controller.move_and_slide(start, *motion) - start)
            },
        )
    });
    let name = format!("mover {} frame against 4 own sweeps", level_name());
    table.row(&name, Target::Times(1.0), |race| {
        let (frames, sweeps, mover) = (walk::frames(&scene), scene.capsule_sweeps(), walk::mover());
        let walk = || {
            for (capsule, motion) in &frames {
                black_box(mover.move_and_slide(capsule, *motion, &scene.mesh));
            }
        };
        let sweep = || {
            for (capsule, motion) in &sweeps {
                black_box(scene.mesh.sweep(capsule, *motion));
            }
        };
        let [frame, sweep] = race.take_turns(&mut || time(walk), &mut || time(sweep));
        let costs = [
            frame / frames.len() as f64,
            4.0 * sweep / sweeps.len() as f64,
        ];
        Outcome::costs(costs.map(|seconds| seconds * 1e9), "ns")
    });
}

/// Pushes out, slides, steps and snaps, with no more queries than those need.
struct Controller<'a> {
    level: &'a TriMesh,
    capsule: &'a Capsule,
}

/// What stopped a move: the contact, and the share of the move made.
struct Stop {
    normal: Vec3,
    point: Vec3,
    share: f32,
}

impl Controller<'_> {
    fn move_and_slide(&self, mut center: Vec3, motion: Vec3) -> Vec3 {
        let is_grounded = self.push_out(&mut center);
        let start = center;
        let lifted = self.slide(&mut center, motion.with_y(0.0), is_grounded);
        let snap = if is_grounded { SNAP_DISTANCE } else { 0.0 };
        let mut landing = center;
        let reach = (center.y - start.y).max(0.0) - motion.y + snap;
        let stop = self.advance(&mut landing, Vec3::NEG_Y * reach);
        match stop {
            Some(stop) if stop.normal.y > FRAC_1_SQRT_2 || self.is_step(landing, &stop) => landing,
            Some(_) => {
                self.slide(&mut center, Vec3::Y * (motion.y - lifted), false);
                center
            }
            None => center + Vec3::Y * (motion.y - lifted),
        }
    }

    /// Restores the skin, and says whether the capsule stands on anything.
    fn push_out(&self, center: &mut Vec3) -> bool {
        for _ in 0..4 {
            let Some(contact) = details::contact_composite_shape_shape(
                &DefaultQueryDispatcher,
                &Pose::from_translation(*center),
                self.level,
                self.capsule,
                2.0 * SKIN,
            ) else {
                return false;
            };
            if contact.dist >= SKIN - SLACK {
                // parry gives only the nearest contact, which may be a wall. Assuming a floor
                // beside it spares a second query.
                return true;
            }
            *center += contact.normal1 * (SKIN - contact.dist);
        }
        true
    }

    /// Moves along up to four surfaces, and gives the height that steps lifted the capsule by.
    fn slide(&self, center: &mut Vec3, mut wanted: Vec3, may_step: bool) -> f32 {
        let (mut motion, mut lifted, mut last_wall) = (wanted, 0.0, Vec3::ZERO);
        for _ in 0..4 {
            let Some(stop) = self.advance(center, motion) else {
                break;
            };
            motion *= 1.0 - stop.share;
            wanted *= 1.0 - stop.share;
            if stop.normal.y > FRAC_1_SQRT_2 {
                let level = motion.with_y(0.0);
                let tilted = level - Vec3::Y * (level.dot(stop.normal) / stop.normal.y);
                motion = tilted.normalize_or_zero() * level.length();
            } else if may_step && lifted == 0.0 && self.is_step(*center, &stop) {
                let stop = self.advance(center, Vec3::Y * STEP_HEIGHT);
                lifted = STEP_HEIGHT * stop.map_or(1.0, |stop| stop.share);
            } else {
                let wall = match may_step {
                    true => stop.normal.with_y(0.0).normalize_or_zero(),
                    false => stop.normal,
                };
                motion = wanted - wall * wanted.dot(wall).min(0.0);
                if motion.dot(last_wall) < 0.0 && wall.dot(last_wall) < 0.9999 {
                    let crease = wall.cross(last_wall).normalize_or_zero();
                    motion = crease * motion.dot(crease);
                }
                last_wall = wall;
            }
            if motion.length() < 1e-5 {
                break;
            }
        }
        lifted
    }

    /// Whether an obstacle tops out within a step of the capsule's bottom.
    fn is_step(&self, center: Vec3, stop: &Stop) -> bool {
        let limit =
            center.y - self.capsule.half_height() - self.capsule.radius - SKIN + STEP_HEIGHT;
        let inwards = -stop.normal.with_y(0.0).normalize_or_zero();
        let ray = Ray::new(stop.point.with_y(limit) - inwards * SKIN, inwards);
        let rise = limit - stop.point.y;
        rise >= 0.0 && !self.level.intersects_local_ray(&ray, rise + 2.0 * SKIN)
    }

    fn advance(&self, center: &mut Vec3, motion: Vec3) -> Option<Stop> {
        let mut options = parry::until(1.0);
        options.target_distance = SKIN - SLACK;
        options.stop_at_penetration = false;
        let hit = details::cast_shapes_composite_shape_shape(
            &DefaultQueryDispatcher,
            &Pose::from_translation(*center),
            motion,
            self.level,
            self.capsule,
            options,
        );
        let stop = hit.map(|hit| {
            let closing = (-hit.normal1.dot(motion)).max(f32::MIN_POSITIVE);
            Stop {
                normal: hit.normal1,
                point: hit.witness1,
                share: (hit.time_of_impact - SLACK / closing).max(0.0),
            }
        });
        *center += motion * stop.as_ref().map_or(1.0, |stop| stop.share);
        stop
    }
}
