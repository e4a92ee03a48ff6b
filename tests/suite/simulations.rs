//! The examples `particles` and `poisson`.

#[path = "../../examples/particles/galaxy.rs"]
mod galaxy;
#[path = "../../examples/poisson/solver.rs"]
mod solver;

use crate::support::gpu;

/// Of a unit mass in the potential `log(r² + 0.04) / 2`. The laws of motion keep both.
fn energy_and_spin(particle: [f32; 4]) -> [f64; 2] {
    let [x, y, u, v] = particle.map(f64::from);
    [0.5 * (u * u + v * v + (x * x + y * y + 0.04).ln()), x * v - y * u]
}

#[test]
fn a_million_particles_orbit_and_are_all_drawn() {
    let galaxy = galaxy::Galaxy::new(&gpu(), 1_000_000, 200).unwrap();
    let before = galaxy.particles.download().unwrap();
    (0..10).for_each(|_| galaxy.advance(0.02).unwrap());
    let after = galaxy.particles.download().unwrap();
    for (&start, &end) in before.iter().zip(&after) {
        let ([energy, spin], kept) = (energy_and_spin(start), energy_and_spin(end));
        assert!((energy - kept[0]).abs() < 1e-4 && (spin - kept[1]).abs() < 1e-5, "{start:?}");
        // The chord of an arc of at most a radian is over nine tenths of it.
        let moved = (end[0] - start[0]).hypot(end[1] - start[1]) / start[2].hypot(start[3]);
        assert!((0.18..0.21).contains(&moved), "{start:?} went to {end:?}");
    }

    galaxy.draw().unwrap();
    let picture = galaxy.draw().unwrap().download().unwrap();
    let counts = galaxy.counts.download().unwrap();
    assert_eq!(counts.iter().sum::<u32>(), 1_000_000);
    let is_lit = picture.bytes().chunks(3).map(|rgb| rgb[2] > 0);
    assert!(is_lit.eq(counts.iter().map(|&count| count > 0)));
}

#[test]
fn the_poisson_solver_is_of_second_order() {
    let gpu = gpu();
    let [coarse, fine] = [31, 63].map(|side| {
        let solution = solver::solve(&gpu, side, solver::source).unwrap();
        assert!(solution.residual <= 1e-6 && solution.steps < 4 * side, "{}", solution.steps);
        solver::largest_error(side, &solution.values)
    });
    assert!(fine < 1e-4 && (3.8..4.2).contains(&(coarse / fine)), "{coarse:e}, then {fine:e}");
}
