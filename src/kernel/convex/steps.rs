//! The limits on iterations. Past one, an answer stays on the safe side but may be inexact.

/// Called where an iteration has used all its steps. The tests that show that none does are built
/// with `SWEEPCAST_STRICT_STEPS` set.
#[cold]
#[track_caller]
pub(super) fn ran_out(iteration: &str) {
    if cfg!(strict_steps) {
        panic!("{iteration} ran out of steps");
    }
}
