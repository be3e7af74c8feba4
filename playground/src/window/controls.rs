//! The keys and the mouse.

use macroquad::prelude::*;
use playground::Input;

pub const HELP: [(&str, &str); 9] = [
    ("W A S D", "walk"),
    ("Mouse, arrows", "look"),
    ("Space", "jump"),
    ("Left click, F", "shoot"),
    ("Right click, E", "dig"),
    ("Tab", "outlines"),
    ("R", "restart"),
    ("Esc", "free mouse"),
    ("Q", "quit"),
];

/// In radians a pixel, and radians a second.
const MOUSE_TURN: f32 = 0.003;
const KEY_TURN: f32 = 2.0;

#[derive(Default)]
pub struct Controls {
    /// A click takes the mouse, and Escape gives it back.
    pub has_mouse: bool,
    last_position: Vec2,
}

impl Controls {
    pub fn read(&mut self, seconds: f32) -> Input {
        use KeyCode::{A, D, Down, E, Escape, F, Left, Right, S, Space, Up, W};
        let position = Vec2::from(mouse_position());
        let moved = position - std::mem::replace(&mut self.last_position, position);
        // A tap can begin and end within one slow frame.
        let is_held = |key: KeyCode| is_key_down(key) || is_key_pressed(key);
        let is_clicked = |button: MouseButton| {
            self.has_mouse && (is_mouse_button_down(button) || is_mouse_button_pressed(button))
        };
        let axis = |less, more| f32::from(is_held(more)) - f32::from(is_held(less));
        let mouse_turn = if self.has_mouse { MOUSE_TURN } else { 0.0 };
        let input = Input {
            walk: vec2(axis(A, D), axis(S, W)),
            turn: vec2(axis(Left, Right), axis(Down, Up)) * KEY_TURN * seconds
                + vec2(moved.x, -moved.y) * mouse_turn,
            jump: is_held(Space),
            shoot: is_held(F) || is_clicked(MouseButton::Left),
            dig: is_held(E) || is_clicked(MouseButton::Right),
        };

        let wants_mouse = (self.has_mouse || is_mouse_button_released(MouseButton::Left))
            && !is_key_pressed(Escape);
        if wants_mouse != self.has_mouse {
            self.has_mouse = wants_mouse;
            set_cursor_grab(wants_mouse);
            show_mouse(!wants_mouse);
        }
        input
    }
}
