//! The public interface makes no invalid world, and loses nothing in silence.

use super::*;

#[test]
fn what_would_make_an_invalid_world_is_refused() {
    for rule in ["B9/S23", "B3/S23:T0+1,5", "R5,C0,M1,S34..58,B34..45,NM:T4,4", "0/02/4"] {
        assert!(World::new(rule).is_err(), "{rule}");
    }
    assert!(World::read(b"x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM:T4,4\no!").is_err());
    assert!(World::from_library("no such thing").is_err());
    let mut walled = World::new("B3/S23:P5,5").unwrap();
    assert!(walled.set(5, 0, 1).is_err() && walled.set(0, 0, 2).is_err());
    let mut plane = World::new("Life").unwrap();
    assert!(plane.set(i64::MAX, 0, 1).is_err() && plane.step(u64::MAX).is_err());
    assert_eq!((walled.population(), plane.bounds(), plane.state(i64::MIN, 0)), (0, None, 0));
}

#[test]
fn states_are_set_across_a_seam_and_a_format_says_that_it_drops_them() {
    let mut world = World::new("WireWorld:T40,70").unwrap();
    world.set(-1, 69, 3).unwrap();
    world.set(2, 1, 2).unwrap();
    let before = world.clone();
    world.set(2, 1, 0).unwrap();
    assert_eq!((Vec::from_iter(world.cells()), before.state(42, 1)), (vec![(39, 69, 3)], 2));
    assert_eq!(before.bounds(), Some(Bounds { left: 2, top: 1, right: 39, bottom: 69 }));
    assert!(world.write(Format::Plaintext, Vec::new()).unwrap().unwrap().contains("the states"));
    let mut file = Vec::new();
    assert_eq!(before.write(Format::Macrocell, &mut file), Ok(None));
    let again = World::read(&file).unwrap();
    assert_eq!((again.rule(), again.state(2, 1), again.warnings()), (before.rule(), 2, vec![]));
}

#[test]
fn a_world_of_any_size_can_be_looked_into_from_another_thread() {
    let mut gun = World::from_library("glider-gun").unwrap();
    gun.step(30 << 40).unwrap();
    let first = std::thread::scope(|scope| scope.spawn(|| gun.cells().take(99).count()).join());
    assert_eq!((first.unwrap(), gun.population()), (99, 36 + (5 << 40)));
}
