//! The serde form of an id and of a tracker. Names and field order here never change.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::id::ColliderId;
use super::tracker::TouchTracker;
use crate::primitives::BoundedList;

/// As its [bits](ColliderId::to_bits).
impl Serialize for ColliderId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ColliderId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TouchTracker")]
struct PlainTracker<Pairs> {
    pairs: Pairs,
}

impl Serialize for TouchTracker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PlainTracker { pairs: &self.pairs }.serialize(serializer)
    }
}

/// Pairs that are repeated or out of order fail to load, and so do more than 2³⁰.
impl<'de> Deserialize<'de> for TouchTracker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        type Pairs = BoundedList<(ColliderId, ColliderId), { 1 << 30 }>;
        let BoundedList(pairs) = PlainTracker::<Pairs>::deserialize(deserializer)?.pairs;
        let is_in_order =
            |at: usize| pairs[at].0 < pairs[at].1 && (at == 0 || pairs[at - 1] < pairs[at]);
        if let Some(position) = (0..pairs.len()).find(|&at| !is_in_order(at)) {
            return Err(D::Error::custom(format_args!(
                "pair {position} is repeated or out of order"
            )));
        }
        let mut tracker = Self::new();
        tracker.pairs = pairs;
        Ok(tracker)
    }
}
