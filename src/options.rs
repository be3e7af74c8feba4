//! Settings for sweeps.

/// Settings for [`sweep_with`](crate::sweep_with). The defaults give a plain
/// [`sweep`](fn@crate::sweep).
///
/// ```
/// use sweepcast::SweepOptions;
///
/// let options = SweepOptions::new().max_t(f32::INFINITY).skin(0.01).ignore_separating(true);
/// assert_eq!(options.skin, 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepOptions {
    /// The last time that counts, inclusive. It may be infinite; if negative, nothing is hit.
    pub max_t: f32,
    /// The radius by which the first shape is grown. A negative one counts as 0.
    pub skin: f32,
    /// Whether to skip a touch that goes no deeper, so that a shape can leave or slide along what
    /// it rests on.
    ///
    /// A touch is skipped when some plane keeps `b` behind it and `a` in front for the whole
    /// motion, to within the tolerance (8·ε·S) or `a`'s starting depth. However many skipped
    /// sweeps follow each other, a shape that started outside ends at most 3 tolerances deep.
    /// Passing through is never skipped, so a shape thinner than the tolerance is stopped at a
    /// triangle's very edge too.
    pub ignore_separating: bool,
}

impl SweepOptions {
    /// `max_t` 1, no skin, and every touch counts.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self {
            max_t: 1.0,
            skin: 0.0,
            ignore_separating: false,
        }
    }

    /// Sets [`max_t`](#structfield.max_t).
    #[inline]
    #[must_use]
    pub const fn max_t(self, max_t: f32) -> Self {
        Self { max_t, ..self }
    }

    /// Sets [`skin`](#structfield.skin).
    #[doc(alias = "target_distance")]
    #[inline]
    #[must_use]
    pub const fn skin(self, skin: f32) -> Self {
        Self { skin, ..self }
    }

    /// Sets [`ignore_separating`](#structfield.ignore_separating).
    #[doc(alias = "stop_at_penetration")]
    #[inline]
    #[must_use]
    pub const fn ignore_separating(self, ignore_separating: bool) -> Self {
        Self {
            ignore_separating,
            ..self
        }
    }

    /// The skin, or 0 if it is negative. Unlike a maximum, this stays not finite if the skin is.
    #[inline(always)]
    pub(crate) fn growth(&self) -> f64 {
        let skin = f64::from(self.skin);
        (skin + skin.abs()) * 0.5
    }
}

impl Default for SweepOptions {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
