//! Shapes as the oracle sees them: in f64, and built without the library.

use glam::{DQuat, DVec2, DVec3, Vec3};

/// Any f32 vector, exactly.
pub fn wide(vector: impl Into<[f32; 3]>) -> DVec3 {
    Vec3::from(vector.into()).as_dvec3()
}

pub fn unit_quaternion(rotation: [f32; 4]) -> DQuat {
    DQuat::from_array(rotation.map(f64::from)).normalize()
}

/// A circle, about a unit axis.
#[derive(Clone, Copy, Debug)]
pub struct Rim {
    pub center: DVec3,
    pub axis: DVec3,
    pub radius: f64,
}

impl Rim {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let (u, v) = self.axis.any_orthonormal_pair();
        let outwards = DVec2::new(u.dot(direction), v.dot(direction)).normalize_or_zero();
        self.center + (u * outwards.x + v * outwards.y) * self.radius
    }
}

/// The convex hull of some points and circles, grown by a radius.
#[derive(Clone, Debug, Default)]
pub struct Hull {
    pub points: Vec<DVec3>,
    pub rims: Vec<Rim>,
    /// Every edge, by its ends. Chords through the inside do no harm. Without any, the oracle
    /// searches all directions.
    pub edges: Vec<[usize; 2]>,
    /// One direction for each bundle of parallel edges.
    pub directions: Vec<DVec3>,
    pub radius: f64,
    /// The largest coordinate of a polyhedron before its pose, which S covers too.
    pub unposed_reach: f64,
}

/// Any shape. The first shape of a pair is always a hull.
#[derive(Clone, Debug)]
pub enum Body {
    Hull(Hull),
    /// The plane `normal · x = distance`, and when `solid` all that is behind it.
    Flat {
        normal: DVec3,
        distance: f64,
        solid: bool,
    },
}

impl Body {
    /// The hull of any points, with every pair of them taken as an edge.
    pub fn hull(points: &[DVec3], radius: f64) -> Self {
        let mut edges: Vec<[usize; 2]> = (0..points.len())
            .flat_map(|i| (0..i).map(move |j| [j, i]))
            .collect();
        if edges.is_empty() {
            edges.push([0, 0]);
        }
        Self::Hull(Hull {
            directions: edges.iter().map(|&[i, j]| points[j] - points[i]).collect(),
            points: points.to_vec(),
            edges,
            radius,
            ..Hull::default()
        })
    }

    /// The hull of any number of points, turned and then moved.
    pub fn polyhedron(points: &[Vec3], rotation: [f32; 4], translation: Vec3) -> Self {
        let posed = |&point: &Vec3| unit_quaternion(rotation) * wide(point) + wide(translation);
        let mut hull = Hull {
            points: points.iter().map(posed).collect(),
            ..Hull::default()
        };
        if points.len() <= 8 {
            hull = Self::hull(&hull.points, 0.0).as_hull().clone();
        }
        let reaches = points.iter().map(|point| point.abs().max_element());
        hull.unposed_reach = reaches.fold(0.0, f32::max).into();
        Self::Hull(hull)
    }

    /// A cylinder, or a cone if the second radius is 0.
    pub fn frustum(ends: [DVec3; 2], axis: DVec3, radii: [f32; 2]) -> Self {
        let rim = |end: usize| Rim {
            center: ends[end],
            axis,
            radius: radii[end].into(),
        };
        Self::Hull(Hull {
            points: ends.to_vec(),
            rims: vec![rim(0), rim(1)],
            ..Hull::default()
        })
    }

    pub fn point(point: impl Into<[f32; 3]>) -> Self {
        Self::sphere(point, 0.0)
    }

    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self::hull(&[wide(center)], radius.into())
    }

    /// A segment is a capsule of radius 0.
    pub fn capsule<V: Into<[f32; 3]>>(a: V, b: V, radius: f32) -> Self {
        Self::hull(&[wide(a), wide(b)], radius.into())
    }

    pub fn triangle<V: Into<[f32; 3]>>(a: V, b: V, c: V) -> Self {
        Self::hull(&[wide(a), wide(b), wide(c)], 0.0)
    }

    pub fn aabb<V: Into<[f32; 3]>>(min: V, max: V) -> Self {
        let (min, max) = (wide(min), wide(max));
        Self::cuboid(DVec3::AXES, |high| DVec3::select(high.into(), max, min))
    }

    pub fn obb<V: Into<[f32; 3]>>(center: V, half: V, rotation: impl Into<[f32; 4]>) -> Self {
        let (center, half) = (wide(center), wide(half));
        let rotation = unit_quaternion(rotation.into());
        Self::cuboid(DVec3::AXES.map(|axis| rotation * axis), |high| {
            center + rotation * DVec3::select(high.into(), half, -half)
        })
    }

    /// A plane or, when `solid`, a half-space. The normal need not be unit.
    pub fn flat(normal: impl Into<[f32; 3]>, distance: f32, solid: bool) -> Self {
        let normal = wide(normal);
        Self::Flat {
            normal: normal / normal.length(),
            distance: f64::from(distance) / normal.length(),
            solid,
        }
    }

    fn cuboid(axes: [DVec3; 3], corner: impl Fn([bool; 3]) -> DVec3) -> Self {
        let bits = [1, 2, 4];
        Self::Hull(Hull {
            points: (0..8).map(|i| corner(bits.map(|b| i & b != 0))).collect(),
            edges: (0..8)
                .flat_map(|i| bits.map(|bit| [i, i | bit]))
                .filter(|[i, j]| i != j)
                .collect(),
            directions: axes.to_vec(),
            ..Hull::default()
        })
    }

    /// Panics on a plane or a half-space.
    pub fn as_hull(&self) -> &Hull {
        match self {
            Self::Hull(hull) => hull,
            Self::Flat { .. } => panic!("this shape must be bounded"),
        }
    }

    pub fn radius(&self) -> f64 {
        match self {
            Self::Hull(hull) => hull.radius,
            Self::Flat { .. } => 0.0,
        }
    }

    pub fn moved(&self, offset: DVec3) -> Self {
        let mut moved = self.clone();
        match &mut moved {
            Self::Hull(hull) => {
                let centers = hull.rims.iter_mut().map(|rim| &mut rim.center);
                centers
                    .chain(&mut hull.points)
                    .for_each(|point| *point += offset);
            }
            Self::Flat {
                normal, distance, ..
            } => *distance += normal.dot(offset),
        }
        moved
    }

    pub fn grown(&self, skin: f64) -> Self {
        let mut hull = self.as_hull().clone();
        hull.radius += skin;
        Self::Hull(hull)
    }

    /// All the space that the shape covers as it moves.
    pub fn extruded(&self, motion: DVec3) -> Self {
        let start = self.as_hull();
        let count = start.points.len();
        let mut hull = start.clone();
        let end = self.moved(motion);
        hull.points.extend(&end.as_hull().points);
        hull.rims.extend(&end.as_hull().rims);
        if start.edges.is_empty() {
            return Self::Hull(hull);
        }
        hull.edges
            .extend(start.edges.iter().map(|edge| edge.map(|i| i + count)));
        hull.edges.extend((0..count).map(|i| [i, i + count]));
        hull.directions.push(motion);
        Self::Hull(hull)
    }

    /// The largest absolute coordinate that the shape reaches: its share of S.
    pub fn reach(&self) -> f64 {
        self.reach_after(DVec3::ZERO)
    }

    /// The reach of the shape once it has moved by `offset`.
    pub fn reach_after(&self, offset: DVec3) -> f64 {
        match self {
            Self::Hull(hull) => {
                let along = |axis: DVec3| {
                    let (low, high) = hull.project(axis);
                    (high + offset.dot(axis)).max(-low - offset.dot(axis))
                };
                let reaches = DVec3::AXES.map(along);
                reaches.into_iter().fold(hull.unposed_reach, f64::max)
            }
            Self::Flat {
                normal, distance, ..
            } => (distance + normal.dot(offset)).abs(),
        }
    }
}

impl Hull {
    /// The least and greatest of `axis · x` over the shape, for a unit axis.
    pub fn project(&self, axis: DVec3) -> (f64, f64) {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for point in &self.points {
            let along = axis.dot(*point);
            low = if along < low { along } else { low };
            high = if along > high { along } else { high };
        }
        for rim in &self.rims {
            let (along, spread) = (axis.dot(rim.center), axis.cross(rim.axis).length());
            low = low.min(along - spread * rim.radius);
            high = high.max(along + spread * rim.radius);
        }
        (low - self.radius, high + self.radius)
    }

    /// The core's farthest point in a direction.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let on_rims = self.rims.iter().map(|rim| rim.support(direction));
        let by_height = |a: &DVec3, b: &DVec3| direction.dot(*a).total_cmp(&direction.dot(*b));
        let candidates = on_rims.chain(self.points.iter().copied());
        candidates.max_by(by_height).unwrap()
    }

    /// Its widest extent along a coordinate axis, which is at most its bounding sphere's diameter.
    pub fn size(&self) -> f64 {
        let extents = DVec3::AXES.map(|axis| self.project(axis));
        let widths = extents.into_iter().map(|(low, high)| high - low);
        widths.fold(0.0, f64::max)
    }
}
