//! Closed-form 3D collision geometry for games.

#![forbid(unsafe_code)]
