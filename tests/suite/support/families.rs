//! Seeded inputs of the kinds that break collision code. Uniform ones alone find little.

use super::body::{Body, wide};
use super::case::Case;
use super::oracle::{first_touch, separation};
use super::random::Random;
use super::spec::{Axis, Kind, Spec};
use glam::{DQuat, DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Uniform,
    /// Small whole and half coordinates, where ties and exact touches abound.
    Lattice,
    /// Edges, faces and motion along one frame, exactly or all but.
    Parallel,
    Coplanar,
    Sliver,
    /// Repeated corners, collinear triangles, flat boxes and zero radii.
    Collapsed,
    /// One shape 100 to a million times the other.
    TinyHuge,
    /// Starts up to a million sizes away.
    FarFast,
    /// The path only just touches, or only just misses.
    Grazing,
    /// Starts within a hair of touching, then slides, leaves or dives.
    Resting,
    /// 10,000 from the origin.
    Offset,
    /// S near 1e-10.
    Smallest,
    /// S near 1e12.
    Largest,
    /// Comes in almost flat, along an edge or a face of either shape.
    Skimming,
    /// On one axis and often about one centre, exactly or all but.
    Coaxial,
}

impl Family {
    pub const ALL: [Self; 15] = [
        Self::Uniform,
        Self::Lattice,
        Self::Parallel,
        Self::Coplanar,
        Self::Sliver,
        Self::Collapsed,
        Self::TinyHuge,
        Self::FarFast,
        Self::Grazing,
        Self::Resting,
        Self::Offset,
        Self::Smallest,
        Self::Largest,
        Self::Skimming,
        Self::Coaxial,
    ];
}

/// What to generate.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub a: Kind,
    pub b: Kind,
    pub family: Family,
    pub skin: bool,
}

impl Recipe {
    pub fn new(a: Kind, b: Kind, family: Family) -> Self {
        let skin = false;
        Self { a, b, family, skin }
    }

    /// In half of the cases `b` moves too, unless `a` is a point.
    pub fn draw(&self, random: &mut Random) -> Case {
        let mut case = self.draw_with_b_still(random);
        if self.a != Kind::Point && random.chance(0.5) {
            let drift = match self.family {
                Family::Lattice => random.vector(|random| random.whole(-2, 2).into()),
                _ => random.within(0.5) * wide(case.motion_a).length(),
            };
            case.motion_b = drift.as_vec3();
            case.motion_a += case.motion_b;
        }
        let scene = case.scene();
        let scale = match self.family {
            Family::Smallest => random.range(1.01e-10, 4e-10) / scene.size(0.0),
            Family::Largest => random.range(2.5e11, 0.99e12) / scene.size(1.0),
            _ => 1.0,
        };
        case.mapped(if scale.is_finite() { scale } else { 1.0 }, DVec3::ZERO)
    }

    fn draw_with_b_still(&self, random: &mut Random) -> Case {
        // The later families rework a case from one of the first `count`.
        let mut earlier = |count: usize| {
            let family = random.pick(&Family::ALL[..count]);
            Self { family, ..*self }.draw_with_b_still(random)
        };
        match self.family {
            Family::TinyHuge => tiny_against_huge(earlier(6), random),
            Family::FarFast => far_and_fast(earlier(6), random),
            Family::Grazing => grazing(earlier(8), random),
            Family::Resting => resting(earlier(7), random),
            Family::Skimming => skimming(earlier(7), random),
            Family::Offset => earlier(10).mapped(1.0, random.direction() * 1e4),
            Family::Smallest | Family::Largest => earlier(11),
            family => Sketch::new(family, random).case(self),
        }
    }
}

/// Draws the shapes of one case, a few units across, in a family that reworks no other.
struct Sketch<'a> {
    family: Family,
    random: &'a mut Random,
    /// The frame that parallel and coplanar features share.
    frame: DQuat,
    /// How far they stray from it.
    wobble: f64,
}

impl<'a> Sketch<'a> {
    fn new(family: Family, random: &'a mut Random) -> Self {
        let (turned, wobble) = (random.rotation(), random.magnitude(1e-9, 1e-2));
        Self {
            family,
            frame: random.pick(&[DQuat::IDENTITY, turned]),
            wobble: random.pick(&[0.0, wobble]),
            random,
        }
    }

    fn case(&mut self, recipe: &Recipe) -> Case {
        let (start, target) = (self.place(), self.place());
        let motion = match self.family {
            _ if self.random.chance(0.03) => DVec3::ZERO,
            Family::Lattice | Family::Parallel if self.random.chance(0.6) => self.step() * 2.0,
            Family::Lattice => (target - start) * 2.0,
            _ => (target - start + self.step() * 0.4) * self.random.range(0.3, 2.5),
        };
        let (a, b) = (self.shape(recipe.a, start), self.shape(recipe.b, target));
        Case {
            skin: if recipe.skin {
                self.length() * 0.5
            } else {
                0.0
            } as f32,
            ..Case::new(a, motion.as_vec3(), b, Vec3::ZERO)
        }
    }

    fn framed(&mut self, local: DVec3) -> DVec3 {
        self.frame * (local + self.random.within(1.0) * self.wobble)
    }

    fn halves(&mut self, most: i32) -> DVec3 {
        let halves = |random: &mut Random| f64::from(random.whole(-most, most)) * 0.5;
        self.random.vector(halves)
    }

    /// Where a shape stands.
    fn place(&mut self) -> DVec3 {
        let anywhere = self.random.within(1.8);
        match self.family {
            Family::Lattice => self.halves(3),
            Family::Parallel => {
                let aligned = self.halves(2);
                let local = self.random.pick(&[aligned, aligned, anywhere]);
                self.framed(local)
            }
            Family::Coplanar => self.framed(anywhere.with_z(0.75)),
            Family::Coaxial => {
                let height = self.random.pick(&[0.0, 0.0, 0.0, 0.5, 2.0, 9.0, 9.0]) * anywhere.y;
                self.framed(DVec3::Y * height)
            }
            _ => anywhere,
        }
    }

    /// The way from one corner of a shape to another.
    fn step(&mut self) -> DVec3 {
        let anywhere = self.random.within(2.0);
        match self.family {
            Family::Lattice if self.random.chance(0.5) => self.halves(2) * 2.0,
            Family::Lattice => self.halves(4) * self.random.pick(&DVec3::AXES),
            Family::Parallel => {
                let axis = self.random.pick(&[DVec3::X, DVec3::X, DVec3::Y, DVec3::Z]);
                self.framed(anywhere * axis)
            }
            Family::Coplanar => self.framed(anywhere.with_z(0.0)),
            Family::Coaxial => self.framed(anywhere * DVec3::Y),
            Family::Collapsed if self.random.chance(0.4) => DVec3::ZERO,
            _ => anywhere,
        }
    }

    /// A radius or a half extent.
    fn length(&mut self) -> f64 {
        match self.family {
            Family::Lattice | Family::Parallel => f64::from(self.random.whole(0, 3)) * 0.5,
            Family::Sliver if self.random.chance(0.5) => self.random.magnitude(1e-8, 1e-1),
            Family::Collapsed | Family::Coplanar if self.random.chance(0.5) => 0.0,
            Family::Coaxial if self.random.chance(0.5) => 1.0,
            _ => self.random.range(0.1, 1.5),
        }
    }

    /// A turn that takes axes to axes, even once its quaternion is rounded.
    fn exact_turn(&mut self) -> DQuat {
        let third = DQuat::from_vec4(self.random.vector(Random::sign).extend(1.0) * 0.5);
        let axis = self.random.pick(&DVec3::AXES);
        let [half, quarter] = [0.0, 1.0].map(|w| DQuat::from_vec4(axis.extend(w)).normalize());
        self.random.pick(&[DQuat::IDENTITY, third, half, quarter])
    }

    fn rotation(&mut self) -> DQuat {
        let stray = DQuat::from_scaled_axis(self.random.within(1.0) * self.wobble);
        let spin = DQuat::from_rotation_z(self.random.range(0.0, 7.0));
        match self.family {
            Family::Lattice => self.exact_turn(),
            Family::Parallel => self.frame * stray * self.exact_turn(),
            Family::Coplanar => self.frame * stray * spin,
            Family::Coaxial => {
                let flip = DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0);
                self.frame * stray * self.random.pick(&[DQuat::IDENTITY, flip])
            }
            _ => self.random.rotation(),
        }
    }

    /// Not always unit: planes scale their normal themselves.
    fn normal(&mut self, up: DVec3) -> DVec3 {
        let tilted = self.halves(3) * 2.0;
        match self.family {
            Family::Lattice if tilted != DVec3::ZERO && self.random.chance(0.4) => tilted,
            Family::Lattice => up.round() * self.random.sign(),
            _ => up * self.random.pick(&[1.0, -1.0, 4.0, -0.5]),
        }
    }

    fn triangle(&mut self, place: DVec3) -> Spec {
        let (first, mut second) = (self.step(), self.step());
        let along = first * self.random.range(-1.0, 2.0);
        match self.family {
            Family::Sliver => {
                let base = self.random.pick(&[along, along, first, DVec3::ZERO]);
                second = base + second * self.random.magnitude(1e-9, 1e-2);
            }
            Family::Collapsed => second = self.random.pick(&[along, first, DVec3::ZERO]),
            _ => {}
        }
        let corner = place
            - (first + second)
                * if self.family == Family::Lattice {
                    0.0
                } else {
                    0.3
                };
        let mut corners = [corner, corner + first, corner + second].map(|p| p.as_vec3());
        corners.rotate_left(self.random.pick(&[0, 1, 2]));
        Spec::Triangle(corners[0], corners[1], corners[2])
    }

    fn axis(&mut self, ends: [Vec3; 2], half_height: f32, rotation: DQuat) -> Axis {
        // Coplanar shapes lie square to Z.
        let lean = match self.family {
            Family::Coplanar => DQuat::from_rotation_arc(DVec3::Y, DVec3::Z),
            _ => DQuat::IDENTITY,
        };
        let turned = Axis::Turned(ends[0], half_height, (rotation * lean).as_quat().into());
        self.random.pick(&[Axis::Ends(ends[0], ends[1]), turned])
    }

    /// A box, an octahedron, or a few points that are a step apart.
    fn polyhedron(&mut self, center: Vec3, half: Vec3, rotation: DQuat) -> Spec {
        let corner = |bits: i32| {
            half * Vec3::from([1, 2, 4].map(|b| [1.0, -1.0][usize::from(bits & b > 0)]))
        };
        let tip = |index: usize| half * Vec3::AXES[index / 2] * [1.0, -1.0][index % 2];
        let (points, turn): (Vec<Vec3>, DQuat) = match self.random.whole(0, 3) {
            0 => ((0..8).map(corner).collect(), rotation),
            1 => ((0..6).map(tip).collect(), rotation),
            _ => {
                let count = self.random.pick(&[1, 2, 3, 4, 5, 6, 8, 8, 8]);
                let thin = self.random.magnitude(1e-8, 1e-1);
                let (squash, turn) = match self.family {
                    Family::Sliver => (
                        DVec3::new(1.0, self.random.pick(&[1.0, thin]), thin),
                        rotation,
                    ),
                    _ => (DVec3::ONE, DQuat::IDENTITY),
                };
                let point = |_| (self.step() * squash * 0.5).as_vec3();
                ((0..count).map(point).collect(), turn)
            }
        };
        // Half are posed before they are built, as an exporter would round them.
        if self.random.chance(0.5) {
            let posed = |point: Vec3| (turn * wide(point) + wide(center)).as_vec3();
            Spec::Polyhedron(
                points.into_iter().map(posed).collect(),
                [0.0, 0.0, 0.0, 1.0],
                Vec3::ZERO,
            )
        } else {
            Spec::Polyhedron(points.into_iter().collect(), turn.as_quat().into(), center)
        }
    }

    fn shape(&mut self, kind: Kind, place: DVec3) -> Spec {
        let center = place.as_vec3();
        let mut step = self.step();
        if self.family == Family::Sliver && self.random.chance(0.3) {
            step *= self.random.magnitude(1e-8, 1e-2);
        }
        let end = (place + step).as_vec3();
        let half = DVec3::new(self.length(), self.length(), self.length()).as_vec3();
        let rotation = self.rotation();
        let normal = self.normal(rotation * DVec3::Z).as_vec3();
        let distance = wide(normal).dot(place) as f32;
        match kind {
            Kind::Segment => Spec::Segment(center, end),
            Kind::Sphere => Spec::Sphere(center, half.x),
            Kind::Capsule => Spec::Capsule(center, end, half.x),
            Kind::Aabb => Spec::Aabb(center - half, center + half),
            Kind::Obb => Spec::Obb(center, half, rotation.as_quat().into()),
            Kind::Triangle => self.triangle(place),
            Kind::Plane => Spec::Plane(normal, distance),
            Kind::HalfSpace => Spec::HalfSpace(normal, distance),
            Kind::Point => Spec::Point(center),
            Kind::Cylinder => Spec::Cylinder(self.axis([center, end], half.y, rotation), half.x),
            Kind::Cone => Spec::Cone(self.axis([center, end], half.y, rotation), half.x),
            Kind::Polyhedron => self.polyhedron(center, half, rotation),
        }
    }
}

/// A random point of a shape's core: often a corner, or on an edge.
pub fn point_of(body: &Body, random: &mut Random) -> DVec3 {
    match *body {
        Body::Hull(ref hull) => {
            let corner = |random: &mut Random| match hull.rims.as_slice() {
                [] => random.pick(&hull.points),
                rims => random.pick(rims).support(random.direction()),
            };
            let mut point = corner(random);
            for _ in 0..random.whole(0, 3) {
                point = point.lerp(corner(random), random.range(0.0, 1.0));
            }
            point
        }
        Body::Flat {
            normal, distance, ..
        } => normal * distance + random.within(2.0).reject_from(normal),
    }
}

/// Shrinks one shape, and puts it by the other's surface, which half the time is at the origin.
fn tiny_against_huge(case: Case, random: &mut Random) -> Case {
    let mut case = case;
    let shrink = random.magnitude(1e-6, 1e-2);
    let a_is_tiny = random.chance(0.5) || matches!(case.b.body(), Body::Flat { .. });
    let (tiny, huge) = if a_is_tiny {
        case.skin *= shrink as f32;
        (&mut case.a, case.b.body())
    } else {
        (&mut case.b, case.a.body().grown(case.skin.into()))
    };
    let near = point_of(&huge, random) + random.direction() * huge.radius();
    let way = separation(&Body::hull(&[near], 0.0), &huge);
    let surface = near - way.axis * way.gap;
    *tiny = tiny.mapped(shrink, surface);
    case.motion_a *= random.pick(&[shrink, shrink, 1.0]) as f32;
    let origin = random.pick(&[DVec3::ZERO, surface]);
    case.mapped(1.0, -origin)
        .mapped(random.pick(&[1.0, 1024.0]), DVec3::ZERO)
}

fn far_and_fast(case: Case, random: &mut Random) -> Case {
    let direction = wide(case.motion_a).normalize_or(DVec3::X);
    let way = direction * random.magnitude(1e2, 1e6);
    let (a, b) = if random.chance(0.5) {
        (case.a.moved(-way), case.b)
    } else {
        (case.a, case.b.moved(way))
    };
    let stretch = random.range(0.9, 2.5);
    let motion_a = (way * random.pick(&[1.0, stretch, stretch])).as_vec3();
    Case {
        a,
        motion_a,
        b,
        ..case
    }
}

/// A gap on either side of zero, from nothing to well past the tolerance.
fn hair(unit: f64, random: &mut Random) -> f64 {
    let (near, wider) = (random.range(0.0, 24.0), random.magnitude(8.0, 1e4));
    random.sign() * random.pick(&[0.0, near, near, wider]) * unit
}

fn grazing(case: Case, random: &mut Random) -> Case {
    let scene = case.scene();
    let way = separation(&scene.a.extruded(scene.motion()), &scene.b);
    let shift = hair(scene.unit(1.0), random) - way.gap;
    Case {
        a: case.a.moved(way.axis * shift),
        ..case
    }
}

fn resting(case: Case, random: &mut Random) -> Case {
    let scene = case.scene();
    // Landing along the motion finds other pairs of features than the shortest way does.
    let landing = random
        .chance(0.1)
        .then(|| first_touch(&scene.a, scene.motion(), &scene.b, 0.0));
    let landed = scene.motion() * landing.flatten().unwrap_or(0.0);
    let way = separation(&scene.a.moved(landed), &scene.b);
    let shift = hair(scene.unit(0.0), random) - way.gap;
    let slide = scene.motion().reject_from_normalized(way.axis);
    let shallow = slide + way.axis * hair(scene.unit(1.0), random);
    Case {
        a: case.a.moved(landed + way.axis * shift),
        motion_a: random.pick(&[scene.motion(), slide, shallow]).as_vec3(),
        ..case
    }
}

fn skimming(case: Case, random: &mut Random) -> Case {
    let scene = case.scene();
    let way = separation(&scene.a, &scene.b);
    let body = random.pick(&[&scene.a, &scene.b]);
    let chord = (point_of(body, random) - point_of(body, random)).reject_from_normalized(way.axis);
    let slope = chord.length() * random.magnitude(1e-7, 1e-2);
    let motion = chord + (random.within(1.0) - way.axis) * slope;
    Case {
        a: case
            .a
            .moved(way.axis * -way.gap - motion * random.range(-0.2, 1.0)),
        motion_a: motion.as_vec3(),
        ..case
    }
}
