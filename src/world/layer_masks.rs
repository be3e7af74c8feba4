//! Which layers have colliders that pair with which, so that a search for pairs can skip whole
//! branches of a tree.

use alloc::collections::BTreeMap;

use super::layers::Layers;

/// How many colliders have each combination of layers and mask that can pair at all.
#[derive(Clone, Debug)]
pub(super) struct MaskCounts(BTreeMap<(u32, u32), u32>);

impl MaskCounts {
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.len() * size_of::<((u32, u32), u32)>()
    }

    pub fn replace(&mut self, old: &Layers, new: &Layers) {
        let (old_key, new_key) = ((old.own, old.mask), (new.own, new.mask));
        if old_key == new_key {
            return;
        }
        if new.can_pair() {
            *self.0.entry(new_key).or_insert(0) += 1;
        }
        if let Some(count) = self.0.get_mut(&old_key) {
            *count -= 1;
            if *count == 0 {
                self.0.remove(&old_key);
            }
        }
    }

    pub fn by_layer(&self) -> LayerMasks {
        let mut masks = [0; 32];
        for &(own, mask) in self.0.keys() {
            each_layer(own).for_each(|layer| masks[layer] |= mask);
        }
        LayerMasks(masks)
    }
}

/// For each layer, the union of the masks of the colliders on it.
pub(super) struct LayerMasks([u32; 32]);

impl LayerMasks {
    /// `false` only if no collider whose layers are among `a` pairs with one whose are among `b`.
    pub fn may_pair(&self, a: u32, b: u32) -> bool {
        let accepts =
            |own: u32, other: u32| each_layer(own).any(|layer| self.0[layer] & other != 0);
        accepts(a, b) && accepts(b, a)
    }
}

fn each_layer(mut layers: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (layers != 0).then(|| layers.trailing_zeros() as usize);
        layers &= layers.wrapping_sub(1);
        lowest
    })
}
