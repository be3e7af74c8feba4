//! What the player or the script asks for in a frame.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// To the camera's right and ahead of it, as a share of the full speed.
    pub walk: Vec2,
    /// To the right and upwards, in radians.
    pub turn: Vec2,
    pub jump: bool,
    pub shoot: bool,
    pub dig: bool,
}
