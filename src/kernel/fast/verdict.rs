//! The outcome of a short cut, which may leave the case to a general kernel.

pub(crate) enum Verdict<T> {
    Miss,
    Hit(T),
    Unsure,
}

impl<T> Verdict<T> {
    #[inline(always)]
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Verdict<U> {
        match self {
            Self::Miss => Verdict::Miss,
            Self::Hit(hit) => Verdict::Hit(convert(hit)),
            Self::Unsure => Verdict::Unsure,
        }
    }

    #[inline(always)]
    pub fn or_else(self, general: impl FnOnce() -> Option<T>) -> Option<T> {
        match self {
            Self::Miss => None,
            Self::Hit(hit) => Some(hit),
            Self::Unsure => general(),
        }
    }
}
