//! Runs the plugin in a real `App`.

mod character;
mod colliders;
mod manual;
mod meshes;
mod support;
mod touches;
