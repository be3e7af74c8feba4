//! What any generic query answers.

use glam::Vec3;
use sweepcast::{ClosestPoints, Contact, Interval, RayHit, Side, SweepHit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Point(Vec3),
    Flag(bool),
    Distance(f32),
    Points(ClosestPoints<Vec3>),
    Axis(Option<Vec3>),
    Side(Side),
    Contact(Option<Contact<Vec3>>),
    Ray(Option<RayHit<Vec3>>),
    Sweep(Option<SweepHit<Vec3>>),
    Interval(Option<Interval>),
}

impl Answer {
    /// Whether the shapes were said to meet.
    pub fn is_hit(&self) -> bool {
        match *self {
            Self::Point(_) => true,
            Self::Flag(flag) => flag,
            Self::Distance(distance) => distance == 0.0,
            Self::Points(points) => points.distance == 0.0,
            Self::Axis(axis) => axis.is_none(),
            Self::Side(side) => side == Side::Straddling,
            Self::Contact(contact) => contact.is_some(),
            Self::Ray(hit) => hit.is_some(),
            Self::Sweep(hit) => hit.is_some(),
            Self::Interval(interval) => interval.is_some(),
        }
    }

    /// Visits every number of the answer, with what it measures.
    pub fn visit(&mut self, visit: &mut dyn FnMut(Measure, &mut f32)) {
        use Measure::{Direction, Length, Time};
        let mut each = |measure: Measure, numbers: &mut [f32]| {
            numbers.iter_mut().for_each(|number| visit(measure, number));
        };
        let one = std::slice::from_mut;
        match self {
            Self::Point(point) => each(Length, point.as_mut()),
            Self::Distance(distance) => each(Length, one(distance)),
            Self::Points(points) => {
                each(Length, points.point_a.as_mut());
                each(Length, points.point_b.as_mut());
                each(Length, one(&mut points.distance));
            }
            Self::Axis(Some(axis)) => each(Direction, axis.as_mut()),
            Self::Contact(Some(contact)) => {
                each(Length, contact.point_a.as_mut());
                each(Length, contact.point_b.as_mut());
                each(Direction, contact.normal.as_mut());
                each(Length, one(&mut contact.depth));
            }
            Self::Ray(Some(hit)) => {
                each(Time, one(&mut hit.t));
                each(Length, hit.point.as_mut());
                each(Direction, hit.normal.as_mut());
            }
            Self::Sweep(Some(hit)) => {
                each(Time, one(&mut hit.t));
                each(Length, hit.point.as_mut());
                each(Direction, hit.normal.as_mut());
                each(Length, one(&mut hit.depth));
            }
            Self::Interval(Some(interval)) => {
                each(Time, one(&mut interval.enter));
                each(Measure::Exit, one(&mut interval.exit));
            }
            _ => {}
        }
    }

    /// Equal, the signs of zeros included.
    pub fn has_the_bits_of(&self, other: &Self) -> bool {
        let bits = |mut answer: Self| {
            let mut bits = Vec::new();
            answer.visit(&mut |_, number| bits.push(number.to_bits()));
            bits
        };
        self == other && bits(*self) == bits(*other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// A coordinate, a distance or a depth.
    Length,
    Direction,
    Time,
    /// The one time that may be infinite.
    Exit,
}
