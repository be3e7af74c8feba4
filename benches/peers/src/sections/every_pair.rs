//! Gives a question a row for each pair of convex shapes.

use glam::Vec3;
use sweepcast::{Aabb, Capsule, Obb, Segment, Sphere, Triangle};

use crate::parry::ToParry;
use crate::table::Table;

/// A question that can be put to any pair.
pub trait Query {
    fn row<A: ToParry, B: ToParry>(table: &mut Table, pair_name: &str);

    fn pair<A: ToParry, B: ToParry>(table: &mut Table) {
        Self::row::<A, B>(table, &format!("{}-{}", A::NAME, B::NAME));
    }
}

/// Pairs each shape with itself and with those after it.
macro_rules! each_with_the_rest {
    ($query:ident, $table:ident:) => {};
    ($query:ident, $table:ident: $first:ident $($rest:ident)*) => {
        $query::pair::<$first<Vec3>, $first<Vec3>>($table);
        $($query::pair::<$first<Vec3>, $rest<Vec3>>($table);)*
        each_with_the_rest!($query, $table: $($rest)*);
    };
}

pub fn every_pair<Q: Query>(table: &mut Table) {
    each_with_the_rest!(Q, table: Sphere Segment Capsule Aabb Obb Triangle);
}
