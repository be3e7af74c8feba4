//! Seeded inputs. They are made by sums and products alone, which every CPU rounds alike.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cone, ConvexPolyhedron, Cylinder, Obb, Plane, Ray, Segment, Sphere,
    Triangle,
};

pub type Point = [f32; 3];

/// A kind of input. Each reaches other paths of the kernels.
#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    /// Whole and half numbers, which bring ties, zeros of both signs and collapsed shapes.
    lattice: bool,
    scale: Point,
    offset: f32,
}

pub const ORDINARY: Family = Family {
    name: "ordinary",
    lattice: false,
    scale: [1.0; 3],
    offset: 0.0,
};

pub const FAMILIES: [Family; 6] = [
    ORDINARY,
    Family {
        name: "lattice",
        lattice: true,
        ..ORDINARY
    },
    Family {
        name: "far",
        offset: 1e4,
        ..ORDINARY
    },
    Family::scaled("slivers", [1.0, 1e-3, 1e-6]),
    Family::scaled("tiny", [1e-10; 3]),
    Family::scaled("huge", [1e11; 3]),
];

impl Family {
    const fn scaled(name: &'static str, scale: Point) -> Self {
        Self {
            name,
            scale,
            ..ORDINARY
        }
    }
}

pub fn add(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

pub struct Inputs {
    random: Pcg64Mcg,
    family: Family,
}

impl Inputs {
    pub fn new(family: Family) -> Self {
        let random = Pcg64Mcg::seed_from_u64(1);
        Self { random, family }
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.random.random_range(0..length as u32) as usize
    }

    /// From -2 to 2.
    fn number(&mut self) -> f32 {
        let number = self.random.random::<f32>() * 4.0 - 2.0;
        if self.family.lattice {
            (number * 2.0).trunc() / 2.0
        } else {
            number
        }
    }

    pub fn length(&mut self) -> f32 {
        self.number().abs() * self.family.scale[0] / 2.0
    }

    pub fn vector(&mut self) -> Point {
        self.family.scale.map(|scale| self.number() * scale)
    }

    pub fn point(&mut self) -> Point {
        let offset = self.family.offset;
        self.vector().map(|x| x - offset)
    }

    pub fn rotation(&mut self) -> [f32; 4] {
        [self.number(), self.number(), self.number(), 1.0]
    }

    /// An axis times an angle, which no family scales.
    pub fn spin(&mut self) -> Point {
        [(); 3].map(|()| 3.0 * self.number())
    }

    /// A ray towards the middle of the shapes, so that many hit.
    pub fn ray(&mut self) -> Ray<Point> {
        let (away, offset) = (self.vector(), self.family.offset);
        let direction = add(self.vector().map(|x| x / 4.0), away.map(|x| -x));
        Ray::new(away.map(|x| x - offset), direction)
    }

    pub fn plane(&mut self) -> Plane<Point> {
        Plane::from_point_normal(self.point(), [self.number(), 1.0, self.number()])
    }

    pub fn sphere(&mut self) -> Sphere<Point> {
        Sphere::new(self.point(), self.length())
    }

    pub fn segment(&mut self) -> Segment<Point> {
        Segment::new(self.point(), self.point())
    }

    pub fn capsule(&mut self) -> Capsule<Point> {
        Capsule::new(self.point(), self.point(), self.length())
    }

    pub fn triangle(&mut self) -> Triangle<Point> {
        Triangle::new(self.point(), self.point(), self.point())
    }

    pub fn aabb(&mut self) -> Aabb<Point> {
        let min = self.point();
        Aabb::new(min, add(min, self.vector().map(f32::abs)))
    }

    pub fn tetrahedron(&mut self) -> ConvexPolyhedron<Point> {
        let size = self.family.scale[0];
        let corners = [
            [0.0; 3],
            [size, 0.0, 0.0],
            [0.0, size, 0.0],
            [0.0, 0.0, size],
        ];
        let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
        let solid = ConvexPolyhedron::new(&corners, &faces).expect("it is convex");
        solid.transformed(self.rotation(), self.point())
    }

    pub fn convex(&mut self) -> AnyConvex<Point> {
        match self.index(9) {
            0 => self.sphere().into(),
            1 => self.segment().into(),
            2 => self.capsule().into(),
            3 => self.triangle().into(),
            4 => self.aabb().into(),
            5 => Cylinder::new(self.point(), self.point(), self.length()).into(),
            6 => Cone::from_center(self.point(), self.length(), self.length(), self.rotation())
                .into(),
            7 => {
                let count = [3, 8, 20, 40][self.index(4)];
                let points: Vec<Point> = (0..count).map(|_| self.vector()).collect();
                let hull = ConvexPolyhedron::from_points(&points).expect("the points are finite");
                hull.transformed(self.rotation(), self.point()).into()
            }
            _ => Obb::new(self.point(), self.vector().map(f32::abs), self.rotation()).into(),
        }
    }
}
