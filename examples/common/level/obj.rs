//! Reading the faces of a Wavefront OBJ file.

use super::{Level, Point};

/// The level in a file's bytes, or the reason why there is none.
pub fn parse(bytes: &[u8]) -> Result<Level, String> {
    let text = geometry_lines(&decode(bytes));
    let mut unread = text.as_bytes();
    let options = tobj::LoadOptions::default();
    let loaded = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()));
    let (models, _materials) = loaded.map_err(|error| match error {
        // Found only once the whole file is read, so the last line is not to blame.
        tobj::LoadError::FaceVertexOutOfBounds => "a face uses a vertex that is not there".into(),
        _ => {
            let read = text[..text.len() - unread.len()].lines();
            let (index, line) = read.enumerate().last().unwrap_or_default();
            format!("line {}: {error} in `{line:.80}`", index + 1)
        }
    })?;

    let mut level = Level::default();
    for model in &models {
        add_mesh(&mut level, &model.mesh);
    }
    if level.triangles.is_empty() {
        return Err("it has no faces (`f` lines); is it a Wavefront OBJ file?".into());
    }
    Ok(level)
}

/// UTF-16 where a byte order mark says so. Otherwise only names and comments can be other than ASCII.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

/// Blanks all but positions and faces, so that a fault in a normal or a material cannot refuse a
/// level, and joins continued lines. Line numbers stay as they were.
fn geometry_lines(text: &str) -> String {
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n");
    let mut kept = String::with_capacity(text.len());
    let mut statement = String::new();
    for line in text.split(['\n', '\r']) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement.push_str(line.trim_end_matches('\\'));
        statement.push(' ');
        if !(line.ends_with('\\') && statement.trim_start().starts_with(['v', 'f'])) {
            let words = statement.split_whitespace();
            let words: Vec<&str> = match words.clone().next() {
                // A weight or a colour may follow the position.
                Some("v") => words.take(4).collect(),
                Some("f") => words.filter_map(|word| word.split('/').next()).collect(),
                _ => Vec::new(),
            };
            kept.push_str(&words.join(" "));
            statement.clear();
        }
        kept.push('\n');
    }
    kept
}

fn add_mesh(level: &mut Level, mesh: &tobj::Mesh) {
    let first = level.vertices.len() as u32;
    level.vertices.extend(mesh.positions.as_chunks::<3>().0);
    // tobj lists no arities when every face is a triangle.
    let mut arities = mesh.face_arities.iter().map(|&arity| arity as usize);
    let mut rest = mesh.indices.as_slice();
    while let Some((face, later)) = rest.split_at_checked(arities.next().unwrap_or(3)) {
        add_polygon(level, face.iter().map(|index| first + index).collect());
        rest = later;
    }
}

/// Clips ears, because tobj's own fans would cover the notches of a concave face, such as a doorway.
fn add_polygon(level: &mut Level, mut corners: Vec<u32>) {
    while corners.len() > 3 {
        let outline: Vec<Point> = corners
            .iter()
            .map(|&corner| level.vertices[corner as usize])
            .collect();
        let Some(tip) = find_ear(&outline) else { break };
        let count = corners.len();
        let ear = [tip + count - 1, tip, tip + 1].map(|i| corners[i % count]);
        level.triangles.push(ear);
        corners.remove(tip);
    }
    level.add_convex_face(&corners);
}

/// A convex corner whose triangle holds no other corner. A collapsed outline has none.
fn find_ear(outline: &[Point]) -> Option<usize> {
    let count = outline.len();
    let normal = outline.windows(2).fold([0.0; 3], |sum, edge| {
        let part = area_vector(outline[0], edge[0], edge[1]);
        [0, 1, 2].map(|axis| sum[axis] + part[axis])
    });
    let turn = |a: Point, b: Point, c: Point| -> f64 {
        let area = area_vector(a, b, c);
        (0..3).map(|axis| area[axis] * normal[axis]).sum()
    };
    (1..=count).map(|tip| tip % count).find(|&tip| {
        let ear @ [a, b, c] = [tip + count - 1, tip, tip + 1].map(|i| outline[i % count]);
        let covers = |&p: &Point| {
            !ear.contains(&p) && turn(a, b, p).min(turn(b, c, p)).min(turn(c, a, p)) >= 0.0
        };
        turn(a, b, c) > 0.0 && !outline.iter().any(covers)
    })
}

fn area_vector(a: Point, b: Point, c: Point) -> [f64; 3] {
    let [u, v] = [b, c].map(|p| [0, 1, 2].map(|axis| f64::from(p[axis]) - f64::from(a[axis])));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}
