//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

pub const USAGE: &str = "\
usage: playground [level.obj] [options]

  --scale FACTOR   multiply the level's coordinates, to make them metres
  --outlines       start with outlines, contacts and sweeps shown
  --watch          let the script play, in real time
  --script FOLDER  play the scripted minute at 60 steps a second, and save screenshots
  --every SECONDS  the time between those screenshots (default 2)";

#[derive(Debug, Default, PartialEq)]
pub struct Options {
    pub level: Option<PathBuf>,
    pub scale: Option<f64>,
    pub outlines: bool,
    pub watch: bool,
    pub screenshots: Option<PathBuf>,
    pub interval: Option<f64>,
}

impl Options {
    /// `None` if help is asked for.
    pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Option<Self>, String> {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            let name = argument.to_string_lossy();
            let mut value = || {
                let value = arguments
                    .next()
                    .filter(|value| !value.as_encoded_bytes().starts_with(b"--"));
                value.ok_or(format!("{name} needs a value"))
            };
            let positive = |value: OsString| {
                let number = value.to_str().and_then(|text| text.parse::<f64>().ok());
                let number = number.filter(|number| number.is_finite() && *number > 0.0);
                number.ok_or(format!("{name} needs a positive number, not {value:?}"))
            };
            match &*name {
                "--help" | "-h" => return Ok(None),
                "--scale" => options.scale = Some(positive(value()?)?),
                "--outlines" => options.outlines = true,
                "--watch" => options.watch = true,
                "--script" => options.screenshots = Some(value()?.into()),
                "--every" => options.interval = Some(positive(value()?)?),
                _ if name.starts_with('-') || options.level.is_some() => {
                    return Err(format!("unexpected argument {name}\n{USAGE}"));
                }
                _ => options.level = Some(argument.into()),
            }
        }
        if options.scale.is_some() && options.level.is_none() {
            Err("--scale needs a level".into())
        } else if options.interval.is_some() && options.screenshots.is_none() {
            Err("--every needs --script".into())
        } else if options.watch && options.screenshots.is_some() {
            Err("--watch and --script exclude each other".into())
        } else {
            Ok(Some(options))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Option<Options>, String> {
        Options::parse(line.split_whitespace().map(OsString::from))
    }

    #[test]
    fn options_come_in_any_order() {
        let expected = Options {
            level: Some("a.obj".into()),
            scale: Some(0.01),
            screenshots: Some("out".into()),
            ..Options::default()
        };
        assert_eq!(parse("--script out a.obj --scale 1e-2"), Ok(Some(expected)));
        assert_eq!(parse("a.obj --help"), Ok(None));
    }

    #[test]
    fn an_error_names_the_argument() {
        for (line, name) in [
            ("a.obj b.obj", "b.obj"),
            ("--fly", "--fly"),
            ("--script --outlines", "--script"),
            ("a.obj --scale nan", "--scale"),
            ("--script out --every 0", "--every"),
            ("--scale 2", "--scale"),
        ] {
            assert!(
                parse(line)
                    .unwrap_err()
                    .lines()
                    .next()
                    .unwrap()
                    .contains(name)
            );
        }
    }
}
