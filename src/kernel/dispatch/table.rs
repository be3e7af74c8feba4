//! The compiled kernels of each pair of cores.
//!
//! Holding them in statics compiles them once, in this crate. The choice of row is inlined, so it
//! folds away unless a shape's kind is known only at run time.

use crate::kernel::operand::{CoreKind, Operand, Order};
use crate::kernel::pair::{
    Against, BoxCore, Core, FromOperand, LocalPair, ObbCore, OwnFrame, PairSweep, PointCore,
    SegmentCore, TriangleCore,
};
use crate::kernel::request::SweepRequest;
use crate::kernel::{convex, plane};
use crate::math::{Xyz, max};
use crate::primitives::ShapeRef;
use crate::results::{ClosestPoints, Contact, Interval, SweepHit};
use crate::simd::with_simd;

type Symmetric<T> = for<'a> fn(&Operand<'a>, &Operand<'a>) -> T;
type Ordered<T> = for<'a> fn(&Operand<'a>, &Operand<'a>, Order) -> T;
type WithMargin<T> = for<'a> fn(&Operand<'a>, &Operand<'a>, Order, f32) -> T;
type Moving<T> = for<'a> fn(&Operand<'a>, &Operand<'a>, Order, &SweepRequest) -> T;
type MovingWithDepth<T> = for<'a> fn(&Operand<'a>, &Operand<'a>, Order, &SweepRequest, f64) -> T;

pub(super) struct Kernels {
    pub overlap: Symmetric<bool>,
    pub distance: Symmetric<f32>,
    pub closest_points: Ordered<ClosestPoints<Xyz>>,
    pub contact: WithMargin<Option<Contact<Xyz>>>,
    /// The first contact, whatever `ignore_separating` says.
    pub sweep: Moving<Option<SweepHit<Xyz>>>,
    /// The last time of contact, for shapes that touch at some time.
    pub exit_time: Moving<Option<f64>>,
    /// For shapes that touch while they are closing, whether they stay within a depth.
    pub stays_within: MovingWithDepth<bool>,
}

impl Kernels {
    const fn of<A: Against<B> + FromOperand, B: Core + OwnFrame>() -> Self {
        macro_rules! run {
            ($kernel:ident($($argument:expr),*)) => {
                with_simd!(f64x4, simd => LocalPair::<A, B>::$kernel(simd, $($argument),*))
            };
        }
        Self {
            overlap: |first, second| run!(overlap(first, second)),
            distance: |first, second| run!(distance(first, second)),
            closest_points: |first, second, order| run!(closest_points(first, second, order)),
            contact: |first, second, order, margin| run!(contact(first, second, order, margin)),
            sweep: |first, second, order, request| {
                run!(sweep(PairSweep {
                    first,
                    second,
                    order,
                    request
                }))
            },
            exit_time: |first, second, order, request| {
                run!(exit_time(PairSweep {
                    first,
                    second,
                    order,
                    request
                }))
            },
            stays_within: |first, second, order, request, depth| {
                run!(stays_within(
                    PairSweep {
                        first,
                        second,
                        order,
                        request
                    },
                    depth
                ))
            },
        }
    }
}

static POINT_POINT: Kernels = Kernels::of::<PointCore, PointCore>();
static POINT_SEGMENT: Kernels = Kernels::of::<PointCore, SegmentCore>();
static POINT_TRIANGLE: Kernels = Kernels::of::<PointCore, TriangleCore>();
static POINT_BOX: Kernels = Kernels::of::<PointCore, BoxCore>();
static SEGMENT_SEGMENT: Kernels = Kernels::of::<SegmentCore, SegmentCore>();
static SEGMENT_TRIANGLE: Kernels = Kernels::of::<SegmentCore, TriangleCore>();
static SEGMENT_BOX: Kernels = Kernels::of::<SegmentCore, BoxCore>();
static TRIANGLE_TRIANGLE: Kernels = Kernels::of::<TriangleCore, TriangleCore>();
static TRIANGLE_BOX: Kernels = Kernels::of::<TriangleCore, BoxCore>();
static BOX_BOX: Kernels = Kernels::of::<ObbCore, BoxCore>();
static CONVEX_CONVEX: Kernels = Kernels {
    overlap: convex::overlap,
    distance: convex::distance,
    closest_points: convex::closest_points,
    contact: convex::contact,
    sweep: convex::sweep,
    exit_time: convex::exit_time,
    stays_within: convex::stays_within,
};
static CONVEX_PLANE: Kernels = Kernels {
    overlap: plane::overlap,
    distance: plane::distance,
    closest_points: plane::closest_points,
    contact: plane::contact,
    sweep: plane::sweep,
    exit_time: plane::exit_time,
    stays_within: plane::stays_within,
};

/// The kernels for two shapes, and the shapes as those take them: the simpler core first.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn look_up<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
) -> (&'static Kernels, Operand<'a>, Operand<'a>, Order) {
    use CoreKind::{Box, Cone, Cylinder, Plane, Point, Polyhedron, Segment, Triangle};
    use Order::{Same, Swapped};

    let (a, b) = (Operand::new(a), Operand::new(b));
    let (kernels, order) = match (a.kind, b.kind) {
        (Point, Point) => (&POINT_POINT, Same),
        (Point, Segment) => (&POINT_SEGMENT, Same),
        (Point, Triangle) => (&POINT_TRIANGLE, Same),
        (Point, Box(_)) => (&POINT_BOX, Same),
        (Segment, Point) => (&POINT_SEGMENT, Swapped),
        (Segment, Segment) => (&SEGMENT_SEGMENT, Same),
        (Segment, Triangle) => (&SEGMENT_TRIANGLE, Same),
        (Segment, Box(_)) => (&SEGMENT_BOX, Same),
        (Triangle, Point) => (&POINT_TRIANGLE, Swapped),
        (Triangle, Segment) => (&SEGMENT_TRIANGLE, Swapped),
        (Triangle, Triangle) => (&TRIANGLE_TRIANGLE, Same),
        (Triangle, Box(_)) => (&TRIANGLE_BOX, Same),
        (Box(_), Point) => (&POINT_BOX, Swapped),
        (Box(_), Segment) => (&SEGMENT_BOX, Swapped),
        (Box(_), Triangle) => (&TRIANGLE_BOX, Swapped),
        // An axis-aligned box's frame costs nothing to enter.
        (Box(None), Box(Some(_))) => (&BOX_BOX, Swapped),
        (Box(_), Box(_)) => (&BOX_BOX, Same),
        (Cylinder(_) | Cone(_) | Polyhedron(_), Point | Segment | Triangle | Box(_)) => {
            (&CONVEX_CONVEX, Swapped)
        }
        (
            Point | Segment | Triangle | Box(_) | Cylinder(_) | Cone(_) | Polyhedron(_),
            Cylinder(_) | Cone(_) | Polyhedron(_),
        ) => (&CONVEX_CONVEX, Same),
        (
            Point | Segment | Triangle | Box(_) | Cylinder(_) | Cone(_) | Polyhedron(_),
            Plane { .. },
        ) => (&CONVEX_PLANE, Same),
        // The public types keep a plane from coming first. It has no support point, so it would miss.
        (Plane { .. }, _) => (&CONVEX_PLANE, Same),
    };
    let (first, second) = order.arrange(a, b);
    (kernels, first, second, order)
}

/// Whether the pair has no closed form.
pub(super) fn is_iterated<'a>(a: &ShapeRef<'a>, b: &ShapeRef<'a>) -> bool {
    core::ptr::eq(look_up(a, b).0, &raw const CONVEX_CONVEX)
}

/// Takes a copy of the request, so that a short cut can keep its own in registers.
#[inline(always)]
pub(super) fn general_sweep<'a>(
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    request: SweepRequest,
) -> Option<SweepHit<Xyz>> {
    let (kernels, first, second, order) = look_up(a, b);
    (kernels.sweep)(&first, &second, order, &request)
}

/// The times of contact, for shapes that first touch at `enter`.
pub(super) fn interval_from<'a>(
    enter: f32,
    a: &ShapeRef<'a>,
    b: &ShapeRef<'a>,
    request: &SweepRequest,
) -> Option<Interval> {
    let (kernels, first, second, order) = look_up(a, b);
    let exit = (kernels.exit_time)(&first, &second, order, request)?;
    // A graze that only one direction's rounding finds ends where it begins.
    Some(Interval::new(enter, max(exit as f32, enter)))
}
