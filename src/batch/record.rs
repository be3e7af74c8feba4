//! Shapes as flat lists of numbers. Nothing is checked, so that every bit comes back.

use crate::math::{Vector, Xyz};
use crate::primitives::{Aabb, Capsule, Sphere, Triangle};

pub(super) trait Record<const FIELDS: usize> {
    fn to_record(&self) -> [f32; FIELDS];
    fn from_record(record: [f32; FIELDS]) -> Self;
}

/// The vectors' coordinates, then the scalars.
#[inline]
pub(super) fn flatten<const FIELDS: usize>(vectors: &[Xyz], scalars: &[f32]) -> [f32; FIELDS] {
    let mut record = [0.0; FIELDS];
    let (coordinates, rest) = record.split_at_mut(3 * vectors.len());
    coordinates.copy_from_slice(vectors.as_flattened());
    rest.copy_from_slice(scalars);
    record
}

/// The `position`th vector of a record.
#[inline]
pub(super) fn vector<V: Vector>(record: &[f32], position: usize) -> V {
    record.as_chunks::<3>().0[position].into()
}

impl<V: Vector> Record<4> for Sphere<V> {
    fn to_record(&self) -> [f32; 4] {
        flatten(&[self.center.into()], &[self.radius])
    }

    fn from_record(record: [f32; 4]) -> Self {
        Self {
            center: vector(&record, 0),
            radius: record[3],
        }
    }
}

impl<V: Vector> Record<6> for Aabb<V> {
    fn to_record(&self) -> [f32; 6] {
        flatten(&[self.min.into(), self.max.into()], &[])
    }

    fn from_record(record: [f32; 6]) -> Self {
        Self {
            min: vector(&record, 0),
            max: vector(&record, 1),
        }
    }
}

impl<V: Vector> Record<7> for Capsule<V> {
    fn to_record(&self) -> [f32; 7] {
        flatten(&[self.a.into(), self.b.into()], &[self.radius])
    }

    fn from_record(record: [f32; 7]) -> Self {
        Self {
            a: vector(&record, 0),
            b: vector(&record, 1),
            radius: record[6],
        }
    }
}

impl<V: Vector> Record<9> for Triangle<V> {
    fn to_record(&self) -> [f32; 9] {
        flatten(&[self.a.into(), self.b.into(), self.c.into()], &[])
    }

    fn from_record(record: [f32; 9]) -> Self {
        Self {
            a: vector(&record, 0),
            b: vector(&record, 1),
            c: vector(&record, 2),
        }
    }
}
