//! Draws the game in two passes: from the sun into a shadow map, and then from the camera.

use std::collections::HashMap;

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use playground::Game;
use playground::scene::{SEA_BED, SEA_LEVEL};
use playground::things::Thing;
use sweepcast::world::{Collider, ColliderId};
use sweepcast::{Aabb, HalfSpace, Plane, Sphere, overlap};

use super::actors::Actors;
use super::models::{Model, face};
use super::paint::{Paint, Pattern, SAND};
use super::{outlines, terrain};

const TO_SUN: Vec3 = vec3(-0.6, 0.64, 0.48);
/// The fog hides all that is farther.
const VIEW_DISTANCE: f32 = 400.0;
/// The shadow map's side, in texels and in metres. `scene.frag` has the first too.
const SHADOW_TEXELS: u32 = 2048;
const SHADOW_WIDTH: f32 = 80.0;

/// A collider's model: where it stands if it is fixed, and otherwise without its pose.
struct Cached {
    model: Model,
    /// The count of edits that the model shows.
    version: usize,
    /// The collider before any of them. It shares its geometry with the world's until the first.
    untouched: Collider<Vec3>,
}

pub struct Renderer {
    scene_material: Material,
    shadow_material: Material,
    shadow_map: RenderTarget,
    models: HashMap<ColliderId, Cached>,
    actors: Actors,
}

impl Renderer {
    pub fn new() -> Result<Self, macroquad::Error> {
        let load = |fragment: &str, params: MaterialParams| {
            let vertex = include_str!("scene.vert");
            load_material(ShaderSource::Glsl { vertex, fragment }, params)
        };
        let opaque = PipelineParams {
            depth_write: true,
            depth_test: Comparison::LessOrEqual,
            ..PipelineParams::default()
        };
        let over = |alpha| {
            BlendState::new(
                Equation::Add,
                alpha,
                BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
            )
        };
        let scene = MaterialParams {
            pipeline_params: PipelineParams {
                color_blend: Some(over(BlendFactor::Value(BlendValue::SourceAlpha))),
                alpha_blend: Some(over(BlendFactor::One)),
                ..opaque
            },
            uniforms: vec![
                UniformDesc::new("ToShadowMap", UniformType::Mat4),
                UniformDesc::new("Eye", UniformType::Float3),
                UniformDesc::new("ToSun", UniformType::Float3),
                UniformDesc::new("Seconds", UniformType::Float1),
            ],
            textures: vec!["ShadowMap".into()],
        };
        let shadow = MaterialParams {
            pipeline_params: opaque,
            ..MaterialParams::default()
        };
        let with_depth = RenderTargetParams {
            sample_count: 1,
            depth: true,
        };
        let shadow_map = render_target_ex(SHADOW_TEXELS, SHADOW_TEXELS, with_depth);
        shadow_map.texture.set_filter(FilterMode::Nearest);
        Ok(Self {
            scene_material: load(include_str!("scene.frag"), scene)?,
            shadow_material: load(include_str!("shadow.frag"), shadow)?,
            shadow_map,
            models: HashMap::new(),
            actors: Actors::new(),
        })
    }

    /// For a new game, whose ids start again.
    pub fn forget_models(&mut self) {
        self.models.clear();
    }

    /// Changes nothing of the game but its timings.
    pub fn draw(&mut self, game: &mut Game, shows_outlines: bool) {
        let mut timings = std::mem::take(&mut game.timings);
        let moving = timings.measure("models", || {
            self.update_models(game);
            self.moving_things(game)
        });
        let lines = timings.measure("outlines", || shows_outlines.then(|| outlines::model(game)));
        timings.measure("drawing", || {
            let to_shadow_map = self.draw_shadows(game, &moving);
            self.draw_scene(game, &moving, lines.as_ref(), to_shadow_map);
        });
        game.timings = timings;
    }

    fn update_models(&mut self, game: &Game) {
        for (id, collider, &thing) in game.scene.world.iter() {
            let version = match thing {
                Thing::Ground => game.weapons.craters,
                Thing::Hill => game.weapons.voxels_dug,
                _ => 0,
            };
            let is_current = self
                .models
                .get(&id)
                .is_some_and(|cached| cached.version == version);
            let Some(paint) = Paint::of(thing).filter(|_| !is_current) else {
                continue;
            };
            let untouched =
                (self.models.remove(&id)).map_or_else(|| collider.clone(), |old| old.untouched);
            let model =
                if let Some((field, old)) = collider.height_field().zip(untouched.height_field()) {
                    terrain::ground(field, old)
                } else if let Some((voxels, old)) = collider.voxels().zip(untouched.voxels()) {
                    terrain::hill(voxels, old, collider.translation())
                } else if collider.is_fixed() {
                    Model::of_collider(collider, paint)
                } else {
                    Model::of_collider(
                        &collider.clone().with_pose(Quat::IDENTITY, Vec3::ZERO),
                        paint,
                    )
                };
            self.models.insert(
                id,
                Cached {
                    model,
                    version,
                    untouched,
                },
            );
        }
    }

    fn moving_things(&self, game: &Game) -> Model {
        let mut moving = Model::default();
        for (id, collider, _) in game.scene.world.iter() {
            if let Some(cached) = self.models.get(&id).filter(|_| !collider.is_fixed()) {
                let rotation = Quat::from_array(collider.rotation());
                let pose = Affine3A::from_rotation_translation(rotation, collider.translation());
                moving.add_posed(&cached.model, pose);
            }
        }
        self.actors.add_to(&mut moving, game);
        moving
    }

    fn draw_solids(&self, game: &Game, moving: &Model, is_seen: impl Fn(&Aabb<Vec3>) -> bool) {
        let fixed = game
            .scene
            .world
            .iter()
            .filter(|(_, collider, _)| collider.is_fixed());
        let fixed = fixed.filter_map(|(id, ..)| Some(&self.models.get(&id)?.model));
        for piece in fixed.chain([moving]).flat_map(|model| &model.pieces) {
            if is_seen(&piece.bounds) {
                draw_mesh(&piece.mesh);
            }
        }
    }

    /// Returns the matrix from the world to the shadow map.
    fn draw_shadows(&self, game: &Game, moving: &Model) -> Mat4 {
        // The map moves in whole texels, or the shadows' edges would crawl.
        let axes = Mat4::look_to_rh(Vec3::ZERO, -TO_SUN, Vec3::Y);
        let texel = SHADOW_WIDTH / SHADOW_TEXELS as f32;
        let ahead = game.player.feet + game.camera.heading() * Vec3::NEG_Z * 0.3 * SHADOW_WIDTH;
        let snapped = (axes.transform_point3(ahead) / texel).round() * texel;
        let center = axes.transpose().transform_point3(snapped);
        let sun = Camera3D {
            position: center + TO_SUN * SHADOW_WIDTH,
            target: center,
            up: Vec3::Y,
            fovy: SHADOW_WIDTH,
            projection: Projection::Orthographics,
            render_target: Some(self.shadow_map.clone()),
            z_far: 2.0 * SHADOW_WIDTH,
            ..Camera3D::default()
        };
        set_camera(&sun);
        clear_background(WHITE);
        gl_use_material(&self.shadow_material);
        self.draw_solids(game, moving, |bounds| {
            overlap(bounds, &Sphere::new(center, SHADOW_WIDTH))
        });
        sun.matrix()
    }

    fn draw_scene(&self, game: &Game, moving: &Model, lines: Option<&Model>, to_shadow_map: Mat4) {
        let (eye, direction) = (game.camera.eye(), game.camera.direction());
        set_camera(&Camera3D {
            position: eye,
            target: eye + direction,
            up: Vec3::Y,
            fovy: 57_f32.to_radians(),
            z_near: 0.1,
            z_far: 2.0 * VIEW_DISTANCE,
            ..Camera3D::default()
        });
        clear_background(WHITE);
        let material = &self.scene_material;
        gl_use_material(material);
        material.set_texture("ShadowMap", self.shadow_map.texture.clone());
        material.set_uniform("ToShadowMap", to_shadow_map);
        material.set_uniform("Eye", eye);
        material.set_uniform("ToSun", TO_SUN);
        material.set_uniform("Seconds", game.time as f32);

        let ahead = HalfSpace::new(Plane::new(-direction, -direction.dot(eye)));
        let near = Sphere::new(eye, VIEW_DISTANCE);
        self.draw_solids(game, moving, |bounds| {
            overlap(bounds, &ahead) && overlap(bounds, &near)
        });
        for model in lines.into_iter().chain([&surroundings(eye)]) {
            model.pieces.iter().for_each(|piece| draw_mesh(&piece.mesh));
        }
        gl_use_default_material();
        set_default_camera();
    }
}

/// The sea's bed, the sky, and last the water, through which the rest is seen.
fn surroundings(eye: Vec3) -> Model {
    let sheet = |y: f32, paint: Paint| {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        face(
            &corners.map(|(x, z)| (eye + vec3(x, 0.0, z) * VIEW_DISTANCE).with_y(y)),
            paint,
        )
    };
    let sky = Aabb::from_center_half_extents(eye, Vec3::splat(1.05 * VIEW_DISTANCE));
    let mut model = Model::of_shapes([(sky.into(), Paint::new(Vec3::ONE, Pattern::Sky))]);
    model.add_polygon(&sheet(SEA_BED - 0.05, Paint::plain(SAND)));
    model.add_polygon(&sheet(
        SEA_LEVEL,
        Paint::new(vec3(0.12, 0.52, 0.72), Pattern::Water),
    ));
    model
}
