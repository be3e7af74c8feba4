//! Triangles for the graphics card, made from the library's shapes.

use std::f32::consts::{PI, TAU};

use macroquad::models::{Mesh, Vertex};
use macroquad::prelude::{Affine3A, Color, Vec2, Vec3, vec2, vec3};
use sweepcast::world::Collider;
use sweepcast::{Aabb, AnyConvex, ConvexPolyhedron, closest_surface_point};

use super::paint::{Paint, Pattern};

/// In one mesh, which macroquad must be able to draw in one call.
pub const MOST_INDICES: usize = 6_000;

pub struct Piece {
    pub mesh: Mesh,
    pub bounds: Aabb<Vec3>,
}

#[derive(Default)]
pub struct Model {
    pub pieces: Vec<Piece>,
}

pub fn vertex(position: Vec3, normal: Vec3, uv: Vec2, paint: Paint) -> Vertex {
    Vertex {
        normal: normal.extend(f32::from(paint.pattern as u8)),
        ..Vertex::new2(position, uv, Color::from_vec(paint.color.extend(1.0)))
    }
}

impl Model {
    pub fn of_collider(collider: &Collider<Vec3>, paint: Paint) -> Self {
        let mut model = Self::default();
        for part in (0..collider.parts_len()).filter_map(|part| collider.part(part)) {
            model.add_shape(&part, paint);
        }
        model
    }

    pub fn of_shapes(shapes: impl IntoIterator<Item = (AnyConvex<Vec3>, Paint)>) -> Self {
        let mut model = Self::default();
        for (shape, paint) in shapes {
            model.add_shape(&shape, paint);
        }
        model
    }

    /// `indices` count from the first of these vertices, and are at least as many.
    pub fn add(&mut self, vertices: &[Vertex], indices: impl ExactSizeIterator<Item = usize>) {
        let Some(bounds) = Aabb::from_points(vertices.iter().map(|vertex| vertex.position)) else {
            return;
        };
        let is_full = |last: &Piece| last.mesh.indices.len() + indices.len() > MOST_INDICES;
        if self.pieces.last().is_none_or(is_full) {
            let mesh = Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: None,
            };
            self.pieces.push(Piece { mesh, bounds });
        }
        let Some(piece) = self.pieces.last_mut() else {
            return;
        };
        let first = piece.mesh.vertices.len();
        piece
            .mesh
            .indices
            .extend(indices.map(|index| (first + index) as u16));
        piece.mesh.vertices.extend(vertices);
        piece.bounds = piece.bounds.merge(&bounds);
    }

    /// A convex polygon that is counter-clockwise from the front.
    pub fn add_polygon(&mut self, corners: &[Vertex]) {
        let fan = |index: usize| [0, index / 3 + 1, index / 3 + 2][index % 3];
        self.add(corners, (0..3 * (corners.len() - 2)).map(fan));
    }

    /// Adds a copy of another model, turned, evenly scaled and moved.
    pub fn add_posed(&mut self, model: &Self, pose: Affine3A) {
        let posed = |vertex: &Vertex| Vertex {
            position: pose.transform_point3(vertex.position),
            normal: (pose.transform_vector3(vertex.normal.truncate())).extend(vertex.normal.w),
            ..*vertex
        };
        for Piece { mesh, .. } in &model.pieces {
            let vertices: Vec<Vertex> = mesh.vertices.iter().map(posed).collect();
            self.add(&vertices, mesh.indices.iter().map(|&index| index.into()));
        }
    }

    /// Any convex shape is drawn as the hull of some of its points.
    fn add_shape(&mut self, shape: &AnyConvex<Vec3>, paint: Paint) {
        let points: Vec<Vec3> = match shape {
            AnyConvex::Triangle(triangle) => {
                return self.add_polygon(&face(&triangle.vertices(), paint));
            }
            AnyConvex::Polyhedron(hull) => hull.vertices().collect(),
            _ => directions().map(|way| shape.support_point(way)).collect(),
        };
        let hull = ConvexPolyhedron::from_points(&points).expect("the shape is finite");
        let points: Vec<Vec3> = hull.vertices().collect();
        for indices in hull.faces() {
            let corners: Vec<Vec3> = indices
                .iter()
                .map(|&index| points[index as usize])
                .collect();
            let mut corners = face(&corners, paint);
            if matches!(shape, AnyConvex::Sphere(_) | AnyConvex::Capsule(_)) {
                for corner in &mut corners {
                    let normal = closest_surface_point(corner.position, shape).normal;
                    corner.normal = normal.extend(corner.normal.w);
                }
            }
            self.add_polygon(&corners);
        }
    }
}

/// Eight rings of sixteen.
fn directions() -> impl Iterator<Item = Vec3> {
    (0..128_u8).map(|number| {
        let around = Vec2::from_angle(TAU * (f32::from(number % 16) + 0.5) / 16.0);
        let ring = Vec2::from_angle(PI * (f32::from(number / 16) + 0.5) / 8.0);
        vec3(around.x * ring.y, ring.x, around.y * ring.y)
    })
}

/// A flat face, with texture coordinates in metres that run level and uphill.
pub fn face(corners: &[Vec3], paint: Paint) -> Vec<Vertex> {
    let areas = corners
        .windows(2)
        .map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0]));
    let normal = areas.sum::<Vec3>().normalize_or(Vec3::Y);
    // Tiles are projected along the nearest axis, so that they join across a mesh's triangles.
    let front = match paint.pattern {
        Pattern::Tiles if normal.y.abs() > 0.6 => Vec3::Y,
        Pattern::Tiles if normal.x.abs() > normal.z.abs() + 0.01 => Vec3::X,
        Pattern::Tiles => Vec3::Z,
        _ => normal,
    };
    let level = if front.y.abs() > 0.99 {
        Vec3::X
    } else {
        Vec3::Y.cross(front).normalize()
    };
    let uv = |corner: Vec3| vec2(corner.dot(level), corner.dot(front.cross(level)));
    (corners
        .iter()
        .map(|&corner| vertex(corner, normal, uv(corner), paint)))
    .collect()
}
