//! The compiled kernels of each pair of cores.
//!
//! Holding them in statics compiles them once, in this crate. The choice of table is inlined, so
//! it folds away unless a shape's kind is known only at run time.

use super::cores::{Block, Core, Cuboid, Edge, Face, Point};
use super::operand::Operand;
use super::pair::Against;
use super::plane;
use super::request::{Order, Sweep};
use super::scene::Scene;
use super::space::{Guest, Host};
use crate::math::{Xyz, with_simd};
use crate::primitives::ShapeRef;
use crate::results::{ClosestPoints, Contact, SweepHit};

type Symmetric<T> = for<'a> fn(&Operand<'a>, &Operand<'a>) -> T;
type Still<T> = for<'a> fn(&Operand<'a>, &Operand<'a>, Order) -> T;
type Within<T> = for<'a> fn(&Operand<'a>, &Operand<'a>, Order, f32) -> Option<T>;
type Moving<T> = for<'a> fn(&Operand<'a>, &Operand<'a>, Order, &Sweep) -> Option<T>;

pub(super) struct Kernels {
    pub overlap: Symmetric<bool>,
    pub distance: Symmetric<f32>,
    pub closest_points: Still<ClosestPoints<Xyz>>,
    pub contact: Within<Contact<Xyz>>,
    pub sweep: Moving<SweepHit<Xyz>>,
    /// The last time of contact, for shapes that touch at some time.
    pub exit: Moving<f64>,
}

impl Kernels {
    const fn of<A: Against<B> + Guest, B: Core + Host>() -> Self {
        Self {
            overlap: |a, b| with_simd!(simd => Scene::<A, B>::overlap(simd, a, b)),
            distance: |a, b| with_simd!(simd => Scene::<A, B>::distance(simd, a, b)),
            closest_points: |a, b, order| with_simd!(simd => Scene::<A, B>::closest_points(simd, a, b, order)),
            contact: |a, b, order, margin| with_simd!(simd => Scene::<A, B>::contact(simd, a, b, order, margin)),
            sweep: |a, b, order, sweep| with_simd!(simd => Scene::<A, B>::sweep(simd, a, b, order, sweep)),
            exit: |a, b, order, sweep| with_simd!(simd => Scene::<A, B>::exit(simd, a, b, order, sweep)),
        }
    }
}

static POINT_POINT: Kernels = Kernels::of::<Point, Point>();
static POINT_EDGE: Kernels = Kernels::of::<Point, Edge>();
static POINT_FACE: Kernels = Kernels::of::<Point, Face>();
static POINT_BOX: Kernels = Kernels::of::<Point, Block>();
static EDGE_EDGE: Kernels = Kernels::of::<Edge, Edge>();
static EDGE_FACE: Kernels = Kernels::of::<Edge, Face>();
static EDGE_BOX: Kernels = Kernels::of::<Edge, Block>();
static FACE_FACE: Kernels = Kernels::of::<Face, Face>();
static FACE_BOX: Kernels = Kernels::of::<Face, Block>();
static BOX_BOX: Kernels = Kernels::of::<Cuboid, Block>();
static PLANE: Kernels = Kernels {
    overlap: plane::overlap,
    distance: plane::distance,
    closest_points: plane::closest_points,
    contact: plane::contact,
    sweep: plane::sweep,
    exit: plane::exit,
};

/// The kernels for two shapes, and the shapes as those take them: the simpler core first.
#[inline(always)]
pub(super) fn route<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
) -> (&'static Kernels, Operand<'a>, Operand<'a>, Order) {
    let rank = |form: &ShapeRef<'_>| match form {
        ShapeRef::Sphere(_) => 0,
        ShapeRef::Capsule(_) => 1,
        ShapeRef::Triangle(_) => 2,
        ShapeRef::Aabb(_) | ShapeRef::Obb(_) => 3,
        ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => 4,
    };
    let order = if rank(a) <= rank(b) {
        Order::Same
    } else {
        Order::Mirrored
    };
    let (first, second) = order.arrange(a, b);
    let kernels = match (rank(first), rank(second)) {
        (0, 0) => &POINT_POINT,
        (0, 1) => &POINT_EDGE,
        (0, 2) => &POINT_FACE,
        (0, 3) => &POINT_BOX,
        (1, 1) => &EDGE_EDGE,
        (1, 2) => &EDGE_FACE,
        (1, 3) => &EDGE_BOX,
        (2, 2) => &FACE_FACE,
        (2, 3) => &FACE_BOX,
        (3, 3) => &BOX_BOX,
        _ => &PLANE,
    };
    (kernels, Operand::new(first), Operand::new(second), order)
}
