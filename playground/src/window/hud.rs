//! The text on the screen: the goals, the controls, and the time of each part of the frame.

use macroquad::prelude::*;
use playground::Game;

use super::controls::HELP;

/// The built-in font is sharp at this size.
const FONT_SIZE: f32 = 16.0;
const LINE: f32 = 17.0;
const MARGIN: f32 = 12.0;
const WIDTH: f32 = 205.0;

const PANEL: Color = Color::new(0.05, 0.09, 0.16, 0.7);
const TITLE: Color = Color::new(1.0, 0.82, 0.35, 1.0);
const DONE: Color = Color::new(0.55, 0.95, 0.55, 1.0);

struct Row {
    left: String,
    right: String,
    color: Color,
}

fn row(left: impl Into<String>, right: impl Into<String>, color: Color) -> Row {
    Row {
        left: left.into(),
        right: right.into(),
        color,
    }
}

pub fn draw(game: &Game, asks_for_a_click: bool) {
    let goals = game.goals.list.iter().map(|&(goal, is_met)| match is_met {
        true => row(goal.description(), "[x]", DONE),
        false => row(goal.description(), "[ ]", WHITE),
    });
    panel(vec2(0.0, 0.0), "TO DO", goals.collect());

    let times = game.timings.parts.iter();
    let times = times.map(|part| {
        row(
            part.name,
            format!("{:.3} ms", part.mean_seconds * 1e3),
            WHITE,
        )
    });
    panel(vec2(1.0, 0.0), "TIME IN A FRAME", times.collect());

    let controls = HELP.map(|(keys, action)| row(keys, action, WHITE));
    panel(vec2(0.0, 1.0), "CONTROLS", controls.into());
    if asks_for_a_click {
        panel(vec2(0.5, 1.0), "Click to look with the mouse", Vec::new());
    }

    let (x, y) = (0.5 * screen_width(), 0.5 * screen_height());
    draw_circle_lines(x, y, 5.0, 3.5, PANEL);
    draw_circle_lines(x, y, 6.0, 1.5, WHITE);
}

/// `anchor` runs from the top left of the screen, at 0, to the bottom right, at 1.
fn panel(anchor: Vec2, title: &str, rows: Vec<Row>) {
    let size = vec2(WIDTH + 16.0, LINE * (rows.len() + 1) as f32 + 12.0);
    let room = vec2(screen_width(), screen_height()) - size - 2.0 * MARGIN;
    let corner = (anchor * room + MARGIN).round();
    draw_rectangle(corner.x, corner.y, size.x, size.y, PANEL);
    for (number, row) in (1_u8..).zip([row(title, "", TITLE)].iter().chain(&rows)) {
        let (x, y) = (corner.x + 8.0, corner.y + 2.0 + LINE * f32::from(number));
        let right_width = measure_text(&row.right, None, FONT_SIZE as u16, 1.0).width;
        draw_text(&row.left, x, y, FONT_SIZE, row.color);
        draw_text(&row.right, x + WIDTH - right_width, y, FONT_SIZE, row.color);
    }
}
