//! Seeded inputs, shared by `cargo bench` and the race in `benches/peers`.
//!
//! `Vec3` is that of whichever glam the including package depends on.

#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "each program that includes this uses a part of it"
)]

pub mod batches;
pub mod boxes;
pub mod capsules;
pub mod clouds;
pub mod crowd;
#[path = "../../examples/common/level.rs"]
pub mod level;
pub mod meshes;
pub mod pairs;
pub mod random;
pub mod rocks;
pub mod terrain;
pub mod touching;
pub mod turning;
pub mod walk;

use random::Random;

/// Inputs in a workload. With a few thousand, the branch predictor memorises the answers.
pub const COUNT: usize = 65_536;

/// The share of inputs that hit.
pub const HIT_SHARE: f32 = 0.4;

/// Draws `count` inputs, `hit_share` of them hits, in random order.
///
/// Where one kind is too rare to draw, such as two still segments that touch, the other kind
/// makes up the number.
pub fn mixed<T>(
    count: usize,
    hit_share: f32,
    mut draw: impl FnMut(&mut Random) -> T,
    is_hit: impl Fn(&T) -> bool,
) -> Vec<T> {
    let mut random = Random::new(1);
    let mut hits_wanted = (count as f32 * hit_share) as usize;
    let mut misses_wanted = count - hits_wanted;
    let mut inputs = Vec::with_capacity(count);
    for _ in 0..count * 32 {
        let input = draw(&mut random);
        let wanted = if is_hit(&input) {
            &mut hits_wanted
        } else {
            &mut misses_wanted
        };
        if *wanted > 0 {
            *wanted -= 1;
            inputs.push(input);
        }
        if inputs.len() == count {
            break;
        }
    }
    inputs.resize_with(count, || draw(&mut random));
    random.shuffle(&mut inputs);
    inputs
}

/// Draws `count` inputs of a query that has no hit or miss.
pub fn drawn<T>(count: usize, mut draw: impl FnMut(&mut Random) -> T) -> Vec<T> {
    let mut random = Random::new(2);
    (0..count).map(|_| draw(&mut random)).collect()
}
