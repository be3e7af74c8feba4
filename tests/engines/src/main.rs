//! A game's first calls, with each engine's own vectors and quaternions. A wrong answer panics.

use std::f32::consts::FRAC_PI_2;

use sweepcast::{Mesh, Obb, Ray, ShapeSet, Sphere, Vector, ray_cast, sphere_sphere_sweep};

#[track_caller]
fn assert_near<const N: usize>(actual: impl Into<[f32; N]>, expected: [f32; N]) {
    let actual = actual.into();
    let near = |(a, b): (&f32, f32)| (a - b).abs() < 1e-5;
    assert!(
        actual.iter().zip(expected).all(near),
        "{actual:?} is not {expected:?}"
    );
}

/// `quarter_turn` is about the z axis.
fn check<V: Vector>(name: &str, quarter_turn: impl Into<[f32; 4]>) {
    let vector = |x: f32, y: f32, z: f32| V::from([x, y, z]);
    let origin = vector(0.0, 0.0, 0.0);

    // A gap of 8 closes at 16 a frame.
    let a = Sphere::new(origin, 1.0);
    let b = Sphere::new(vector(10.0, 0.0, 0.0), 1.0);
    let hit = sphere_sphere_sweep(&a, vector(12.0, 0.0, 0.0), &b, vector(-4.0, 0.0, 0.0))
        .expect("the spheres meet");
    assert_near([hit.t], [0.5]);
    assert_near(hit.point, [7.0, 0.0, 0.0]);
    assert_near(hit.normal, [-1.0, 0.0, 0.0]);

    // The turn stands the box's long side upright.
    let down = Ray::new(vector(0.0, 5.0, 0.0), vector(0.0, -1.0, 0.0));
    let post = Obb::new(origin, vector(3.0, 1.0, 1.0), quarter_turn);
    let hit = ray_cast(&down, &post, f32::INFINITY).expect("the ray meets the post");
    assert_near(hit.point, [0.0, 3.0, 0.0]);

    let corners = [[-9.0, -3.0, -9.0], [0.0, -3.0, 9.0], [9.0, -3.0, -9.0]].map(V::from);
    let floor = Mesh::new(&corners, &[[0, 1, 2]]).expect("one triangle is a mesh");
    let landing = floor.sweep(&a, vector(0.0, -8.0, 0.0)).expect("it lands");
    assert_near([landing.hit.t], [0.25]);
    assert_near(landing.hit.normal, [0.0, 1.0, 0.0]);

    println!("ok  {name}");
}

macro_rules! check_glam {
    ($glam:ident, $version:literal) => {
        let turn = $glam::Quat::from_rotation_z(FRAC_PI_2);
        check::<$glam::Vec3>(concat!("glam ", $version, " Vec3"), turn);
        check::<$glam::Vec3A>(concat!("glam ", $version, " Vec3A"), turn);
    };
}

fn main() {
    check_glam!(glam_027, "0.27");
    check_glam!(glam_033, "0.33");
    check_glam!(glam_034, "0.34");
    let turn = nalgebra::UnitQuaternion::from_euler_angles(0.0, 0.0, FRAC_PI_2).coords;
    check::<nalgebra::Vector3<f32>>("nalgebra Vector3", turn);
    check::<nalgebra::Point3<f32>>("nalgebra Point3", turn);
    check::<[f32; 3]>("[f32; 3]", [0.0, 0.0, 1.0, 1.0]);
}
