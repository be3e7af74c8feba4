//! Seeded numbers that are the same on every machine.

/// A number in [0, 1) that looks unrelated to those of other arguments.
pub fn hash(seed: u64, x: i64, z: i64) -> f32 {
    let stir = |bits: u64| (bits ^ (bits >> 29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = [x as u64, z as u64, 1, 2]
        .into_iter()
        .fold(stir(seed), |bits, part| stir(bits.wrapping_add(part)));
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// Rises from 0 to 1, and is level at both ends and beyond them.
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A smooth surface between -1 and 1, with bumps about one unit wide.
pub fn smooth(seed: u64, x: f32, z: f32) -> f32 {
    let (cell_x, cell_z) = (x.floor(), z.floor());
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * ease(t);
    let row = |z: i64| {
        let [left, right] = [0, 1].map(|step| hash(seed, cell_x as i64 + step, z));
        blend(left, right, x - cell_x)
    };
    2.0 * blend(row(cell_z as i64), row(cell_z as i64 + 1), z - cell_z) - 1.0
}
