//! The secrets of standard, M.A.D. and Nuclear Diplomacy I.

use super::Twins;
use crate::rig::{ENTROPY, SPECTATOR, Who};

const AUSTRIA: Who = 0;
const FRANCE: Who = 2;
const GERMANY: Who = 3;
const ITALY: Who = 4;
const RUSSIA: Who = 5;
const TURKEY: Who = 6;

/// Plays on, with no orders, until a phase is open.
fn play_until(twins: &mut Twins, phase: &str) {
    while twins.a.frame(FRANCE).phase != phase {
        twins.resolve();
    }
}

/// France takes Spain and Portugal, out of everyone's sight, and has its builds to order.
fn france_in_winter(game: &str, options: &str) -> Twins {
    let mut twins = Twins::new(game, 7, options);
    play_until(&mut twins, "S1901M");
    twins.order(FRANCE, &["A mar - spa", "F bre - mao"]);
    play_until(&mut twins, "F1901M");
    twins.order(FRANCE, &["F mao - por"]);
    play_until(&mut twins, "W1901A");
    twins
}

/// France's orders differ: nobody can tell until they resolve, and then everybody can.
fn assert_sealed(twins: &mut Twins, a: &[&str], b: &[&str]) {
    twins.differ(FRANCE, a, b);
    twins.fish(GERMANY, &["A mun - bur", "A mun S A par - bur", "A par H", "A mun - ruh"]);
    twins.assert_secret_from_all_but(&[FRANCE]);
    twins.resolve();
    twins.assert_known_to(GERMANY);
    twins.assert_known_to(SPECTATOR);
}

#[test]
fn sealed_orders() {
    assert_sealed(
        &mut Twins::new("standard", 7, ""),
        &["A par - bur", "F bre - eng"],
        &["A par H"],
    );
    assert_sealed(&mut france_in_winter("standard", ""), &["F bre B"], &["A mar B", "waive"]);
}

#[test]
fn a_mad_missiles_target() {
    let mut twins = france_in_winter("mad", "");
    twins.order(FRANCE, &["M gas B"]);
    twins.resolve();
    assert_sealed(&mut twins, &["M gas ! mun"], &["M gas ! lon"]);
}

#[test]
fn sealed_nd1_capitals_missiles_gifts_and_loans() {
    assert_sealed(&mut Twins::new("nd1", 7, ""), &["capital mar"], &["capital bre"]);
    assert_sealed(&mut france_in_winter("nd1", ""), &["NM par B"], &["lend 3 germany"]);
    let mut twins = france_in_winter("nd1", "");
    twins.order(FRANCE, &["NM par B"]);
    twins.resolve();
    assert_sealed(&mut twins, &["NM par - mun"], &["give NM par germany"]);
}

#[test]
fn the_coin_for_italy() {
    let mut other = ENTROPY;
    other.draws[0] ^= 1;
    let mut twins = Twins::with_entropy("standard", 2, "short_table=rulebook", [ENTROPY, other]);
    twins.resolve();
    twins.assert_secret_from_all_but(&[]);
    twins.resolve();
    twins.assert_known_to(0);
}

#[test]
fn fog_hides_moves_from_views_refusals_choices_and_own_results() {
    let mut twins = Twins::new("standard", 7, "fog=true");
    twins.differ(TURKEY, &["A smy - syr"], &["A smy H"]);
    play_until(&mut twins, "F1901M");
    twins.fish(RUSSIA, &["F sev S A syr - arm", "F sev S A smy - arm", "A syr H", "A smy - arm"]);
    twins.order(RUSSIA, &["F sev S A syr - arm"]);
    twins.resolve();
    twins.assert_secret_from_all_but(&[TURKEY]);
    twins.assert_known_to(TURKEY);
}

#[test]
fn fog_hides_captures_builds_and_who_has_a_winter() {
    let mut twins = Twins::new("standard", 7, "fog=true");
    twins.differ(FRANCE, &["A mar - spa"], &["A mar H"]);
    play_until(&mut twins, "W1901A");
    twins.differ(FRANCE, &["A mar B"], &[]);
    twins.resolve();
    twins.assert_secret_from_all_but(&[FRANCE]);
}

#[test]
fn fog_hides_a_dislodgement_its_retreat_and_who_must_make_it() {
    let mut twins = Twins::new("standard", 7, "fog=true");
    twins.order(AUSTRIA, &["A vie - tyr"]);
    play_until(&mut twins, "F1901M");
    // Germany sees the army in Tyrolia, but not Venice.
    twins.differ(AUSTRIA, &["F tri - ven", "A tyr S F tri - ven"], &[]);
    twins.resolve();
    twins.differ(ITALY, &["A ven R tus"], &[]);
    play_until(&mut twins, "S1902M");
    twins.assert_secret_from_all_but(&[AUSTRIA, ITALY]);
    twins.assert_known_to(ITALY);
}

#[test]
fn fog_hides_where_a_missile_stood() {
    for (game, a, b) in [
        ("mad", ["M gas B", "M gas ! syr"], ["M mar B", "M mar ! syr"]),
        ("nd1", ["NM bre B", "NM bre - syr"], ["NM mar B", "NM mar - syr"]),
    ] {
        let mut twins = france_in_winter(game, "fog=true");
        for (a, b) in a.into_iter().zip(b) {
            twins.differ(FRANCE, &[a], &[b]);
            twins.resolve();
        }
        twins.resolve();
        twins.assert_secret_from_all_but(&[FRANCE]);
    }
}

#[test]
fn fog_hides_capitals_accounts_and_loans_between_others() {
    let mut twins = france_in_winter("nd1", "fog=true");
    twins.differ(FRANCE, &["capital spa", "lend 2 turkey"], &[]);
    twins.resolve();
    twins.assert_secret_from_all_but(&[FRANCE, TURKEY]);
    twins.assert_known_to(TURKEY);
}
