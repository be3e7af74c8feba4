//! Sorting by integer keys. Each instance of the standard library's sort takes as long to compile
//! as a kernel, so the hull's builders share the one for `u128`.

use alloc::vec::Vec;

/// A stable sort of fewer than 2³² items, by keys below 2⁹⁶. It allocates.
pub(crate) fn sort_by_key<T: Copy, K: Into<u128>>(items: &mut [T], key: impl Fn(T) -> K) {
    let with_place = |(&item, place): (&T, u32)| key(item).into() << u32::BITS | u128::from(place);
    let mut keys: Vec<u128> = items.iter().zip(0..).map(with_place).collect();
    keys.sort_unstable();
    let unsorted = items.to_vec();
    for (item, key) in items.iter_mut().zip(keys) {
        *item = unsorted[key as u32 as usize];
    }
}

/// A number that orders lists of up to three words as a dictionary does.
#[inline]
pub(crate) fn lexicographic<const N: usize>(words: [u32; N]) -> u128 {
    (words.into_iter()).fold(0, |key, word| key << u32::BITS | u128::from(word))
}

/// Bits that order as the number does.
#[inline]
pub(crate) fn ordered_bits(value: f32) -> u32 {
    // Adding zero turns -0 into +0.
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}
