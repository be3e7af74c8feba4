//! A crowd's moves through a `CollisionWorld`. The peer is the same crowd on our own bare `Mesh`.

use std::time::Duration;

use crate::race::{Outcome, Race, time};
use crate::table::{Table, Target};
use crate::workloads::boxes::FRAMES;
use crate::workloads::crowd::Crowd;
use crate::workloads::meshes::level_name;

pub fn rows(table: &mut Table) {
    let name = format!("game {} frame, world against mesh", level_name());
    table.row(&name, Target::Times(1.0 / 2.5), moves);
}

/// The two crowds take turns frame by frame, and each frame keeps its least time.
fn moves(race: Race) -> Outcome {
    let start = Crowd::new();
    let mut least = [[Duration::MAX; 2]; FRAMES];
    for _ in 0..race.least_rounds.max(1) {
        let (mut in_world, mut on_mesh) = (start.clone(), start.clone());
        for [ours, theirs] in &mut least {
            *ours = time(|| in_world.walk_through_world()).min(*ours);
            *theirs = time(|| on_mesh.walk_on_mesh()).min(*theirs);
            in_world.end_frame();
            on_mesh.end_frame();
        }
    }
    let total = |side: usize| {
        least
            .iter()
            .map(|frame| frame[side].as_secs_f64() * 1e3)
            .sum()
    };
    Outcome::costs([total(0), total(1)], "ms").per(FRAMES)
}
