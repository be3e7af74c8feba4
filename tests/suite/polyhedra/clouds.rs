//! Point clouds of the kinds that break hull builders.

use std::f64::consts::{PI, TAU};

use crate::support::oracle::EPSILON;
use crate::support::random::Random;
use glam::{DQuat, DVec2, DVec3, Vec3, dvec3};

/// Makes a cloud about two units across.
pub type Family = fn(&mut Random) -> Vec<DVec3>;

pub const FAMILIES: [(&str, Family); 16] = [
    ("ball", |random| {
        some(random, |random| random.direction() * random.range(0.0, 1.0))
    }),
    ("sphere", |random| some(random, Random::direction)),
    ("lattice", |random| {
        lattice([(); 3].map(|()| random.whole(2, 5)))
    }),
    ("grid", |random| {
        lattice([random.whole(2, 9), random.whole(2, 9), 1])
    }),
    ("line", |random| lattice([random.whole(1, 30), 1, 1])),
    ("points on a cube", |random| {
        some(random, |random| {
            random.within(2.0).clamp(DVec3::NEG_ONE, DVec3::ONE)
        })
    }),
    ("repeated", |random| prism(random.whole(3, 12)).repeat(3)),
    ("nearly repeated", |random| {
        let (corners, blur) = (lattice([2; 3]).repeat(6), hair(random));
        corners
            .iter()
            .map(|corner| corner + random.within(blur))
            .collect()
    }),
    ("nearly flat", |random| {
        let size = dvec3(1.0, random.magnitude(0.01, 1.0), hair(random));
        some(random, |random| random.within(1.0) * size)
    }),
    ("lens", |random| {
        let size = dvec3(1.0, 1.0, hair(random));
        some(random, |random| random.direction() * size)
    }),
    ("needle", |random| {
        let size = dvec3(1.0, hair(random), hair(random));
        some(random, |random| random.direction() * size)
    }),
    ("bowed faces", |random| {
        let bow = hair(random) * random.sign();
        lattice([5; 3])
            .iter()
            .map(|point| point * (1.0 - bow * point.length_squared()))
            .collect()
    }),
    ("staircase", |random| {
        let steps = lattice([random.whole(2, 12), 2, 1]);
        let corners = |step: &DVec3| [step.with_z(step.x * 0.6), step.with_z(step.x * 0.6 + 0.1)];
        steps.iter().flat_map(corners).collect()
    }),
    ("drum", |random| {
        let (ring, bevel) = (prism(random.whole(5, 24)), random.magnitude(1e-6, 0.1));
        let sizes = [
            dvec3(1.0, 1.0, 1.0 - bevel),
            dvec3(1.0 - bevel, 1.0 - bevel, 1.0),
            dvec3(0.5, 0.5, 1.0),
        ];
        ring.iter()
            .flat_map(|&point| sizes.map(|size| point * size))
            .collect()
    }),
    ("cone", |random| cone(random.whole(3, 100))),
    ("globe", |random| {
        let (rings, sides) = (random.whole(2, 8), random.whole(3, 14));
        let latitude = |index: i32| DVec2::from_angle(PI * f64::from(index) / f64::from(rings));
        (0..=rings)
            .map(latitude)
            .flat_map(|at| ring(sides).map(move |point| (point * at.y).extend(at.x)))
            .collect()
    }),
];

/// From less than the rounding of an `f32` to plainly more.
fn hair(random: &mut Random) -> f64 {
    EPSILON * random.magnitude(0.1, 1000.0)
}

fn some(random: &mut Random, point: impl Fn(&mut Random) -> DVec3) -> Vec<DVec3> {
    (0..random.magnitude(1.0, 150.0) as usize)
        .map(|_| point(random))
        .collect()
}

pub fn lattice(counts: [i32; 3]) -> Vec<DVec3> {
    let steps = |axis: usize| {
        (0..counts[axis])
            .map(move |step| f64::from(2 * step) / f64::from((counts[axis] - 1).max(1)) - 1.0)
    };
    steps(0)
        .flat_map(|x| steps(1).flat_map(move |y| steps(2).map(move |z| dvec3(x, y, z))))
        .collect()
}

pub fn ring(sides: i32) -> impl Iterator<Item = DVec2> {
    (0..sides).map(move |corner| DVec2::from_angle(TAU * f64::from(corner) / f64::from(sides)))
}

pub fn prism(sides: i32) -> Vec<DVec3> {
    ring(sides)
        .flat_map(|point| [point.extend(-1.0), point.extend(1.0)])
        .collect()
}

pub fn cone(sides: i32) -> Vec<DVec3> {
    ring(sides)
        .map(|point| point.extend(-1.0))
        .chain([DVec3::Z])
        .collect()
}

pub fn turned(cloud: &[DVec3], turn: DQuat) -> Vec<Vec3> {
    cloud
        .iter()
        .map(|&point| (turn * point).as_vec3())
        .collect()
}

/// The cloud shuffled, and perhaps turned, rounded as an exporter does, moved far out or scaled.
pub fn placed(mut cloud: Vec<DVec3>, random: &mut Random) -> Vec<Vec3> {
    for last in 1..cloud.len() {
        cloud.swap(last, random.whole(0, last as i32) as usize);
    }
    let (any, slight) = (
        random.rotation(),
        DQuat::from_scaled_axis(random.direction() * hair(random)),
    );
    let turn = random.pick(&[DQuat::IDENTITY, slight, any, any]);
    let digits = random.pick(&[1e3, 1e6, 1e15, 1e15, 1e15]);
    let offset = random.direction() * random.pick(&[0.0, 0.0, 0.0, 1.0, 100.0, 1e4, 1e7]);
    let scale = random.pick(&[1.0, 1.0, 1.0, 1e-4, 1e-10, 1e4, 1e-42, 1e30]);
    let place = |&point: &DVec3| ((turn * point * digits).round() / digits + offset) * scale;
    cloud.iter().map(|point| place(point).as_vec3()).collect()
}

/// Clouds of every family in turn, with its name.
pub fn clouds(seed: u64) -> impl Iterator<Item = (&'static str, Vec<Vec3>)> {
    let mut random = Random::new(seed);
    FAMILIES
        .into_iter()
        .cycle()
        .map(move |(name, family)| (name, placed(family(&mut random), &mut random)))
}
