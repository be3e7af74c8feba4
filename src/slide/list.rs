//! A list that never allocates.

use core::ops::Deref;

/// Up to `N` items. Each user bounds its own loop so that all of them fit.
pub(super) struct List<T, const N: usize> {
    items: [T; N],
    len: usize,
}

impl<T: Copy + Default, const N: usize> List<T, N> {
    pub fn new() -> Self {
        Self {
            items: [T::default(); N],
            len: 0,
        }
    }

    pub fn push(&mut self, item: T) {
        debug_assert!(self.len < N, "the list is sized for the longest move");
        if let Some(slot) = self.items.get_mut(self.len) {
            *slot = item;
            self.len += 1;
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        for index in 0..core::mem::take(&mut self.len) {
            if keep(&self.items[index]) {
                self.push(self.items[index]);
            }
        }
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}
