//! A bar chart of the ratios, as SVG.

use crate::table::{Row, Target, figure};

const WIDTH: f64 = 780.0;
const LABEL_WIDTH: f64 = 290.0;
const PLOT_WIDTH: f64 = 440.0;
const TOP: f64 = 72.0;
const ROW_HEIGHT: f64 = 18.0;

/// The ratios that get a grid line. The first and the last are the ends of the scale.
const TICKS: [f64; 10] = [0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0];

/// Where a ratio lies on the logarithmic scale.
fn x_of(ratio: f64) -> f64 {
    let [least, .., most] = TICKS;
    LABEL_WIDTH + PLOT_WIDTH * (ratio.clamp(least, most) / least).log(most / least)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{words}</text>\n")
}

fn rectangle([left, right]: [f64; 2], [top, bottom]: [f64; 2], colour: &str) -> String {
    let (x, width, height) = (left.min(right), (right - left).abs(), bottom - top);
    format!(
        "<rect x=\"{x:.1}\" y=\"{top}\" width=\"{width:.1}\" height=\"{height}\" \
         fill=\"{colour}\"/>\n"
    )
}

/// One row's name, its bar from a ratio of 1, and its figure.
fn bar(row: &Row, top: f64) -> String {
    let ratio = row.outcome.ratio();
    let (start, end, baseline) = (x_of(1.0), x_of(ratio), top + 13.0);
    let colour = if ratio >= 1.0 { "#3b82c4" } else { "#e08a2e" };
    let label = format!("{}×", figure(ratio));
    text(LABEL_WIDTH - 8.0, baseline, "end", &row.name)
        + &rectangle([start, end], [top + 3.0, top + 15.0], colour)
        + &text(end.max(start) + 6.0, baseline, "start", &label)
}

/// Charts the rows that race a peer for time, but for the long sections of every pair.
pub fn svg(rows: &[Row]) -> String {
    let mut bars = String::new();
    let mut bottom = TOP;
    let is_left_out = |row: &Row| {
        ["pair ", "order ", "separating ", " against ", " aged"]
            .iter()
            .any(|words| row.name.contains(words))
    };
    for row in rows.iter().filter(|row| !is_left_out(row)) {
        if let Target::Times(_) = row.target {
            bars += &bar(row, bottom);
            bottom += ROW_HEIGHT;
        }
    }
    let height = bottom + 12.0;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" \
         width=\"{WIDTH}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
    );
    svg += &rectangle([0.0, WIDTH], [0.0, height], "#fff");
    let title = "How many times faster than parry3d (the rows named bevy: than bevy_shape)";
    let key = "Logarithmic scale. With an orange bar, the peer wins.";
    svg += &text(WIDTH / 2.0, 20.0, "middle", title);
    svg += &text(WIDTH / 2.0, 38.0, "middle", key);
    for tick in TICKS {
        let x = x_of(tick);
        svg += &rectangle([x - 0.5, x + 0.5], [TOP, bottom], "#ddd");
        svg += &text(x, TOP - 6.0, "middle", &format!("{tick}×"));
    }
    svg + &bars + "</svg>\n"
}
