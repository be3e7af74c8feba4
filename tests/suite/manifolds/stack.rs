//! The simulation of the `stack` example stands for its minute.

#[path = "../../../examples/stack/scene.rs"]
mod scene;
#[path = "../../../examples/stack/solver.rs"]
mod solver;

use scene::Scene;

#[test]
fn stacks_stand_tumblers_rest_and_the_ball_feels_no_seam() {
    let report = Scene::new().run(60.0);
    assert!(report.tower_drift < 0.005, "{report:?}");
    assert!(report.pyramid_drift < 0.005, "{report:?}");
    assert!(report.tumbler_speed < 0.001, "{report:?}");
    assert!(
        report.ball_path.len() == 3600 && report.ball_bump < 0.0002,
        "{report:?}"
    );
    assert!(report.ball_path[0].distance(report.ball_path[3599]) > 15.0);
    assert!(
        report.warm_share > 0.99 && report.step_time.as_nanos() > 0,
        "{report:?}"
    );
}
