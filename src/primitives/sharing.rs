//! Storing shared geometry once, in a table that its users name by position.
//!
//! Names and field order here are a stored format, and never change.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::polyhedron::ConvexPolyhedron;
use super::validate::except_range;
use crate::math::{IDENTITY_QUATERNION, Vector, Xyz};

/// Numbers the shared geometry in the order that it is met.
pub(crate) struct Sharing<T> {
    pub table: Vec<T>,
    positions: BTreeMap<*const (), u32>,
}

impl<T> Sharing<T> {
    pub fn new() -> Self {
        Self {
            table: Vec::new(),
            positions: BTreeMap::new(),
        }
    }

    /// Adds what `store` makes, unless `source` has been met before. It comes after all that
    /// `store` itself adds.
    pub fn position<S>(&mut self, source: &Arc<S>, store: impl FnOnce(&mut Self) -> T) -> u32 {
        let address = Arc::as_ptr(source).cast();
        if let Some(&position) = self.positions.get(&address) {
            return position;
        }
        let stored = store(self);
        let position = self.table.len() as u32;
        self.table.push(stored);
        self.positions.insert(address, position);
        position
    }

    pub fn instance<V: Vector>(&mut self, shape: &ConvexPolyhedron<V>) -> PlainInstance
    where
        T: From<ConvexPolyhedron<V>>,
    {
        let unposed = |_: &mut Self| shape.with_pose(IDENTITY_QUATERNION, [0.0; 3]).into();
        PlainInstance {
            shared: self.position(&shape.data().hull, unposed),
            rotation: shape.quaternion(),
            translation: shape.data().translation,
        }
    }
}

/// A polyhedron: the position of its vertices and faces in the table, and its own pose.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Instance")]
pub(crate) struct PlainInstance {
    shared: u32,
    rotation: [f32; 4],
    translation: Xyz,
}

impl PlainInstance {
    /// The error is what a sentence would say of the polyhedron's owner.
    pub fn load<V: Vector, T>(
        &self,
        table: &[T],
        as_polyhedron: fn(&T) -> Option<&ConvexPolyhedron<V>>,
    ) -> Result<ConvexPolyhedron<V>, String> {
        let position = self.shared;
        let shape = as_polyhedron(shared_at(table, position)?)
            .ok_or_else(|| format!("uses shared geometry {position}, which is no polyhedron"))?
            .with_pose(self.rotation, self.translation);
        except_range(shape.validate())
            .map_err(|fault| format!("has an invalid polyhedron: {fault}"))?;
        Ok(shape)
    }
}

/// The error is what a sentence would say of the geometry's user.
pub(crate) fn shared_at<T>(table: &[T], position: u32) -> Result<&T, String> {
    let len = table.len();
    (table.get(position as usize))
        .ok_or_else(|| format!("uses shared geometry {position}, but there are only {len}"))
}
