//! Levels and characters, described with Y up and in metres, then turned, scaled and moved.

use glam::{DQuat, DVec3, Vec3, dvec3};
use sweepcast::slide::{Movement, Mover};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Compound, ConvexPolyhedron, Cylinder, Indexed, Mesh, Obb, ShapeSet,
    Sphere, SweepHit,
};

use super::cylinder_gap::cylinder_gap;
use crate::level::Level;
use crate::support::body::{Body, wide};
use crate::support::oracle;

pub const SKIN: f64 = 0.01;
pub const RADIUS: f64 = 0.4;
pub const STEP_HEIGHT: f64 = 0.3;
/// One frame's fall from rest, at 60 frames a second.
pub const GRAVITY: DVec3 = dvec3(0.0, -9.81 / 3600.0, 0.0);

pub const FRAME_RATES: [f64; 5] = [15.0, 30.0, 60.0, 144.0, 240.0];

/// Where a level lies in the world.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    rotation: DQuat,
    scale: f64,
    origin: DVec3,
    /// Whether each triangle and each solid is given to the mover as the hull of its corners.
    as_hulls: bool,
}

impl Placing {
    pub const PLAIN: Self = Self {
        rotation: DQuat::IDENTITY,
        scale: 1.0,
        origin: DVec3::ZERO,
        as_hulls: false,
    };

    pub fn at(origin: DVec3) -> Self {
        Self {
            origin,
            ..Self::PLAIN
        }
    }

    /// As it is; tiny with a slanting `up`; in centimetres with Z up; 5,000 from the origin; and
    /// made of hulls.
    pub fn all() -> [Self; 5] {
        let turned = |rotation, scale| Self {
            rotation,
            scale,
            ..Self::PLAIN
        };
        [
            Self::PLAIN,
            turned(DQuat::from_scaled_axis(dvec3(1.1, -0.4, 1.9)), 1e-4),
            turned(DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2), 100.0),
            Self::at(dvec3(5000.0, -5000.0, 4000.0)),
            Self {
                as_hulls: true,
                ..Self::at(dvec3(30.0, 20.0, -150.0))
            },
        ]
    }

    fn point(&self, point: DVec3) -> Vec3 {
        (self.rotation * point * self.scale + self.origin).as_vec3()
    }

    fn vector(&self, vector: DVec3) -> Vec3 {
        (self.rotation * vector * self.scale).as_vec3()
    }

    fn local(&self, vector: DVec3) -> DVec3 {
        self.rotation.inverse() * vector / self.scale
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// 1.8 tall.
    Capsule,
    Sphere,
    /// 1.8 tall.
    Box,
    /// 1.8 tall.
    Cylinder,
}

impl Figure {
    pub const ALL: [Self; 4] = [Self::Capsule, Self::Sphere, Self::Box, Self::Cylinder];

    pub fn is_flat_bottomed(self) -> bool {
        matches!(self, Self::Box | Self::Cylinder)
    }

    pub fn half_size(self) -> DVec3 {
        let half_height = if self == Self::Sphere { RADIUS } else { 0.9 };
        dvec3(RADIUS, half_height, RADIUS)
    }
}

/// A figure of any size, turned about `up`.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub figure: Figure,
    pub half_size: DVec3,
    pub yaw: f64,
}

impl Build {
    pub fn new(figure: Figure, radius: f64, height: f64, yaw: f64) -> Self {
        let half_height = if figure == Figure::Sphere {
            radius
        } else {
            0.5 * height
        };
        Self {
            figure,
            half_size: dvec3(radius, half_height, radius),
            yaw,
        }
    }

    /// The usual figures, a turned box, and smaller and larger ones.
    pub fn all() -> [Self; 9] {
        [
            Self::new(Figure::Capsule, RADIUS, 1.8, 0.0),
            Self::new(Figure::Sphere, RADIUS, 0.0, 0.0),
            Self::new(Figure::Box, RADIUS, 1.8, 0.0),
            Self::new(Figure::Box, 0.3, 1.5, 0.5),
            Self::new(Figure::Capsule, 0.25, 1.2, 0.0),
            Self::new(Figure::Capsule, 0.6, 2.4, 0.0),
            Self::new(Figure::Sphere, 0.7, 0.0, 0.0),
            Self::new(Figure::Box, 0.25, 0.5, 0.0),
            Self::new(Figure::Cylinder, RADIUS, 1.8, 0.0),
        ]
    }

    /// The half extents of its bounds.
    pub fn reach(&self) -> DVec3 {
        let (sine, cosine) = self.yaw.sin_cos();
        let across = self.half_size.x * (sine.abs() + cosine.abs());
        dvec3(across, self.half_size.y, across)
    }
}

/// A solid box.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub center: DVec3,
    pub half_size: DVec3,
    pub rotation: DQuat,
}

impl Solid {
    pub fn new(min: [f64; 3], max: [f64; 3]) -> Self {
        let (min, max) = (DVec3::from(min), DVec3::from(max));
        Self {
            center: min.midpoint(max),
            half_size: 0.5 * (max - min),
            rotation: DQuat::IDENTITY,
        }
    }

    /// Turned about the origin.
    pub fn turned(self, rotation: DQuat) -> Self {
        Self {
            center: rotation * self.center,
            rotation: rotation * self.rotation,
            ..self
        }
    }
}

/// A triangle or a solid for the oracle, with its bounds before placing.
struct Face {
    min: DVec3,
    max: DVec3,
    body: Body,
}

pub struct Stage {
    placing: Placing,
    mesh: Mesh<Vec3>,
    hulls: Compound<Vec3>,
    solids: Vec<AnyConvex<Vec3>>,
    faces: Vec<Face>,
}

impl Stage {
    pub fn new(level: &Level, placing: Placing) -> Self {
        Self::with_solids(level, &[], placing)
    }

    /// The solids' indices count on from the triangles'.
    pub fn with_solids(level: &Level, solids: &[Solid], placing: Placing) -> Self {
        let place = |vertex: [f32; 3]| placing.point(wide(vertex));
        let vertices: Vec<Vec3> = level.vertices.iter().copied().map(place).collect();
        let faces = (0..level.triangles.len()).map(|index| {
            let corners = level.corners(index);
            let ([a, b, c], [p, q, r]) = (corners.map(wide), corners.map(place));
            Face {
                min: a.min(b).min(c),
                max: a.max(b).max(c),
                body: Body::triangle(p, q, r),
            }
        });
        let (mut faces, mut boxes): (Vec<Face>, _) = (faces.collect(), Vec::new());
        for solid in solids {
            let (center, half) = (
                placing.point(solid.center),
                (solid.half_size * placing.scale).as_vec3(),
            );
            let rotation = (placing.rotation * solid.rotation).as_quat();
            let reach = glam::DMat3::from_quat(solid.rotation).abs() * solid.half_size;
            let body = Body::obb(center, half, rotation);
            boxes.push(match placing.as_hulls {
                true => {
                    let corners = Body::aabb(-half, half);
                    hull_of(&corners).transformed(rotation, center).into()
                }
                false => Obb::new(center, half, rotation).into(),
            });
            faces.push(Face {
                min: solid.center - reach,
                max: solid.center + reach,
                body,
            });
        }
        let (in_mesh, in_hulls) = match placing.as_hulls {
            true => (0, level.triangles.len()),
            false => (level.triangles.len(), 0),
        };
        Self {
            placing,
            mesh: Mesh::new(&vertices, &level.triangles[..in_mesh]).unwrap(),
            hulls: Compound::new(faces[..in_hulls].iter().map(|face| hull_of(&face.body))).unwrap(),
            solids: boxes,
            faces,
        }
    }

    /// Adds the hull of some points, as the last solid.
    pub fn add_rock(&mut self, points: &[DVec3]) {
        let placed: Vec<DVec3> = points
            .iter()
            .map(|&point| wide(self.placing.point(point)))
            .collect();
        let body = Body::hull(&placed, 0.0);
        self.solids.push(hull_of(&body).into());
        self.faces.push(Face {
            min: points.iter().copied().fold(DVec3::INFINITY, DVec3::min),
            max: points.iter().copied().fold(DVec3::NEG_INFINITY, DVec3::max),
            body,
        });
    }

    /// A character whose lowest point is one skin above `feet`.
    pub fn walker(&self, figure: Figure, feet: DVec3) -> Walker<'_> {
        self.walker_of(Build::new(figure, RADIUS, 1.8, 0.0), feet)
    }

    pub fn walker_of(&self, build: Build, feet: DVec3) -> Walker<'_> {
        let center = feet + DVec3::Y * (build.half_size.y + SKIN);
        let mut walker = Walker {
            stage: self,
            figure: build.figure,
            build,
            rise_speed: 0.0,
            mover: Mover::new(Vec3::Y, 0.0),
            center: self.placing.point(center),
            least_gap: 0.45 * SKIN,
            hits: Vec::new(),
            near: Vec::new(),
            near_center: DVec3::INFINITY,
        };
        walker.set_step_and_snap(STEP_HEIGHT, STEP_HEIGHT);
        walker
    }
}

fn hull_of(body: &Body) -> ConvexPolyhedron<Vec3> {
    let points: Vec<Vec3> = body
        .as_hull()
        .points
        .iter()
        .copied()
        .map(DVec3::as_vec3)
        .collect();
    ConvexPolyhedron::from_points(&points).unwrap()
}

/// Runs a check for every figure in every placing of a level.
pub fn for_each_walker(level: &Level, feet: DVec3, mut check: impl FnMut(Walker)) {
    for placing in Placing::all() {
        let stage = Stage::new(level, placing);
        for figure in Figure::ALL {
            // Shown only for a failed test.
            println!("{figure:?}, {placing:?}");
            check(stage.walker(figure, feet));
        }
    }
}

/// Runs a check for every build and frame rate, in every placing of a level with solids.
pub fn for_each_runner(
    level: &Level,
    solids: &[Solid],
    feet: DVec3,
    mut check: impl FnMut(Walker, f64),
) {
    for placing in Placing::all() {
        let stage = Stage::with_solids(level, solids, placing);
        for build in Build::all() {
            for rate in FRAME_RATES {
                println!("{build:?} at {rate} Hz, {placing:?}");
                check(stage.walker_of(build, feet), rate);
            }
        }
    }
}

/// A floor at height 0 of `cells` by `cells` unit squares, around the origin.
pub fn floor(cells: u32) -> Level {
    let mut level = Level::default();
    level.add_ground(cells, 1.0, |_, _| 0.0);
    level
}

/// A floor of two triangles, with blocks given by their least and greatest corners.
pub fn blocks(blocks: &[[[f32; 3]; 2]]) -> Level {
    let mut level = Level::default();
    level.add_ground(1, 80.0, |_, _| 0.0);
    for &[min, max] in blocks {
        level.add_block(min, max);
    }
    level
}

/// Adds a thin, flat sheet.
pub fn add_quad(level: &mut Level, corners: [[f64; 3]; 4]) {
    let quad = Level {
        vertices: corners.map(|corner| corner.map(|x| x as f32)).to_vec(),
        triangles: vec![[0, 1, 2], [0, 2, 3]],
    };
    level.append(&quad, |vertex| vertex);
}

/// A level unit vector, turned from Z towards X.
pub fn heading(degrees: f64) -> DVec3 {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    dvec3(sine, 0.0, cosine)
}

/// One frame's outcome, before placing.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub moved: DVec3,
    pub ground_normal: Option<DVec3>,
    pub movement: Movement<Vec3>,
}

#[derive(Clone)]
pub struct Walker<'a> {
    stage: &'a Stage,
    pub figure: Figure,
    pub build: Build,
    /// Kept by [`Walker::run`], in metres a second.
    pub rise_speed: f64,
    pub mover: Mover<Vec3>,
    /// In the world, and in f32, as a game keeps it.
    center: Vec3,
    /// Every frame must end at least this far from the level.
    pub least_gap: f64,
    /// The hits of the last frame.
    pub hits: Vec<Indexed<SweepHit<Vec3>>>,
    /// The faces around `near_center`.
    near: Vec<&'a Face>,
    near_center: DVec3,
}

impl<'a> Walker<'a> {
    pub fn set_step_and_snap(&mut self, step: f64, snap: f64) {
        let placing = self.stage.placing;
        let [skin, step, snap] = [SKIN, step, snap].map(|length| (length * placing.scale) as f32);
        self.mover = Mover::new(placing.vector(DVec3::Y), skin)
            .step_height(step)
            .snap_distance(snap);
    }

    /// A length in the units of the world.
    pub fn length(&self, metres: f64) -> f32 {
        (metres * self.stage.placing.scale) as f32
    }

    pub fn shifted(mut self, offset: DVec3) -> Self {
        self.center += self.stage.placing.vector(offset);
        self
    }

    pub fn center(&self) -> DVec3 {
        let placing = self.stage.placing;
        placing.local(wide(self.center) - placing.origin)
    }

    /// The point one skin below the shape: on the floor, when it stands on one.
    pub fn feet(&self) -> DVec3 {
        self.center() - DVec3::Y * (self.build.half_size.y + SKIN)
    }

    /// How exactly the shape can keep its skin here.
    pub fn fuzz(&self) -> f64 {
        let reach = wide(self.center).abs().max_element() / self.stage.placing.scale;
        (SKIN / 16.0).max(8.0 * oracle::EPSILON * reach)
    }

    pub fn direction(&self, normal: Vec3) -> DVec3 {
        self.stage.placing.local(wide(normal)).normalize()
    }

    /// Moves once, and has the oracle check the gap and the ground at the end.
    #[track_caller]
    pub fn step(&mut self, motion: DVec3) -> Frame {
        let (start, placing) = (self.feet(), self.stage.placing);
        let movement = self.move_and_slide(placing.vector(motion));
        self.center += movement.displacement;
        let context = |walker: &Self| format!("{start} by {motion} to {}", walker.feet());

        let gap = self.gap();
        assert!(gap >= self.least_gap, "gap {gap}: {}", context(self));
        if let Some(ground) = movement.ground {
            let face = &self.stage.faces[ground.index].body;
            let off_face = oracle::point_gap(wide(ground.point), face) / placing.scale;
            assert!(off_face < self.fuzz(), "{off_face}: {}", context(self));
            // On an edge the ground is beside the contact, so only the gap shows that it touches.
            let is_held = gap < 2.0 * SKIN + self.fuzz();
            assert!(is_held, "hovers at {gap}: {}", context(self));
        }
        Frame {
            moved: placing.local(wide(movement.displacement)),
            ground_normal: movement.ground.map(|ground| self.direction(ground.normal)),
            movement,
        }
    }

    /// Walks for some frames under gravity, as a game does, and gives the last frame.
    #[track_caller]
    pub fn walk(&mut self, velocity: DVec3, frames: usize) -> Frame {
        let mut fall = GRAVITY;
        let mut frame = self.step(velocity + fall);
        for _ in 1..frames {
            fall = GRAVITY + frame.ground_normal.map_or(fall, |_| DVec3::ZERO);
            frame = self.step(velocity + fall);
        }
        frame
    }

    /// One frame of the manual's loop, at a level `velocity` and `rate` frames a second. The shape
    /// must not go much further than it is asked to.
    #[track_caller]
    pub fn run(&mut self, velocity: DVec3, rate: f64) -> Frame {
        self.rise_speed -= 9.81 / rate;
        let (start, motion) = (self.feet(), (velocity + DVec3::Y * self.rise_speed) / rate);
        let frame = self.step(motion);
        let stride = frame.moved.with_y(0.0).length();
        let most = 1.3 * motion.length() + 2.0 * self.fuzz();
        assert!(stride <= most, "thrown from {start} by {motion}: {frame:?}");
        if frame.ground_normal.is_some() {
            self.rise_speed = 0.0;
        }
        frame
    }

    /// Runs for some time, and gives the last frame.
    #[track_caller]
    pub fn run_for(&mut self, seconds: f64, velocity: DVec3, rate: f64) -> Frame {
        for _ in 1..(seconds * rate).ceil() as usize {
            self.run(velocity, rate);
        }
        self.run(velocity, rate)
    }

    /// The oracle's gap to the level, which is exact only up to four skins.
    pub fn gap(&mut self) -> f64 {
        self.swept_gap(DVec3::ZERO)
    }

    /// The same for all the space that the shape would cover in a motion.
    pub fn swept_gap(&mut self, motion: DVec3) -> f64 {
        let reach = self.build.reach() + 4.0 * SKIN;
        let (center, way) = (self.center(), wide(self.stage.placing.vector(motion)));
        let far = 4.0 * SKIN * self.stage.placing.scale;
        let ([a, b], half, rotation) = self.dimensions();
        let body = match self.figure {
            Figure::Capsule => Body::capsule(a, b, half.x),
            Figure::Sphere => Body::sphere(self.center, half.x),
            Figure::Box => Body::obb(self.center, half, rotation),
            Figure::Cylinder => {
                let axis = rotation.as_dquat().normalize() * DVec3::Y * f64::from(half.y);
                let cylinder = (wide(self.center), axis, half.x.into());
                return self.least_gap_along(center, motion, reach, |face| {
                    cylinder_gap(cylinder, way, face.as_hull(), far)
                });
            }
        };
        let swept = if motion == DVec3::ZERO {
            body
        } else {
            body.extruded(way)
        };
        self.least_gap_along(center, motion, reach, |face| {
            // Any axis gives a lower bound, and a face's own settles most cases.
            let [first, second] = [0, 1].map(|index| face.as_hull().directions[index]);
            let normal = first.cross(second).normalize_or(DVec3::Y);
            let bound = oracle::gap_along(&swept, face, normal)
                .max(oracle::gap_along(&swept, face, -normal));
            if bound > far {
                bound
            } else {
                oracle::gap(&swept, face)
            }
        })
    }

    /// Whether the straight line from `from` to the shape's centre meets the level.
    pub fn has_crossed_since(&mut self, from: DVec3) -> bool {
        let (placing, motion) = (self.stage.placing, self.center() - from);
        let line = Body::point(placing.point(from)).extruded(wide(placing.vector(motion)));
        self.least_gap_along(from, motion, DVec3::splat(SKIN), |face| {
            oracle::gap(&line, face)
        }) <= 1e-9
    }

    fn least_gap_along(
        &mut self,
        from: DVec3,
        motion: DVec3,
        reach: DVec3,
        gap_to: impl Fn(&Body) -> f64,
    ) -> f64 {
        let scale = self.stage.placing.scale;
        let (min, max) = (from.min(from + motion), from.max(from + motion));
        let gaps = self
            .faces_in(min - reach, max + reach)
            .map(|face| gap_to(&face.body));
        gaps.fold(f64::INFINITY, f64::min) / scale
    }

    fn faces_in(&mut self, min: DVec3, max: DVec3) -> impl Iterator<Item = &'a Face> {
        const NEAR: f64 = 3.0;
        let meets = |face: &Face, min: DVec3, max: DVec3| {
            face.min.cmple(max).all() && face.max.cmpge(min).all()
        };
        let (near_min, near_max) = (self.near_center - NEAR, self.near_center + NEAR);
        if !(near_min.cmple(min).all() && near_max.cmpge(max).all()) {
            self.near_center = min.midpoint(max);
            let (low, high) = (self.near_center - NEAR, self.near_center + NEAR);
            let faces = self.stage.faces.iter();
            self.near = (faces.filter(|face| meets(face, low.min(min), high.max(max)))).collect();
        }
        let near = self.near.iter().copied();
        near.filter(move |face| meets(face, min, max))
    }

    /// The ends of the capsule's axis, the half extents and the rotation, in the world.
    fn dimensions(&self) -> ([Vec3; 2], Vec3, glam::Quat) {
        let (placing, half) = (self.stage.placing, self.build.half_size);
        let axis = placing.vector(DVec3::Y * (half.y - half.x));
        let ends = [self.center - axis, self.center + axis];
        let half = (half * placing.scale).as_vec3();
        let rotation = placing.rotation * DQuat::from_rotation_y(self.build.yaw);
        (ends, half, rotation.as_quat())
    }

    fn move_and_slide(&mut self, motion: Vec3) -> Movement<Vec3> {
        let ([a, b], half, rotation) = self.dimensions();
        let shape: AnyConvex<Vec3> = match self.figure {
            Figure::Capsule => Capsule::new(a, b, half.x).into(),
            Figure::Sphere => Sphere::new(self.center, half.x).into(),
            Figure::Box if rotation == glam::Quat::IDENTITY => {
                Aabb::from_center_half_extents(self.center, half).into()
            }
            Figure::Box => Obb::new(self.center, half, rotation).into(),
            Figure::Cylinder => Cylinder::from_center(self.center, half.y, half.x, rotation).into(),
        };
        self.hits.clear();
        let on_hit = |hit| self.hits.push(hit);
        let triangles = self.stage.mesh.chain(&self.stage.hulls);
        let set = triangles.chain(&self.stage.solids);
        (self.mover).move_and_slide_with(&shape, motion, &set, on_hit)
    }
}
