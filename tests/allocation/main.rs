//! No query allocates. This is a binary of its own because it replaces the allocator.

mod box_tree;
mod grids;
#[path = "../../examples/common/level.rs"]
mod level;
mod manifolds;
mod sets;
mod single;
mod slide;
#[cfg(feature = "serde")]
mod stored;
#[expect(dead_code, reason = "the graders serve only the main suite")]
#[path = "../suite/support/mod.rs"]
mod support;
mod world;

/// Fails if `work` allocates on this thread.
#[track_caller]
fn assert_no_allocation(work: impl FnOnce()) {
    assert_eq!(allocation_counter::measure(work).count_total, 0);
}

#[test]
#[should_panic(expected = "left: 1")]
fn the_counter_sees_an_allocation() {
    assert_no_allocation(|| drop(std::hint::black_box(Box::new(1))));
}
