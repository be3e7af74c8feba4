//! When moving shapes first touch.
//!
//! Each shape moves by its motion while `t` goes from 0 to 1. With NaN or infinity in a shape or
//! a motion, every `Option` is `None` and every `bool` is false.

mod linear;
mod paths;
mod rigid;
mod spheres;

pub use linear::{
    aabb_aabb_sweep, capsule_triangle_sweep, sphere_aabb_sweep, sphere_plane_sweep,
    sphere_sphere_sweep, sphere_triangle_sweep, sweep, sweep_interval, sweep_with,
};
pub use paths::{path_sweep, sampled_sweep};
pub use rigid::rigid_sweep;
pub use spheres::{
    sphere_sphere_accelerated_sweep, sphere_sphere_approach, sphere_sphere_ever_touch,
    sphere_sphere_halving_sweep, sphere_sphere_sweep_interval, sphere_static_sphere_sweep,
};
