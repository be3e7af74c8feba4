//! The questions that a set can be asked.

mod candidate;
mod closest;
mod contact;
mod manifold;
mod overlap;
mod ray;
mod rigid_sweep;
mod sweep;

pub(crate) use candidate::{Candidate, CandidateQuery};
pub(crate) use closest::ClosestPointQuery;
pub(crate) use contact::ContactQuery;
pub(crate) use manifold::ManifoldQuery;
pub(crate) use overlap::OverlapQuery;
pub(crate) use ray::{OcclusionQuery, RayQuery};
pub(crate) use rigid_sweep::RigidSweepQuery;
pub(crate) use sweep::SweepQuery;
