//! The boxes that trees are built from.

use glam::{Mat4, Vec3, Vec3A, Vec4};

use crate::filter::{Boxes, Row, WIDTH};
use crate::math::Xyz;
use crate::primitives::Aabb;

/// An axis-aligned box. The fourth lanes are spare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec4,
    pub max: Vec4,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vec4::INFINITY,
        max: Vec4::NEG_INFINITY,
    };

    #[inline]
    pub fn around(point: Vec4) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    #[inline]
    pub fn merge(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Half the surface area, to which the chance of meeting a query is proportional.
    #[inline]
    pub fn area(self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    #[inline]
    pub fn of_lane(Boxes(rows): &Boxes, lane: usize) -> Self {
        Self {
            min: Vec4::new(rows[0][lane], rows[1][lane], rows[2][lane], 0.0),
            max: Vec4::new(rows[3][lane], rows[4][lane], rows[5][lane], 0.0),
        }
    }

    /// Writes the box as it is, without a filter's margin.
    #[inline]
    pub fn write_lane(self, boxes: &mut Boxes, lane: usize) {
        boxes.write(lane, Vec3A::from_vec4(self.min), Vec3A::from_vec4(self.max));
    }

    /// Eight boxes as they are, in rows.
    #[inline]
    pub fn to_lanes(boxes: &[Self; WIDTH]) -> Boxes {
        let mut rows = [[0.0; WIDTH]; 6];
        for (half, four) in boxes.as_chunks::<4>().0.iter().enumerate() {
            let [a, b, c, d] = four;
            let min = Mat4::from_cols(a.min, b.min, c.min, d.min).transpose();
            let max = Mat4::from_cols(a.max, b.max, c.max, d.max).transpose();
            for axis in 0..3 {
                min.col(axis).write_to_slice(&mut rows[axis][4 * half..]);
                max.col(axis)
                    .write_to_slice(&mut rows[axis + 3][4 * half..]);
            }
        }
        Boxes(rows)
    }

    /// The box around all eight.
    #[inline]
    pub fn of_all_lanes(Boxes(rows): &Boxes) -> Self {
        #[inline(always)]
        fn reduce(rows: &[Row], pick: impl Fn(Vec4, Vec4) -> Vec4) -> Vec4 {
            let fold = |row: &Row| pick(Vec4::from_slice(row), Vec4::from_slice(&row[4..]));
            let (x, y, z) = (fold(&rows[0]), fold(&rows[1]), fold(&rows[2]));
            let lanes = Mat4::from_cols(x, y, z, Vec4::ZERO).transpose();
            pick(
                pick(lanes.x_axis, lanes.y_axis),
                pick(lanes.z_axis, lanes.w_axis),
            )
        }
        Self {
            min: reduce(&rows[..3], Vec4::min),
            max: reduce(&rows[3..], Vec4::max),
        }
    }

    /// Whether it is finite and not inverted.
    #[inline]
    pub fn is_valid(self) -> bool {
        let is_finite = self.min.cmpgt(Vec4::NEG_INFINITY) & self.max.cmplt(Vec4::INFINITY);
        (self.min.cmple(self.max) & is_finite).all()
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    #[inline]
    pub fn center(self) -> Vec3A {
        Vec3A::from_vec4(self.min * 0.5 + self.max * 0.5)
    }

    /// The greatest absolute coordinate.
    #[inline]
    pub fn magnitude(self) -> f32 {
        self.max.max(-self.min).max_element()
    }

    #[inline]
    pub fn longest_side(self) -> f32 {
        (self.max - self.min).max_element()
    }

    /// A sixteenth of the sum of the three sides, so that two add up without overflow. Unlike the
    /// area, it tells a long row of points from a short one.
    #[inline]
    pub fn girth(self) -> f32 {
        let size = self.max * 0.0625 - self.min * 0.0625;
        size.x + size.y + size.z
    }
}

impl From<Aabb<Xyz>> for Bounds {
    #[inline]
    fn from(aabb: Aabb<Xyz>) -> Self {
        Self {
            min: Vec3::from(aabb.min).extend(0.0),
            max: Vec3::from(aabb.max).extend(0.0),
        }
    }
}

impl From<Bounds> for Aabb<Xyz> {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self {
            min: bounds.min.truncate().into(),
            max: bounds.max.truncate().into(),
        }
    }
}

/// A box and its index, in 32 bytes: building is mostly moving these about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item(pub Bounds);

impl Item {
    /// Makes the bits of an index those of an ordinary number: subnormal ones slow some CPUs.
    const INDEX_EXPONENT: u32 = 1 << 30;

    #[inline]
    pub fn new(bounds: Bounds, index: usize) -> Self {
        let tag = f32::from_bits(index as u32 | Self::INDEX_EXPONENT);
        Self(Bounds {
            min: bounds.min.with_w(tag),
            ..bounds
        })
    }

    #[inline]
    pub fn index(&self) -> u32 {
        self.0.min.w.to_bits() ^ Self::INDEX_EXPONENT
    }

    /// Twice the centre, which sorts the same.
    #[inline]
    pub fn center(&self) -> Vec4 {
        self.0.min + self.0.max
    }
}
