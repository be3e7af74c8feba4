//! One question, asked of many shapes: [`ShapeSet`] and its views.
//!
//! A public method builds a [`Query`] and a [`Sink`], and hands both to the set. A view wraps one or
//! the other. A container lists its candidates, and the query's kernel decides on each.

mod erased;
mod fn_set;
mod indexed;
mod lists;
mod members;
mod protocol;
mod queries;
mod scaled_pose;
mod sealed;
mod seams;
mod shape_set;
mod sink;
mod surface;
mod view_methods;
mod views;

pub(crate) use erased::ErasedSet;
pub use fn_set::FnSet;
pub use indexed::Indexed;
pub(crate) use members::{Members, PosedVisit, ask_exactly, search_candidates};
pub(crate) use protocol::{DONE, Query, Sink, limit_of};
pub(crate) use queries::{
    Candidate, CandidateQuery, ContactQuery, ManifoldQuery, RayQuery, SweepQuery,
};
pub(crate) use scaled_pose::ScaledPose;
pub(crate) use sealed::Searchable;
pub use shape_set::ShapeSet;
pub(crate) use sink::{Best, Each, SinkAdapter};
pub(crate) use view_methods::impl_view_methods;
pub(crate) use views::Instance;
pub use views::{Chain, Filtered, Placed};
