//! Queries on one shape or two. An element is one query.

use criterion::Criterion;
use glam::Vec3;

use crate::workloads::COUNT;
use crate::workloads::pairs::{self, ask};
use crate::workloads::random::RandomShape;
use crate::{Group, bench, group};

type Aabb = sweepcast::Aabb<Vec3>;
type Capsule = sweepcast::Capsule<Vec3>;
type Obb = sweepcast::Obb<Vec3>;
type Segment = sweepcast::Segment<Vec3>;
type Sphere = sweepcast::Sphere<Vec3>;
type Triangle = sweepcast::Triangle<Vec3>;

pub fn benches(criterion: &mut Criterion) {
    sweeps(&mut group(criterion, "sweep", COUNT));
    closest_points(&mut group(criterion, "closest", COUNT));
    overlaps(&mut group(criterion, "overlap", COUNT));
    contacts(&mut group(criterion, "contact", COUNT));
    rays(&mut group(criterion, "ray", COUNT));
}

fn pair_name<A: RandomShape, B: RandomShape>() -> String {
    format!("{}-{}", A::NAME, B::NAME)
}

fn sweeps(group: &mut Group) {
    fn sweep<A: RandomShape, B: RandomShape>(group: &mut Group) {
        bench(group, &pair_name::<A, B>(), pairs::swept::<A, B>, |pair| {
            ask!(sweepcast::sweep, pair)
        });
    }
    sweep::<Sphere, Sphere>(group);
    sweep::<Sphere, Capsule>(group);
    sweep::<Sphere, Aabb>(group);
    sweep::<Sphere, Triangle>(group);
    sweep::<Capsule, Capsule>(group);
    sweep::<Capsule, Obb>(group);
    sweep::<Capsule, Triangle>(group);
    sweep::<Aabb, Aabb>(group);
    sweep::<Obb, Obb>(group);
    sweep::<Obb, Triangle>(group);
}

fn closest_points(group: &mut Group) {
    fn to_point<B: RandomShape>(group: &mut Group) {
        let name = format!("point-{}", B::NAME);
        bench(group, &name, pairs::points::<B>, |(point, shape)| {
            Some(sweepcast::closest_point(*point, shape))
        });
    }
    fn between<A: RandomShape, B: RandomShape>(group: &mut Group) {
        bench(
            group,
            &pair_name::<A, B>(),
            pairs::still::<A, B>,
            |(a, b)| Some(sweepcast::closest_points(a, b)),
        );
    }
    to_point::<Segment>(group);
    to_point::<Aabb>(group);
    to_point::<Triangle>(group);
    bench(group, "segment-segment", pairs::segments, |(a, b)| {
        Some(sweepcast::segment_segment_closest(a, b))
    });
    between::<Capsule, Triangle>(group);
    between::<Obb, Obb>(group);
}

fn overlaps(group: &mut Group) {
    fn overlap<A: RandomShape, B: RandomShape>(group: &mut Group) {
        bench(
            group,
            &pair_name::<A, B>(),
            pairs::still::<A, B>,
            |(a, b)| sweepcast::overlap(a, b).then_some(()),
        );
    }
    overlap::<Sphere, Sphere>(group);
    overlap::<Sphere, Triangle>(group);
    overlap::<Aabb, Aabb>(group);
    overlap::<Aabb, Triangle>(group);
    overlap::<Obb, Obb>(group);
    overlap::<Triangle, Triangle>(group);
}

fn contacts(group: &mut Group) {
    fn contact<A: RandomShape, B: RandomShape>(group: &mut Group) {
        bench(
            group,
            &pair_name::<A, B>(),
            pairs::still::<A, B>,
            |(a, b)| sweepcast::contact(a, b),
        );
    }
    contact::<Sphere, Sphere>(group);
    contact::<Sphere, Obb>(group);
    contact::<Capsule, Capsule>(group);
    contact::<Capsule, Triangle>(group);
    contact::<Obb, Obb>(group);
}

fn rays(group: &mut Group) {
    fn ray<B: RandomShape>(group: &mut Group) {
        bench(group, B::NAME, pairs::rays::<B>, |(ray, shape)| {
            sweepcast::ray_cast(ray, shape, f32::INFINITY)
        });
    }
    ray::<Sphere>(group);
    ray::<Capsule>(group);
    ray::<Aabb>(group);
    ray::<Obb>(group);
    ray::<Triangle>(group);
}
