//! Conservative advancement along a line: the state that every cast keeps.

use glam::DVec3;

use super::difference::Vertex;
use crate::kernel::witness::CoreContact;
use crate::math::normalize_or_y;

pub(super) enum Entry {
    Miss,
    /// The shapes touch or overlap when the window opens.
    Inside,
    /// The time, and the contact once A has moved until then.
    At(f64, CoreContact),
}

/// The last of the separating planes that the line has been followed to.
#[derive(Clone, Copy)]
pub(super) struct Advance {
    pub motion: DVec3,
    /// The shapes are apart before this time.
    pub t: f64,
    /// No later time is of interest.
    pub last: f64,
    /// Of the plane that is reached at `t`, and of any length; `None` at the start.
    pub normal: Option<DVec3>,
}

impl Advance {
    /// Moves on to the plane normal·x = height, if the line is more than `slack` in front of it.
    /// False if it does not get there in time.
    #[inline(always)]
    pub fn reach(&mut self, normal: DVec3, height: f64, slack: f64) -> bool {
        let rate = normal.dot(self.motion);
        if rate * self.t - height <= slack {
            return true;
        }
        (self.t, self.normal) = (height / rate, Some(normal));
        rate < 0.0 && self.t <= self.last
    }

    /// The entry at this time, with the plane's normal unless a better one is known.
    #[inline(always)]
    pub fn entry(&self, vertex: Vertex, better_normal: Option<DVec3>, radius: f64) -> Entry {
        let Some(plane) = self.normal else {
            return Entry::Inside;
        };
        let normal = better_normal.unwrap_or_else(|| normalize_or_y(plane));
        Entry::At(
            self.t,
            CoreContact {
                witness: vertex.witness(self.motion * self.t),
                normal,
                gap: radius,
            },
        )
    }
}
