//! 3D collision geometry for games: sweeps, rays, contacts, meshes, terrain, a world of moving
//! colliders and character movement, with any engine's vectors.
//!
//! ```
//! use glam::Vec3; // or another `Vector`, such as nalgebra's or `[f32; 3]`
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
//! ## One shape, or two
//!
//! | I want to | Call |
//! |---|---|
//! | Know when two moving shapes first touch | [`sweep`](fn@sweep), [`sweep_with`] |
//! | Know when they enter and leave each other | [`sweep_interval`] |
//! | Swing a sword or a door | [`rigid_sweep`] or [`ShapeSet::rigid_sweep`], with a [`RigidMotion`] |
//! | Follow a curved path | [`path_sweep`], [`sphere_sphere_accelerated_sweep`] |
//! | Shoot a ray | [`ray_cast`], [`segment_cast`], [`ray_interval`] |
//! | Know whether two shapes overlap | [`overlap`], [`contains_point`] |
//! | Push one shape out of another | [`contact`](fn@contact), [`contact_within`] |
//! | Rest one shape on another, for a physics solver | [`manifold`], [`ShapeSet::for_each_manifold`] |
//! | Find a distance or a nearest point | [`distance`], [`closest_point`], [`closest_points`], [`closest_surface_point`] |
//! | Find an axis that parts two shapes | [`separating_axis`] |
//! | Cull against a plane | [`plane_side`] |
//! | Make a barrel, or a field of view | [`Cylinder`], [`Cone`] |
//! | Wrap a model in a convex hull | [`ConvexPolyhedron::from_points`], [`ConvexPolyhedron::from_points_limited`] |
//! | Turn, scale or bound a shape | [`Convex::transformed`], [`Convex::scaled`], [`Convex::aabb`] |
//! | Find its mass and inertia | [`Convex::mass_properties`], [`MassProperties::combined`] |
//! | Find its farthest point, or draw its outline | [`Convex::support_point`], [`Convex::for_each_outline_segment`] |
//!
//! ## Many shapes
//!
//! | I want to | Call |
//! |---|---|
//! | Shoot, sweep or overlap against many | [`ShapeSet`], on a slice, a [`batch`] or anything below |
//! | Collide with a level | [`Mesh`] |
//! | Jump up through a platform | [`Mesh::one_sided`] |
//! | Deform a mesh, or know what is inside one | [`Mesh::update_triangles`], [`Mesh::contains_point`] |
//! | Collide with terrain, and dig it | [`HeightField`], [`Voxels`] |
//! | Build one object of convex parts | [`Compound`] |
//! | Search my own tile map or tree | [`FnSet`] |
//! | Check a line of sight | [`ShapeSet::ray_blocked`] |
//! | Get a shape out of a level | [`ShapeSet::deepest_contact`] |
//! | Move, hide or join sets | [`ShapeSet::placed`], [`ShapeSet::filtered`], [`ShapeSet::chain`] |
//! | Walk a character | [`slide::Mover`] |
//!
//! ## A world that moves
//!
//! | I want to | Call |
//! |---|---|
//! | Keep thousands of colliders, and move them | [`world::CollisionWorld`], [`set_poses`](world::CollisionWorld::set_poses) |
//! | Place, scale or share a geometry | [`world::Collider`] |
//! | Dig or change a collider | [`edit`](world::CollisionWorld::edit) |
//! | Ask only some layers, or ask far from the origin | [`on_layers`](world::CollisionWorld::on_layers), [`around`](world::CollisionWorld::around) |
//! | Find the pairs that are near, or touch | [`for_each_nearby_pair`](world::CollisionWorld::for_each_nearby_pair), [`for_each_overlapping_pair`](world::CollisionWorld::for_each_overlapping_pair) |
//! | Feed a physics solver | [`for_each_manifold_pair`](world::CollisionWorld::for_each_manifold_pair) |
//! | Test one pair, or pairs on my own threads | [`overlaps`](world::CollisionWorld::overlaps), [`for_each_manifold_between`](world::CollisionWorld::for_each_manifold_between) |
//! | Sweep one collider through the rest | [`sweep_collider`](world::CollisionWorld::sweep_collider) |
//! | Get the triangle or voxel that was hit, or draw a collider | [`world::Collider::part`] |
//! | Know who enters and leaves a trigger | [`world::TouchTracker`] |
//! | Have only a broad phase, for my own shapes | [`world::BoxTree`] |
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
//!   factor is 16 with a polyhedron, and 64 with a cylinder or a cone. A placed set and a world
//!   state their own.
//! - **Watertight.** No ray or sweep passes between triangles that share an edge or a corner.
//! - **Repeatable.** One release gives the same bits on every CPU, in the default floating-point
//!   mode. With flush-to-zero turned on, tiny inputs give other bits.
//! - **Total.** No query panics, hangs or allocates. Input with NaN or an infinite coordinate hits
//!   nothing, and each shape's `validate` says what is wrong with it.
//!
//! # Features
//!
//! | Feature | Effect |
//! |---|---|
//! | `std` (default) | Picks SIMD instructions at run time |
//! | `libm` | Builds without `std`, needing only `alloc` |
//! | `serde` | Stores and loads every shape, meshes, height fields, voxels, compounds, worlds, ids and trackers |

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
    #[doc = include_str!("../docs/terrain.md")]
    struct Terrain;
    #[doc = include_str!("../docs/vectors.md")]
    struct Vectors;
    #[doc = include_str!("../docs/world.md")]
    struct World;
}
