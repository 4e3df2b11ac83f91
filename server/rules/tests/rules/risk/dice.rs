//! Rulings 4 and 5: the odds, and the proof that the dice were fair.

use brink_protocol::Ending;
use brink_rules::risk::{DiceFault, odds, verify_dice};

use super::*;

/// How often an order gives an event of some kind, over seeded games that differ only in dice.
fn rate(game: &Game, order: &str, kind: &str) -> f64 {
    const TRIALS: u64 = 2500;
    let (seat, mut state) = (game.seat("fra"), game.position.to_json());
    let happens = |&seed: &u64| {
        state["cup"]["seed"] = json!(hex::encode(Seeds::from_number(seed).dice));
        NuclearRisk.load(&state).unwrap().act(seat, order).unwrap().1.kinds().contains(&kind)
    };
    (0..TRIALS).filter(happens).count() as f64 / TRIALS as f64
}

#[test]
fn ruling_4_win_rates_match_the_odds() {
    let game = game("fra: A par, A mar, A gas; ger: A bur").only_centres("");
    let attacks =
        [("", 15.0 / 36.0), (" with mar", 125.0 / 216.0), (" with mar, gas", 855.0 / 1296.0)];
    for (dice, (support, due)) in (1..).zip(attacks) {
        assert!((odds(dice) - due).abs() < 1e-12);
        let rate = rate(&game, &format!("A par - bur{support}"), "attack_won");
        println!("{dice} dice: {rate:.4}, due {due:.4}");
        // Three standard errors.
        assert!((rate - due).abs() < 0.03, "{dice} dice won {rate}");
    }
}

#[test]
fn mutants_appear_one_time_in_six() {
    let rate =
        rate(&game("fra: A par; ger: A bur").only_centres("").armed("fra"), "nuke bur", "mutants");
    println!("mutants: {rate:.4}");
    assert!((rate - 1.0 / 6.0).abs() < 0.023, "{rate}");
}

#[test]
fn a_roll_is_as_the_rules_page_gives_it() {
    let rolls: Vec<u8> = (0..8).map(|index| roll(&[7; 32], index)).collect();
    assert_eq!(rolls, [2, 2, 5, 5, 4, 1, 5, 6]);
}

#[test]
fn ruling_5_the_seed_is_published_at_the_end_and_proves_every_roll() {
    let mut game = game("fra: A par, A mar; ger: A bur");
    let commitment = game.view().dice.commitment;
    game.act("fra", "A par - bur with mar");
    let everything = game.position.view(Viewer::Everything).open::<RiskView>().unwrap();
    assert_eq!(verify_dice(&everything.dice, everything.dice.seed), Err(DiceFault::NoSeed));

    let vote = Ending { kind: EndingKind::Draw, winners: Vec::new(), reason: "Agreed.".into() };
    let record = game.take(game.position.end(vote)).view().dice;
    assert_eq!((record.commitment, verify_dice(&record, record.seed)), (commitment, Ok(3)));

    let mut forged = record.clone();
    forged.rolls[1] = forged.rolls[1] % 6 + 1;
    assert!(matches!(
        verify_dice(&forged, record.seed),
        Err(DiceFault::WrongRoll { number: 2, .. })
    ));
    forged.commitment[0] ^= 1;
    assert_eq!(verify_dice(&forged, record.seed), Err(DiceFault::WrongSeed));
}

#[test]
fn a_state_never_prints_its_seed() {
    let game = opening(7, "", 0);
    let (printed, seed) =
        (format!("{:?}", game.position.state::<NuclearRisk>()), Seeds::from_number(0).dice);
    assert!(!printed.contains(&hex::encode(seed)) && !printed.contains(&format!("{seed:?}")));
}
