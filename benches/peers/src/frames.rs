//! Times two contenders frame by frame.

use std::time::Duration;

use crate::race::{Outcome, Race, time};

/// A contender's state before the first frame, and its work in a frame, which gives a checksum.
pub type Contender<'a, T, Scene> = (&'a T, &'a dyn Fn(&mut T, &Scene, usize) -> usize);

/// For each contender, the least time of each frame over several rounds, and its checksum.
pub struct Frames([Vec<(Duration, usize)>; 2]);

impl Frames {
    /// Replays `count` frames of a scene, timing the contenders' work but not `prepare`.
    pub fn race<Scene: Clone, A: Clone, B: Clone>(
        race: Race,
        count: usize,
        (scene, prepare): (&Scene, fn(&mut Scene, usize)),
        ours: Contender<'_, A, Scene>,
        theirs: Contender<'_, B, Scene>,
    ) -> Self {
        let [mut our, mut their] = [(); 2].map(|()| vec![(Duration::MAX, 0); count]);
        race.take_turns(
            &mut || replay(&mut our, scene.clone(), prepare, ours),
            &mut || replay(&mut their, scene.clone(), prepare, theirs),
        );
        Self([our, their])
    }

    pub fn mean(&self) -> Outcome {
        self.outcome(|times| times.iter().sum::<f64>() / times.len() as f64)
    }

    pub fn worst(&self) -> Outcome {
        self.outcome(|times| times.into_iter().fold(0.0, f64::max))
    }

    /// The share of all that the checksums add up to on which the two agree, for checksums that are
    /// counts of answers.
    pub fn agreement_of_counts(&self) -> f64 {
        let counts = || self.checksums();
        let differing: usize = counts().map(|(our, their)| our.abs_diff(their)).sum();
        1.0 - differing as f64 / counts().map(|(our, _)| our).sum::<usize>() as f64
    }

    fn checksums(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0[0]
            .iter()
            .zip(&self.0[1])
            .map(|(our, their)| (our.1, their.1))
    }

    fn outcome(&self, summary: fn(Vec<f64>) -> f64) -> Outcome {
        let microseconds = |(time, _): &(Duration, usize)| time.as_secs_f64() * 1e6;
        let costs = self
            .0
            .each_ref()
            .map(|frames| summary(frames.iter().map(microseconds).collect()));
        let agreed = self.checksums().filter(|(our, their)| our == their).count();
        Outcome {
            agreement: Some(agreed as f64 / self.0[0].len() as f64),
            ..Outcome::costs(costs, "µs")
        }
    }
}

fn replay<Scene, T: Clone>(
    frames: &mut [(Duration, usize)],
    mut scene: Scene,
    prepare: fn(&mut Scene, usize),
    (start, work): Contender<'_, T, Scene>,
) -> Duration {
    let mut state = start.clone();
    for (frame, (least, checksum)) in frames.iter_mut().enumerate() {
        prepare(&mut scene, frame);
        *least = time(|| *checksum = work(&mut state, &scene, frame)).min(*least);
    }
    Duration::ZERO
}
