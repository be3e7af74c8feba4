//! 3D collision geometry for games: sweeps, rays, contacts, meshes, terrain, a world of moving
//! colliders and character movement, with any engine's vectors.
//!
//! ```
//! use glam::Vec3; // any glam version, nalgebra's vectors, or `[f32; 3]`
//! use sweepcast::{Sphere, sphere_sphere_sweep};
//!
//! let bullet = Sphere::new(Vec3::ZERO, 0.01);
//! let enemy = Sphere::new(Vec3::new(50.0, 0.0, 0.0), 0.5);
//! let hit = sphere_sphere_sweep(&bullet, Vec3::X * 100.0, &enemy, Vec3::Y * 0.1).unwrap();
//! println!("hit {} of the way through the frame, at {}", hit.t, hit.point);
//! ```
//!
//! # What to call
//!
//! The generic functions take any [`Convex`] shape and any [`Shape`]. The classic pairs also have
//! names of their own, such as [`sphere_aabb_sweep`].
//!
//! | I want to | Call |
//! |---|---|
//! | Know when two moving shapes first touch | [`sweep`](fn@sweep), [`sweep_with`] |
//! | Know when they enter and leave each other | [`sweep_interval`] |
//! | Swing a sword or a door | [`rigid_sweep`], [`ShapeSet::rigid_sweep`] |
//! | Follow a curved path | [`path_sweep`], [`sphere_sphere_accelerated_sweep`] |
//! | Shoot a ray | [`ray_cast`], [`segment_cast`], [`ray_interval`] |
//! | Know whether two shapes overlap | [`overlap`], [`contains_point`] |
//! | Push one shape out of another | [`contact`](fn@contact), [`contact_within`] |
//! | Rest one shape on another, for a physics solver | [`manifold`], [`ShapeSet::for_each_manifold`] |
//! | Find a distance or a nearest point | [`distance`], [`closest_point`], [`closest_points`], [`closest_surface_point`] |
//! | Wrap a model in a convex shape | [`ConvexPolyhedron::from_points`] |
//! | Weigh a shape, or draw its outline | [`Convex::mass_properties`], [`Convex::for_each_outline_segment`] |
//! | Cull against a plane | [`plane_side`] |
//! | Ask any of that of many shapes | [`ShapeSet`], on a slice or a [`batch`] |
//! | Ask it of a level | [`Mesh`] |
//! | Ask it of terrain that can be dug | [`HeightField`], [`Voxels`] |
//! | Deform a mesh, or know what is inside one | [`Mesh::update_triangles`], [`Mesh::contains_point`] |
//! | Check a line of sight | [`ShapeSet::ray_blocked`] |
//! | Walk a character | [`slide::Mover`] |
//! | Keep thousands of colliders that move, and find their pairs | [`world::CollisionWorld`] |
//! | Know who enters and leaves a trigger | [`world::TouchTracker`] |
//! | Use my own shapes, or my own storage | [`world::BoxTree`], [`FnSet`] |
//!
//! # Reading a hit
//!
//! ```text
//!    t = 0                    t = hit.t                 t = 1
//!    .---.                      .---.  +-------+        . - .
//!   (  a  ) - - - - - - - - -> (  a  )*|   b   | - - > (     )
//!    '---'       motion         '---'  +-------+        ' - '
//!                                <----*
//!                         hit.normal   hit.point
//! ```
//!
//! `t` is a fraction of the motion. The point is on `b`, in world space at that time. The normal is
//! a unit vector from `b` towards `a`. Shapes are closed, so touching counts, and a sweep that
//! starts in contact hits at `t = 0`.
//!
//! # Promises
//!
//! - **Accurate.** Every answer is right for the same shapes with one shifted by at most 8·ε·S,
//!   where ε is 2⁻²³ and S, from 1e-10 to 1e12, is the largest coordinate that they reach. The
//!   factor is 16 with a polyhedron, and 64 with a cylinder or a cone.
//! - **Watertight.** No ray or sweep passes between triangles that share an edge or a corner.
//! - **Repeatable.** One release gives the same bits on every CPU.
//! - **Total.** No query panics, hangs or allocates. Input with NaN or an infinite coordinate hits
//!   nothing, and each shape's `validate` says what is wrong with it.
//!
//! # Features
//!
//! | Feature | Effect |
//! |---|---|
//! | `std` (default) | Picks SIMD instructions at run time |
//! | `libm` | Builds without `std`, needing only `alloc` |
//! | `serde` | Stores and loads every shape, meshes, height fields, voxels, compounds and worlds |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(not(any(feature = "std", feature = "libm")))]
compile_error!("sweepcast needs a square root: enable its `std` or its `libm` feature");

mod bvh;
mod compound;
mod filter;
mod grid;
mod height_field;
mod kernel;
mod math;
mod mesh;
mod motion;
mod options;
mod results;
mod set;
mod simd;
mod voxels;

pub mod batch;
pub mod closest;
pub mod contact;
pub mod intersect;
pub mod primitives;
pub mod slide;
pub mod sweep;
pub mod test;
pub mod world;

pub use closest::*;
pub use compound::Compound;
pub use contact::*;
pub use grid::GridError;
pub use height_field::HeightField;
pub use intersect::*;
pub use mesh::{Mesh, MeshError, OneSided};
pub use motion::RigidMotion;
pub use options::SweepOptions;
pub use primitives::*;
pub use results::*;
pub use set::{Chain, Filtered, FnSet, Indexed, Placed, ShapeSet};
pub use sweep::*;
pub use test::*;
pub use voxels::Voxels;

/// Runs the snippets of the manual as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/character.md")]
    struct Character;
    #[doc = include_str!("../docs/contacts.md")]
    struct Contacts;
    #[doc = include_str!("../docs/recipes.md")]
    struct Recipes;
    #[doc = include_str!("../docs/sets.md")]
    struct Sets;
    #[doc = include_str!("../docs/world.md")]
    struct World;
}
