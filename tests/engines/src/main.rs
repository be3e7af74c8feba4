//! A game's first calls, with each engine's own vectors and quaternions. A wrong answer panics.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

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

/// Where a ray down the y axis meets a box that is 3 by 2 by 1 in half extents, once that is turned.
fn top_of_box(rotation: impl Into<[f32; 4]>) -> [f32; 3] {
    let down = Ray::new([0.0, 5.0, 0.0], [0.0, -1.0, 0.0]);
    let turned = Obb::new([0.0; 3], [3.0, 2.0, 1.0], rotation);
    ray_cast(&down, &turned, 9.0).expect("it hits").point
}

/// `quarter_turn` is about the z axis, and takes +x to +y.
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

    let quarter_turn = quarter_turn.into();
    let on_x = Sphere::new(vector(1.0, 0.0, 0.0), 1.0);
    assert_near(
        on_x.transformed(quarter_turn, origin).center,
        [0.0, 1.0, 0.0],
    );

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

/// Its quaternion converts with w first, and nothing can tell that from another rotation.
fn check_cgmath_017() {
    use cgmath_017::{Point3, Quaternion, Rad, Rotation3, Vector3};

    let q = Quaternion::from_angle_z(Rad(FRAC_PI_2));
    assert_near(q, [FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2]);
    assert_near(top_of_box(q), [0.0, 1.0, 0.0]); // misread as a turn about x

    let turn = [q.v.x, q.v.y, q.v.z, q.s];
    assert_near(top_of_box(turn), [0.0, 3.0, 0.0]);
    check::<Vector3<f32>>("cgmath 0.17 Vector3", turn);
    check::<Point3<f32>>("cgmath 0.17 Point3", turn);
}

/// Its vector does not convert into an array by `Into`, so it goes through arrays or a wrapper.
fn check_vek() {
    #[derive(Clone, Copy)]
    struct Wrapper(vek::Vec3<f32>);

    impl From<[f32; 3]> for Wrapper {
        fn from(array: [f32; 3]) -> Self {
            Self(array.into())
        }
    }

    impl From<Wrapper> for [f32; 3] {
        fn from(wrapper: Wrapper) -> Self {
            wrapper.0.into_array()
        }
    }

    let q = vek::Quaternion::rotation_z(FRAC_PI_2);
    check::<Wrapper>("vek Vec3 in a wrapper", [q.x, q.y, q.z, q.w]);

    let ball = Sphere::new(vek::Vec3::unit_x().into_array(), 1.0);
    let turned = ball.transformed([q.x, q.y, q.z, q.w], [0.0; 3]);
    let by_vek = q * vek::Vec3::unit_x();
    assert!(vek::Vec3::from(turned.center).distance(by_vek) < 1e-5);
    println!("ok  vek Vec3 through arrays");
}

fn main() {
    check_glam!(glam_020, "0.20");
    check_glam!(glam_027, "0.27");
    check_glam!(glam_033, "0.33");
    check_glam!(glam_034, "0.34");
    let turn = nalgebra::UnitQuaternion::from_euler_angles(0.0, 0.0, FRAC_PI_2).coords;
    check::<nalgebra::Vector3<f32>>("nalgebra Vector3", turn);
    check::<nalgebra::Point3<f32>>("nalgebra Point3", turn);

    check_cgmath_017();
    let turn: cgmath_018::Quaternion<f32> =
        cgmath_018::Rotation3::from_angle_z(cgmath_018::Rad(FRAC_PI_2));
    check::<cgmath_018::Vector3<f32>>("cgmath 0.18 Vector3", turn);
    check::<cgmath_018::Point3<f32>>("cgmath 0.18 Point3", turn);

    let q = euclid::default::Rotation3D::around_z(euclid::Angle::radians(FRAC_PI_2));
    check::<euclid::default::Vector3D<f32>>("euclid Vector3D", [q.i, q.j, q.k, q.r]);
    check::<euclid::default::Point3D<f32>>("euclid Point3D", [q.i, q.j, q.k, q.r]);

    let turn = mint::Quaternion {
        v: [0.0, 0.0, FRAC_1_SQRT_2].into(),
        s: FRAC_1_SQRT_2,
    };
    check::<mint::Vector3<f32>>("mint Vector3", turn);
    check::<mint::Point3<f32>>("mint Point3", turn);

    let turn = ultraviolet::Rotor3::from_rotation_xy(FRAC_PI_2).into_quaternion_array();
    check::<ultraviolet::Vec3>("ultraviolet Vec3", turn);

    check_vek();
    check::<(f32, f32, f32)>("(f32, f32, f32)", (0.0, 0.0, 1.0, 1.0));
    check::<[f32; 3]>("[f32; 3]", [0.0, 0.0, 1.0, 1.0]);
}
