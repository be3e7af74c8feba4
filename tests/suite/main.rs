//! Every test of the public API that needs no special allocator, in one binary.

#![allow(dead_code)]

mod oracle_check;
mod support;
