//! Sets allocate nothing in queries, and a mesh knows what it has allocated.

use std::hint::black_box;

use sweepcast::batch::{Aabbs, Capsules, MovingSpheres, Spheres, Triangles};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Compound, FnSet, Mesh, Ray, RigidMotion, ShapeSet, Sphere,
    SweepOptions,
};

use crate::assert_no_allocation;
use crate::level::Level;

type P = [f32; 3];

const DOWN: P = [0.1, -40.0, 0.2];

fn build(level: &Level) -> Mesh<P> {
    Mesh::new(&level.vertices, &level.triangles).unwrap()
}

/// Runs every query, and counts the hits.
pub fn count_hits(set: &impl ShapeSet<Vector = P>, shape: &AnyConvex<P>, origin: P) -> usize {
    let ray = Ray {
        origin,
        direction: DOWN,
    };
    let tumble = RigidMotion::new(DOWN, [1.0, 2.0, 3.0], origin);
    let mut hits = usize::from(set.ray_cast(&ray, 1.0).is_some())
        + usize::from(set.ray_blocked(&ray, 0.1, 1.0))
        + usize::from(set.sweep(shape, DOWN).is_some())
        + usize::from(set.rigid_sweep(shape, tumble, 0.001).is_some())
        + usize::from(set.closest_point(origin).is_some())
        + usize::from(set.deepest_contact(shape).is_some())
        + usize::from(set.any_overlap(shape));
    set.for_each_overlap(shape, |_| hits += 1);
    set.for_each_ray_hit(&ray, 1.0, |_| hits += 1);
    set.for_each_sweep_hit(shape, DOWN, SweepOptions::new(), |_| hits += 1);
    set.for_each_contact_within(shape, 0.5, |_| hits += 1);
    set.for_each_manifold(shape, 0.5, |_| hits += 1);
    hits
}

#[test]
fn set_queries_do_not_allocate() {
    let mesh = build(&Level::terrain(500, 1));
    let triangles: Triangles<P> = (0..mesh.len()).map(|index| mesh.triangle(index)).collect();
    let spheres: Spheres<P> = triangles.iter().map(|t| t.bounding_sphere()).collect();
    let boxes: Aabbs<P> = triangles.iter().map(|t| t.aabb()).collect();
    let capsules: Capsules<P> = triangles
        .iter()
        .map(|t| Capsule::new(t.a, t.b, 0.1))
        .collect();
    let moving: MovingSpheres<P> = spheres.iter().map(|sphere| (sphere, [0.5; 3])).collect();
    let list: Vec<Sphere<P>> = spheres.iter().collect();
    let compound = Compound::new(capsules.iter()).unwrap();
    let found = FnSet::new(list.len(), mesh.aabb().unwrap(), 5.0, |_, visit| {
        (list.iter().enumerate()).for_each(|(index, sphere)| visit(index, sphere));
    });
    assert_no_allocation(|| {
        let world = (mesh.one_sided().placed([0.0, 0.6, 0.0, 0.8], [1.0; 3]))
            .chain(
                triangles
                    .chain(&spheres)
                    .chain(&boxes)
                    .chain(&capsules)
                    .chain(&compound)
                    .chain(&found)
                    .chain(&list),
            )
            .filtered(|index| index % 7 != 0);
        for height in [20.0, 0.0, 1e30, f32::NAN] {
            let (a, b) = ([0.0, height, 0.0], [1.0, height + 1.0, 1.0]);
            let sphere = Sphere {
                center: a,
                radius: 0.5,
            };
            let capsule = Capsule { a, b, radius: 0.5 };
            for shape in [
                sphere.into(),
                capsule.into(),
                Aabb { min: a, max: b }.into(),
            ] {
                let hits = black_box(count_hits(&world, &shape, a));
                assert!(hits > 0 || height != 20.0);
            }
            assert!(moving.sweep(&sphere, DOWN).is_some() || height != 20.0);
        }
    });
}

#[test]
fn heap_bytes_is_exact_and_at_most_60_a_triangle() {
    let terrains = [0, 1, 9, 100, 30_000].map(|count| Level::terrain(count, 1));
    let files = Level::files_from_environment()
        .into_iter()
        .map(|file| Level::load(file).unwrap());
    for level in terrains
        .into_iter()
        .chain([Level::generate(1)])
        .chain(files)
    {
        let mut mesh = Mesh::default();
        let kept = allocation_counter::measure(|| mesh = build(&level)).bytes_current;
        assert_eq!(mesh.heap_bytes() as i64, kept);
        assert!(mesh.len() < 100 || mesh.heap_bytes() <= 60 * mesh.len());
    }
}
