//! Times two contenders on the same inputs, and compares their answers.

use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};

/// How far two times, distances or points may differ and still agree: the peers iterate.
const TOLERANCE: f32 = 0.01;

/// Quick rows get further rounds until this time is spent, or `MOST_ROUNDS` are run.
const ROW_TIME: Duration = Duration::from_millis(150);
const MOST_ROUNDS: u32 = 25;

/// On a busy machine, a whole round of the slower side is never undisturbed. So it is timed in parts.
const PARTS: usize = 32;

/// The part of a result that both contenders give, and so the part that the caller consumes.
pub trait Answer {
    fn agrees_with(&self, other: &Self) -> bool;
}

/// An overlap: there is nothing to it but that it happened.
impl Answer for () {
    fn agrees_with(&self, (): &Self) -> bool {
        true
    }
}

impl Answer for f32 {
    fn agrees_with(&self, other: &Self) -> bool {
        (self - other).abs() <= TOLERANCE
    }
}

impl Answer for Vec2 {
    fn agrees_with(&self, other: &Self) -> bool {
        self.distance(*other) <= TOLERANCE
    }
}

impl Answer for Vec3 {
    fn agrees_with(&self, other: &Self) -> bool {
        self.distance(*other) <= TOLERANCE
    }
}

/// A time or depth, with its normal and points. Those are consumed but not compared: they are not
/// always unique, and parry's casts give them in a shape's own frame.
impl<T> Answer for (f32, T) {
    fn agrees_with(&self, other: &Self) -> bool {
        self.0.agrees_with(&other.0)
    }
}

/// What one row measured.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub ours: f64,
    pub theirs: f64,
    pub unit: &'static str,
    /// The share of the inputs that hit, where some miss.
    pub hits: Option<f64>,
    /// The share of the answers that agree, where there are answers.
    pub agreement: Option<f64>,
}

impl Outcome {
    /// Two costs, with no answers to compare.
    pub fn costs([ours, theirs]: [f64; 2], unit: &'static str) -> Self {
        Self {
            ours,
            theirs,
            unit,
            hits: None,
            agreement: None,
        }
    }

    /// The same, for one of `count` equal parts of the work.
    pub fn per(self, count: usize) -> Self {
        Self {
            ours: self.ours / count as f64,
            theirs: self.theirs / count as f64,
            ..self
        }
    }

    /// How many times the peer's cost is ours.
    pub fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }
}

/// The rules of a race.
#[derive(Clone, Copy)]
pub struct Race {
    pub least_rounds: u32,
}

impl Race {
    /// Races `ours` on `inputs` against `theirs` on the same inputs, converted beforehand by
    /// `to_peer`. A query that cannot miss returns `Some` always.
    pub fn run<I, P, T: Answer>(
        self,
        inputs: &[I],
        ours: impl Fn(&I) -> Option<T>,
        to_peer: impl Fn(&I) -> P,
        theirs: impl Fn(&P) -> Option<T>,
    ) -> Outcome {
        let peer_inputs: Vec<P> = inputs.iter().map(to_peer).collect();
        let (mut hits, mut agreed) = (0, 0);
        for (input, peer_input) in inputs.chunks(1).zip(peer_inputs.chunks(1)) {
            let answers = (last_hit(input, &ours), last_hit(peer_input, &theirs));
            hits += usize::from(answers.0.is_some());
            agreed += usize::from(match answers {
                (Some(our), Some(their)) => our.agrees_with(&their),
                (our, their) => our.is_none() && their.is_none(),
            });
        }
        let seconds = self.take_turns_in_parts(&mut || time_parts(inputs, &ours), &mut || {
            time_parts(&peer_inputs, &theirs)
        });
        let share = |part: usize| part as f64 / inputs.len() as f64;
        Outcome {
            hits: (hits < inputs.len()).then(|| share(hits)),
            agreement: Some(share(agreed)),
            ..Outcome::costs(seconds.map(|time| time * 1e9), "ns").per(inputs.len())
        }
    }

    /// Runs the two in turn, and gives the least time that each reported, in seconds.
    pub fn take_turns(
        self,
        ours: &mut dyn FnMut() -> Duration,
        theirs: &mut dyn FnMut() -> Duration,
    ) -> [f64; 2] {
        self.take_turns_in_parts(&mut || [ours()], &mut || [theirs()])
    }

    /// The same, for rounds that are timed in parts. Each part keeps its own least time.
    fn take_turns_in_parts<const N: usize>(
        self,
        ours: &mut dyn FnMut() -> [Duration; N],
        theirs: &mut dyn FnMut() -> [Duration; N],
    ) -> [f64; 2] {
        let start = Instant::now();
        let mut least = [ours(), theirs()];
        let mut rounds = 1;
        while rounds < self.least_rounds || (rounds < MOST_ROUNDS && start.elapsed() < ROW_TIME) {
            let times = [ours(), theirs()];
            for (least, &time) in least
                .as_flattened_mut()
                .iter_mut()
                .zip(times.as_flattened())
            {
                *least = time.min(*least);
            }
            rounds += 1;
        }
        least.map(|parts| parts.iter().sum::<Duration>().as_secs_f64())
    }
}

/// Asks about all the inputs once, in order, and times each part of them.
fn time_parts<I, T>(inputs: &[I], query: &impl Fn(&I) -> Option<T>) -> [Duration; PARTS] {
    let mut parts = inputs.chunks(inputs.len().div_ceil(PARTS));
    std::array::from_fn(|_| {
        let part = parts.next().unwrap_or_default();
        time(|| last_hit(part, query))
    })
}

/// How long `work` takes, not counting the drop of its result.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed()
}

/// The caller's loop: it branches on each result, and consumes each hit.
///
/// The comparison of answers runs this very code, on one input at a time. So each query has one
/// call site, and is inlined as it would be in a game.
#[inline(never)]
fn last_hit<I, T>(inputs: &[I], query: &impl Fn(&I) -> Option<T>) -> Option<T> {
    let mut last = None;
    for input in inputs {
        if let Some(answer) = query(input) {
            last = Some(answer);
            black_box(&mut last);
        }
    }
    last
}
