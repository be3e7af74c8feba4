//! Rigid sweeps, against parry's `sweep_time_of_impact`.

use glam::{Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query::sweep_toi::{Sweep, SweepToiStatus, ToiProxy, sweep_time_of_impact};
use sweepcast::{Capsule, Obb, RigidMotion};

use crate::parry::ToParry;
use crate::race::Answer;
use crate::table::{Table, Target::Times};
use crate::workloads::turning::{TOLERANCE, turning};

pub fn rows(table: &mut Table) {
    row::<Obb<Vec3>>(table, 1.3);
    row::<Capsule<Vec3>>(table, 2.0);
}

/// A time, a point and a normal. They are consumed but not compared: parry blends two quaternions in
/// a straight line, so between the same poses it turns at an uneven rate.
#[expect(dead_code, reason = "only `black_box` reads them")]
struct Hit(f32, Vec3, Vec3);

impl Answer for Hit {
    fn agrees_with(&self, _: &Self) -> bool {
        true
    }
}

/// The shape and its motion as parry takes them, which is done before the timing.
fn proxy<S: ToParry>(shape: &S, motion: RigidMotion<Vec3>) -> (ToiProxy<'static>, Sweep) {
    let posed = Box::leak(Box::new(shape.posed()));
    let end = Pose::from_parts(
        posed.pose.translation + motion.translation(),
        Quat::from_scaled_axis(motion.spin()) * posed.pose.rotation,
    );
    (
        ToiProxy::from_shape(&posed.shape).expect("boxes and capsules have proxies"),
        Sweep::from_poses(&posed.pose, &end, Vec3::ZERO),
    )
}

fn row<S: ToParry>(table: &mut Table, target: f64) {
    let name = format!("turning sweep {0}-{0}", S::NAME);
    table.row(&name, Times(target), |race| {
        race.run(
            &turning::<S, S>(),
            |pair| pair.sweep().map(|hit| Hit(hit.t, hit.point, hit.normal)),
            |pair| (proxy(&pair.a, pair.motion_a), proxy(&pair.b, pair.motion_b)),
            |((a, sweep_a), (b, sweep_b))| {
                let found = sweep_time_of_impact(a, sweep_a, b, sweep_b, 1.0, TOLERANCE);
                (found.status != SweepToiStatus::Separated).then_some(Hit(
                    found.fraction,
                    found.point,
                    found.normal,
                ))
            },
        )
    });
}
