//! A batch answers as a loop over its members would.

use glam::Vec3;
use sweepcast::batch::{Aabbs, Capsules, Spheres, Triangles};
use sweepcast::{Aabb, Capsule, Ray, ShapeSet, Sphere, Triangle};

use super::answers::assert_equals_loop;
use super::scenes::{Member, for_hard_cases, inquiry};
use crate::support::random::Random;

fn check_lengths<T: Member, B: ShapeSet<Vector = Vec3> + FromIterator<T>>() {
    let mut random = Random::new(1);
    let mut hits = 0;
    for len in (0..=33).chain([1000]) {
        let members: Vec<T> = (0..len).map(|_| T::scattered(&mut random)).collect();
        let batch: B = members.iter().copied().collect();
        for _ in 0..40 {
            hits += usize::from(assert_equals_loop(&batch, &members, &inquiry(&mut random)));
        }
    }
    assert!((500..1350).contains(&hits), "{hits} of 1400 sweeps hit");
}

fn check_hard_cases<T: Member, B: ShapeSet<Vector = Vec3> + FromIterator<T>>() {
    for_hard_cases::<T>(60, |members, inquiry| {
        assert_equals_loop(&members.iter().copied().collect::<B>(), members, inquiry);
    });
}

macro_rules! batch_tests {
    ($module:ident, $batch:ident, $shape:ident) => {
        mod $module {
            use super::*;

            #[test]
            fn equals_the_loop_at_every_length() {
                check_lengths::<$shape<Vec3>, $batch<Vec3>>();
            }

            #[test]
            fn equals_the_loop_on_hard_cases() {
                check_hard_cases::<$shape<Vec3>, $batch<Vec3>>();
            }

            #[test]
            fn follows_a_vec_through_edits() {
                let mut random = Random::new(2);
                let (mut batch, mut members) = ($batch::with_capacity(5), Vec::new());
                for step in 0..1500 {
                    let shape = $shape::scattered(&mut random);
                    let index = random.whole(0, members.len() as i32) as usize;
                    if step % 500 == 499 {
                        batch.clear();
                        members.clear();
                    } else if step % 100 == 50 {
                        batch.reserve(step);
                    } else if index == members.len() || random.chance(0.3) {
                        batch.push(shape);
                        members.push(shape);
                    } else if random.chance(0.5) {
                        batch.set(index, shape);
                        members[index] = shape;
                    } else {
                        assert_eq!(batch.swap_remove(index), members.swap_remove(index));
                    }
                    assert_eq!(batch.get(index), members.get(index).copied());
                    assert!(batch.iter().eq(members.iter().copied()));
                    assert_equals_loop(&batch, &members, &inquiry(&mut random));
                }
            }
        }
    };
}

batch_tests!(spheres, Spheres, Sphere);
batch_tests!(aabbs, Aabbs, Aabb);
batch_tests!(capsules, Capsules, Capsule);
batch_tests!(triangles, Triangles, Triangle);

#[test]
fn the_lowest_index_wins_a_tie() {
    let far = Sphere::new(Vec3::X * 9.0, 1.0);
    let mut batch: Spheres<Vec3> = std::iter::repeat_n(far, 11).collect();
    batch.extend([Sphere::new(Vec3::X * 5.0, 1.0); 20]);
    let first = batch.ray_cast(&Ray::new(Vec3::ZERO, Vec3::X), 4.0).unwrap();
    assert_eq!((first.index, first.hit.t), (11, 4.0));
    let nearest = batch.closest_point(Vec3::X * 7.0).unwrap();
    assert_eq!((nearest.index, nearest.hit), (0, Vec3::X * 8.0));
}

#[test]
#[should_panic(expected = "index 3 is out of range for a batch of 3")]
fn an_unused_lane_cannot_be_set() {
    let ball = Sphere::new(Vec3::ZERO, 1.0);
    Spheres::from_iter([ball; 3]).set(3, ball);
}
