//! The caller's vectors, and their conversion to the ones that kernels compute on.

use glam::{DMat3, DVec3, Vec3A};

/// Any 3D `f32` vector that converts to and from an array.
///
/// That holds for `[f32; 3]`, and for the vectors of glam, nalgebra, cgmath, mint, euclid and
/// ultraviolet. Godot's and vek's lack a conversion, so pass them as arrays. For a type of your own,
/// write the two conversions.
///
/// A rotation is a quaternion that converts into `[x, y, z, w]`. cgmath 0.17's puts w first and
/// would be misread: pass `[q.v.x, q.v.y, q.v.z, q.s]`.
pub trait Vector: Copy + From<[f32; 3]> + Into<[f32; 3]> {}

impl<T: Copy + From<[f32; 3]> + Into<[f32; 3]>> Vector for T {}

/// The vector in which shapes and results cross into code that is not generic.
pub(crate) type Xyz = [f32; 3];

#[inline(always)]
pub(crate) fn convert<V: Vector, W: Vector>(vector: V) -> W {
    W::from(vector.into())
}

#[inline(always)]
pub(crate) fn to_f64<V: Vector>(vector: V) -> DVec3 {
    let [x, y, z]: Xyz = vector.into();
    DVec3::new(f64::from(x), f64::from(y), f64::from(z))
}

#[inline(always)]
pub(crate) fn to_f32<V: Vector>(vector: DVec3) -> V {
    V::from([vector.x as f32, vector.y as f32, vector.z as f32])
}

#[inline(always)]
pub(crate) fn to_vec3a<V: Vector>(vector: V) -> Vec3A {
    Vec3A::from_array(vector.into())
}

/// One of the caller's vectors, scaled.
#[inline(always)]
pub(crate) fn times<V: Vector>(vector: V, factor: f32) -> V {
    convert(to_vec3a(vector) * factor)
}

#[inline(always)]
pub(crate) fn is_finite<V: Vector>(vector: V) -> bool {
    to_vec3a(vector).abs().cmplt(Vec3A::INFINITY).all()
}

/// A cheap bound on the length, which unlike a maximum keeps NaN.
#[inline(always)]
pub(crate) fn l1_norm(vector: DVec3) -> f64 {
    vector.abs().element_sum()
}

/// The direction of `vector`, or +Y, the documented normal where there is none.
#[inline(always)]
pub(crate) fn normalize_or_y(vector: DVec3) -> DVec3 {
    vector.normalize_or(DVec3::Y)
}

/// The least and the greatest coordinates of finite points.
#[inline]
pub(crate) fn bounds_of(points: impl IntoIterator<Item = DVec3>) -> (DVec3, DVec3) {
    let nothing = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    points.into_iter().fold(nothing, |(low, high), point| {
        (low.min(point), high.max(point))
    })
}

/// v·vᵀ.
#[inline]
pub(crate) fn outer_product(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}
