//! Queries on one shape or two. An element is one query.

use criterion::Criterion;
use glam::Vec3;

use crate::workloads::COUNT;
use crate::workloads::pairs;
use crate::workloads::random::Sample;
use crate::workloads::rocks::{Rock16, Rock64};
use crate::workloads::turning::turning;
use crate::{Group, bench, group};

type Aabb = sweepcast::Aabb<Vec3>;
type Capsule = sweepcast::Capsule<Vec3>;
type Cone = sweepcast::Cone<Vec3>;
type Cylinder = sweepcast::Cylinder<Vec3>;
type Obb = sweepcast::Obb<Vec3>;
type Segment = sweepcast::Segment<Vec3>;
type Sphere = sweepcast::Sphere<Vec3>;
type Triangle = sweepcast::Triangle<Vec3>;

pub fn benches(criterion: &mut Criterion) {
    sweeps(&mut group(criterion, "sweep", COUNT));
    rigid_sweeps(&mut group(criterion, "rigid_sweep", COUNT));
    closest_points(&mut group(criterion, "closest", COUNT));
    overlaps(&mut group(criterion, "overlap", COUNT));
    contacts(&mut group(criterion, "contact", COUNT));
    rays(&mut group(criterion, "ray", COUNT));
}

fn pair_name<A: Sample, B: Sample>() -> String {
    format!("{}-{}", A::name(), B::name())
}

fn sweeps(group: &mut Group) {
    fn sweep<A: Sample, B: Sample>(group: &mut Group) {
        bench(group, &pair_name::<A, B>(), pairs::swept::<A, B>, |pair| {
            pair.sweep()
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
    sweep::<Sphere, Cylinder>(group);
    sweep::<Sphere, Cone>(group);
    sweep::<Cylinder, Obb>(group);
    sweep::<Capsule, Rock16>(group);
    sweep::<Rock16, Rock16>(group);
    sweep::<Rock64, Rock64>(group);
}

fn rigid_sweeps(group: &mut Group) {
    fn sweep<A: Sample, B: Sample>(group: &mut Group) {
        bench(group, &pair_name::<A, B>(), turning::<A, B>, |pair| {
            pair.sweep()
        });
    }
    sweep::<Capsule, Capsule>(group);
    sweep::<Obb, Obb>(group);
    sweep::<Rock16, Rock16>(group);
}

fn closest_points(group: &mut Group) {
    fn to_point<B: Sample>(group: &mut Group) {
        let name = format!("point-{}", B::name());
        bench(group, &name, pairs::points::<B>, |(point, shape)| {
            Some(sweepcast::closest_point(*point, shape.shape()))
        });
    }
    fn between<A: Sample, B: Sample>(group: &mut Group) {
        bench(
            group,
            &pair_name::<A, B>(),
            pairs::still::<A, B>,
            |(a, b)| Some(sweepcast::closest_points(a.shape(), b.shape())),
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
    between::<Rock16, Rock16>(group);
}

fn overlaps(group: &mut Group) {
    fn overlap<A: Sample, B: Sample>(group: &mut Group) {
        bench(
            group,
            &pair_name::<A, B>(),
            pairs::still::<A, B>,
            |(a, b)| sweepcast::overlap(a.shape(), b.shape()).then_some(()),
        );
    }
    overlap::<Sphere, Sphere>(group);
    overlap::<Sphere, Triangle>(group);
    overlap::<Aabb, Aabb>(group);
    overlap::<Aabb, Triangle>(group);
    overlap::<Obb, Obb>(group);
    overlap::<Triangle, Triangle>(group);
    overlap::<Rock16, Rock16>(group);
}

fn contacts(group: &mut Group) {
    fn contact<A: Sample, B: Sample>(group: &mut Group) {
        bench(
            group,
            &pair_name::<A, B>(),
            pairs::still::<A, B>,
            |(a, b)| sweepcast::contact(a.shape(), b.shape()),
        );
    }
    contact::<Sphere, Sphere>(group);
    contact::<Sphere, Obb>(group);
    contact::<Capsule, Capsule>(group);
    contact::<Capsule, Triangle>(group);
    contact::<Obb, Obb>(group);
    contact::<Cylinder, Obb>(group);
    contact::<Rock16, Rock16>(group);
}

fn rays(group: &mut Group) {
    fn ray<B: Sample>(group: &mut Group) {
        bench(group, &B::name(), pairs::rays::<B>, |(ray, shape)| {
            sweepcast::ray_cast(ray, shape.shape(), f32::INFINITY)
        });
    }
    ray::<Sphere>(group);
    ray::<Capsule>(group);
    ray::<Aabb>(group);
    ray::<Obb>(group);
    ray::<Triangle>(group);
    ray::<Cylinder>(group);
    ray::<Cone>(group);
    ray::<Rock16>(group);
}
