//! The secrets of Cities, each under every mix of options. Person 0 has the secret, and 1 attacks.

use super::Twins;
use crate::rig::SPECTATOR;

/// Twins of three nations with four cities each, under each mix of options that includes `with`.
fn variants(with: &str) -> impl Iterator<Item = (Twins, String)> {
    let mixes = ["silos", "cities"].into_iter().flat_map(|storage| {
        ["capital", "industry"].into_iter().flat_map(move |centres| {
            ["secret", "public"]
                .map(|it| format!("storage={storage} centres={centres} capitals={it}"))
        })
    });
    let mixes = mixes.filter(move |options| options.contains(with));
    mixes.map(|options| (Twins::new("cities", 3, &format!("cities=4 {options}")), options))
}

/// An order with its store added, if the table keeps nukes in cities.
fn stored(options: &str, order: &str, store: &str) -> String {
    if options.contains("storage=cities") { format!("{order} {store}") } else { order.into() }
}

#[track_caller]
fn assert_only_the_owner_knows(mut twins: Twins) {
    twins.fish(1, &["fire 99 at a1", "defend a1", "capital a2", "fire 1 at a3 from a1"]);
    twins.both(|rig| rig.restart(5));
    twins.resolve();
    twins.assert_secret_from_all_but(&[0]);
    twins.assert_known_to(0);
}

#[test]
fn builds_defences_and_stored_nukes_are_the_owners_alone() {
    for (mut twins, options) in variants("") {
        twins.differ(
            0,
            &[&stored(&options, "build 4 nukes", "in a3")],
            &["defend a2 3", "defend a4 1"],
        );
        twins.resolve();
        assert_only_the_owner_knows(twins);
    }
}

#[test]
fn how_many_defences_an_attack_removed_or_left_is_the_owners_alone() {
    for (mut twins, options) in variants("") {
        // Alder stands with 3 defences left or none; Anvil falls to just enough or to overkill.
        let unarmed = stored(&options, "build 2 nukes", "in a4");
        twins.differ(0, &["defend a1 4", "defend a3 1"], &["defend a1 1", "defend a4 2", &unarmed]);
        let attack = ["fire 1 at a1", "fire 3 at a3"].map(|it| stored(&options, it, "from b1"));
        twins.order(1, &[&attack[0], &attack[1]]);
        twins.resolve();
        assert_only_the_owner_knows(twins);
    }
}

#[test]
fn launch_sites_and_the_order_of_launches_are_the_owners_alone() {
    for (mut twins, _) in variants("storage=cities") {
        let split = ["fire 1 at c2 from a3", "fire 1 at b1 from a2", "fire 1 at b1 from a4"];
        twins.differ(0, &["fire 2 at b1 from a1", "fire 1 at c2 from a1"], &split);
        twins.resolve();
        assert_only_the_owner_knows(twins);
    }
}

#[test]
fn nukes_lost_with_a_city_are_the_owners_alone() {
    for (mut twins, _) in variants("storage=cities") {
        twins.differ(0, &["build 4 nukes in a3"], &["build 4 nukes in a4"]);
        twins.order(1, &["fire 4 at a3 from b1"]);
        twins.resolve();
        assert_only_the_owner_knows(twins);
    }
}

#[test]
fn a_secret_centre_stays_secret_even_when_it_falls_and_is_replaced() {
    for role in ["capital", "industry"] {
        let allowed = |(_, options): &(Twins, String)| role == "capital" || options.contains(role);
        for (mut twins, options) in variants("capitals=secret").filter(allowed) {
            twins.differ(0, &[&format!("{role} a3")], &[&format!("{role} a4")]);
            twins.order(1, &[&stored(&options, "fire 5 at a3", "from b1")]);
            for _ in 0..3 {
                twins.resolve();
            }
            assert_only_the_owner_knows(twins);
        }
    }
}

#[test]
fn public_centres_and_all_strikes_come_out_only_when_the_turn_resolves() {
    let centres = variants("capitals=public")
        .map(|(twins, _)| (twins, ["capital a3".into(), "capital a4".into()]));
    let strikes = variants("").map(|(twins, options)| {
        (twins, ["fire 1 at b1", "fire 2 at b1"].map(|it| stored(&options, it, "from a1")))
    });
    for (mut twins, [a, b]) in centres.chain(strikes) {
        twins.differ(0, &[&a], &[&b]);
        twins.assert_secret_from_all_but(&[0]);
        twins.resolve();
        twins.assert_known_to(2);
        twins.assert_known_to(SPECTATOR);
    }
}
