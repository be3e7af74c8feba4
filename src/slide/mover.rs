//! The settings of a character, and the public way in.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use core::fmt;

use super::frame::move_and_slide;
use super::hits::{HitList, Hits};
use super::movement::{Ground, Movement};
use super::settings::{Settings, walkable_cosine};
use crate::math::{Vector, is_finite, to_f64};
use crate::primitives::{Convex, ShapeError, check, check_direction};
use crate::results::SweepHit;
use crate::set::{Indexed, ShapeSet};

/// How a character moves: which way is up, what it can stand on, and what it can step over.
///
/// It holds no state, so one mover serves any number of characters and threads. With settings that
/// [`validate`](Self::validate) rejects, the constructor and the builders panic in a debug build,
/// and in a release build the mover moves nothing.
#[derive(Clone, Copy, PartialEq)]
#[doc(alias = "CharacterController", alias = "KinematicCharacterController")]
pub struct Mover<V> {
    up: V,
    skin: f32,
    max_slope: f32,
    step_height: f32,
    snap_distance: f32,
    max_push: f32,
    min_tread: Option<f32>,
    /// `None` while the settings are senseless.
    settings: Option<Settings>,
}

impl<V: Vector> Mover<V> {
    /// A mover that keeps a gap of `skin` around the shape, walks slopes of up to 45°, and neither
    /// steps nor snaps.
    ///
    /// `up` may have any direction and any length but zero. A good skin is about a fortieth of the
    /// shape's radius. One below 16·ε·S, too thin for `f32` where the shape is, is raised to that.
    #[must_use]
    #[track_caller]
    pub fn new(up: V, skin: f32) -> Self {
        Self {
            up,
            skin,
            max_slope: FRAC_PI_4,
            step_height: 0.0,
            snap_distance: 0.0,
            max_push: f32::INFINITY,
            min_tread: None,
            settings: None,
        }
        .checked()
    }

    /// Sets the steepest slope that counts as ground, in radians from 0 to π/2.
    ///
    /// The shape stands still on ground, and slides down anything steeper. An upright wall is never
    /// ground.
    #[must_use]
    #[track_caller]
    #[doc(alias = "slope_limit", alias = "floor_max_angle")]
    pub fn max_slope(mut self, radians: f32) -> Self {
        self.max_slope = radians;
        self.checked()
    }

    /// Sets the height of the tallest step that the shape climbs from the ground.
    ///
    /// Even at 0, a rounded shape rolls over an edge that it meets at a walkable angle.
    #[must_use]
    #[track_caller]
    #[doc(alias = "autostep", alias = "step_offset")]
    pub fn step_height(mut self, height: f32) -> Self {
        self.step_height = height;
        self.checked()
    }

    /// Sets how far the shape is pulled down to stay on the ground, as on the way down stairs.
    ///
    /// A shape that is in the air, or whose motion points up, is not pulled.
    #[must_use]
    #[track_caller]
    #[doc(alias = "snap_to_ground", alias = "floor_snap_length")]
    pub fn snap_distance(mut self, distance: f32) -> Self {
        self.snap_distance = distance;
        self.checked()
    }

    /// Sets the longest push out of an overlap. A shape that needs a longer one stays where it is,
    /// and is [`wedged`](Movement::wedged). The default is infinite.
    ///
    /// Set it a little above the most that anything moves into the shape in a frame. Then a crusher
    /// wedges the shape, rather than putting it out at the side.
    #[must_use]
    #[track_caller]
    #[doc(alias = "max_depenetration")]
    pub fn max_push(mut self, distance: f32) -> Self {
        self.max_push = distance;
        self.checked()
    }

    /// Sets the depth of the shallowest ledge that is a step. The default is a tenth of the shape's
    /// width.
    ///
    /// The depth runs from the ledge's edge to the wall or the next riser behind it. So a wall of
    /// uneven bricks is not climbed, and a thin, low fence is.
    #[must_use]
    #[track_caller]
    #[doc(alias = "min_width", alias = "min_step_depth")]
    pub fn min_tread(mut self, depth: f32) -> Self {
        self.min_tread = Some(depth);
        self.checked()
    }

    /// Checks the settings.
    ///
    /// # Errors
    ///
    /// Names the first setting that is not finite, negative or beyond 1e12, an `up` of zero length,
    /// or a `max_slope` above a right angle. Only `max_push` may be infinite.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let up: [f32; 3] = self.up.into();
        let max_push = Some(self.max_push).filter(|&push| push != f32::INFINITY);
        let sizes = [
            ("skin", &[self.skin][..]),
            ("max_slope", &[self.max_slope]),
            ("step_height", &[self.step_height]),
            ("snap_distance", &[self.snap_distance]),
            ("max_push", max_push.as_slice()),
            ("min_tread", self.min_tread.as_slice()),
        ];
        check(&[("up", &up)], &sizes)?;
        check_direction(("up", &up))?;
        if self.max_slope > FRAC_PI_2 {
            return Err(ShapeError::AboveRightAngle { field: "max_slope" });
        }
        Ok(())
    }

    /// Moves `shape` by `motion` through `set`, as far as it can go.
    ///
    /// The shape first leaves any overlap. Then it slides along walls, follows slopes, climbs steps
    /// and snaps down. Gravity is a part of `motion`. The work is bounded, so a motion that meets
    /// very many surfaces may end short, as does one longer than 1e12.
    ///
    /// A motion that is not finite, or a shape that is not valid, moves nothing and has no ground.
    /// Exact paths may change between releases.
    #[must_use]
    #[doc(alias = "collide_and_slide", alias = "move_shape")]
    pub fn move_and_slide<A, S>(&self, shape: &A, motion: V, set: &S) -> Movement<V>
    where
        A: Convex<Vector = V>,
        S: ShapeSet<Vector = V> + ?Sized,
    {
        self.move_shape(shape, motion, set, Hits(None))
    }

    /// [`move_and_slide`](Self::move_and_slide), which also reports each surface that it hits, in
    /// order, so that a game can clip its velocity or push a crate.
    ///
    /// An overlap at the start has `started_overlapping` and a depth. For the others, `t` is the
    /// share of the motion used up by then. The ground at the end is among them; the face of a step
    /// that was climbed is not. A member may be reported more than once.
    #[must_use]
    pub fn move_and_slide_with<A, S>(
        &self,
        shape: &A,
        motion: V,
        set: &S,
        mut on_hit: impl FnMut(Indexed<SweepHit<V>>),
    ) -> Movement<V>
    where
        A: Convex<Vector = V>,
        S: ShapeSet<Vector = V> + ?Sized,
    {
        let mut hits = HitList::new();
        let movement = self.move_shape(shape, motion, set, Hits(Some(&mut hits)));
        for hit in hits.iter() {
            on_hit(hit.to_sweep_hit().map(|hit| hit.convert()));
        }
        movement
    }

    fn move_shape<A, S>(&self, shape: &A, motion: V, set: &S, hits: Hits<'_>) -> Movement<V>
    where
        A: Convex<Vector = V>,
        S: ShapeSet<Vector = V> + ?Sized,
    {
        let motion: [f32; 3] = motion.into();
        let is_sound = is_finite(motion) && shape.validate().is_ok();
        let (Some(settings), true) = (&self.settings, is_sound) else {
            return Movement::new([0.0; 3].into(), None, false);
        };
        let shape_at = |offset: [f32; 3]| shape.translated(offset.into()).shape_ref().to_buf();
        let movement = move_and_slide(&set, settings, &shape.shape_ref(), &shape_at, motion, hits);
        let ground = (movement.ground).map(
            |Ground {
                 point,
                 normal,
                 index,
                 part,
             }| { Ground::new(point.into(), normal.into(), index).with_part(part) },
        );
        Movement::new(movement.displacement.into(), ground, movement.wedged)
    }

    #[track_caller]
    fn checked(mut self) -> Self {
        let verdict = self.validate();
        if let (Err(error), true) = (&verdict, cfg!(debug_assertions)) {
            panic!("invalid mover: {error}");
        }
        self.settings = verdict.is_ok().then(|| Settings {
            up: to_f64(self.up).normalize(),
            skin: self.skin.into(),
            walkable_cosine: walkable_cosine(self.max_slope.into()),
            step_height: self.step_height.into(),
            snap_distance: self.snap_distance.into(),
            max_push: self.max_push.into(),
            min_tread: self.min_tread.map(f64::from),
        });
        self
    }
}

impl<V: fmt::Debug> fmt::Debug for Mover<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mover")
            .field("up", &self.up)
            .field("skin", &self.skin)
            .field("max_slope", &self.max_slope)
            .field("step_height", &self.step_height)
            .field("snap_distance", &self.snap_distance)
            .field("max_push", &self.max_push)
            .field("min_tread", &self.min_tread)
            .finish()
    }
}
