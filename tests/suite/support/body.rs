//! Shapes as the oracle sees them: in f64, and built without the library.

use glam::{DQuat, DVec3, Vec3};

/// Any f32 vector, exactly.
pub fn wide(vector: impl Into<[f32; 3]>) -> DVec3 {
    Vec3::from(vector.into()).as_dvec3()
}

/// The convex hull of some points, grown by a radius.
#[derive(Clone, Debug)]
pub struct Hull {
    pub points: Vec<DVec3>,
    /// Every edge, by its ends. Chords through the inside do no harm.
    pub edges: Vec<[usize; 2]>,
    /// One direction for each bundle of parallel edges.
    pub directions: Vec<DVec3>,
    pub radius: f64,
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
        let rotation = DQuat::from_array(rotation.into().map(f64::from)).normalize();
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
            radius: 0.0,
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
            Self::Hull(hull) => hull.points.iter_mut().for_each(|point| *point += offset),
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
        hull.points.extend(start.points.iter().map(|&p| p + motion));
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
                let reaches = hull.points.iter().map(|&p| (p + offset).abs());
                reaches.fold(DVec3::ZERO, DVec3::max).max_element() + hull.radius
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
        (low - self.radius, high + self.radius)
    }
}
