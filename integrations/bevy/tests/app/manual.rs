//! What the manual quotes is what this package holds and prints.

use std::fs;
use std::process::Command;

const PAGE: &str = include_str!("../../../../docs/bevy.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Whole lines, without their indentation.
fn flush_left(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim_start).collect();
    format!("\n{}\n", lines.join("\n"))
}

#[test]
fn each_quote_stands_in_the_source() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    let sources: Vec<String> = files
        .map(|file| flush_left(&fs::read_to_string(file.unwrap().path()).unwrap()))
        .collect();
    let quotes = blocks("rust");
    assert!(!quotes.is_empty());
    assert_eq!(quotes.len(), PAGE.matches("```rust").count());
    for quote in quotes {
        let lines = flush_left(quote);
        let is_found = sources.iter().any(|source| source.contains(&lines));
        assert!(is_found, "docs/bevy.md quotes what is not in src:\n{quote}");
    }
}

#[test]
fn the_scripted_run_prints_what_was_worked_out_and_what_the_manual_shows() {
    // The player's radius is 0.4, its skin 0.01, and its step 1/32. The coin is first within reach at
    // x = 2 - 0.25 - 0.4 = 1.35, in step 44, and is gone in the next. The wall is at x = 8.
    let expected = "\
The player stands on the floor.
At x = 1.375 the player touches the coin.
At x = 1.406 the player no longer touches the despawned entity.
The player stands on the terrace.
The player has stopped at x = 7.590, y = 0.260.
The wall is 0.410 ahead.
";
    let program = env!("CARGO_BIN_EXE_sweepcast-bevy");
    let run = Command::new(program).output().unwrap();
    assert!(run.status.success(), "{run:?}");
    assert_eq!(String::from_utf8_lossy(&run.stdout), expected);
    assert_eq!(flush_left(&blocks("text").concat()), flush_left(expected));
}
