//! The rules as they were handed down, a test for each paragraph, and the endings of every game.

use super::*;

#[test]
fn set_up_the_standard_board_two_nukes_each_and_fifteen_counters() {
    let game = opening(7, "", 0);
    let view = game.view();
    assert_eq!((view.board.units.len(), view.board.owners.len()), (22, 22));
    assert_eq!(game.of("rus"), "A mos, A war, F sev, F stp/sc");
    assert!(view.players.iter().all(|player| player.nukes == 2));
    assert_eq!(view.stockpile, 1);
}

#[test]
fn method_of_play_spring_and_fall_alternate() {
    let mut game = opening(7, "", 0);
    let mut phases = Vec::new();
    for _ in 0..20 {
        phases.push(game.silence().phase());
    }
    phases.dedup();
    assert_eq!(phases, ["S1901M", "F1901M", "S1902M"]);
}

#[test]
fn method_of_play_the_start_rotates() {
    let mut game = game("fra: A par; ger: A mun; ita: A rom");
    assert_eq!(game.prompt(), "go fra");
    assert_eq!(game.silence_until("F1901M").prompt(), "go ger");
    assert_eq!(game.silence_until("S1902M").prompt(), "go ita");
}

#[test]
fn method_of_play_units_act_in_any_order_and_once_each() {
    let mut game = game("fra: A par, A gas, F bre; ger: A mun");
    game.act("fra", "A par - bur").act("fra", "A gas - par");
    assert_eq!(
        game.refusal("fra", "A bur - bel"),
        "The army in Burgundy has been used this season"
    );
    assert_eq!(game.of("fra"), "A bur*, A par*, F bre");
    assert_eq!(game.act("fra", "F bre - mao").prompt(), "go ger");
    assert_eq!(game.silence().of("fra"), "A bur, A par, F mao");
}

#[test]
fn building_units_match_centres_and_need_a_home_centre() {
    let mut game =
        game("fra: A bur; ger: A ruh, A sil; ita: A pie").fall().only_centres("par mar mun");
    game = game.owning("ita", "tun gre ser");
    assert_eq!(game.silence_until("W1901A").prompt(), "builds fra");
    assert_eq!(game.act("fra", "F mar B").prompt(), "builds ger");
    assert_eq!(game.act("ger", "A sil D").phase(), "S1902M");
    assert_eq!(
        [game.of("fra"), game.of("ger"), game.of("ita")],
        ["A bur, F mar", "A ruh", "A pie"]
    );
}

#[test]
fn building_a_nuke_takes_two_centres_and_a_counter() {
    let mut game = game("fra: A bur; ger: A ruh").fall().owning("fra", "bel");
    game.silence_until("W1901A").act("fra", "build nuke");
    assert_eq!((game.nukes("fra"), game.view().stockpile), (1, 14));
    assert_eq!(game.refusal("fra", "build nuke"), "A nuke takes two spare centres");
    assert_eq!(game.act("fra", "A par B").prompt(), "builds ger");
}

#[test]
fn building_nukes_in_an_arsenal_need_no_centres() {
    let mut game = game("fra: A bur").fall().armed("fra fra fra");
    game.silence_until("W1901A").act("fra", "A par B").act("fra", "F bre B");
    assert_eq!((game.of("fra").as_str(), game.nukes("fra")), ("A bur, A par, F bre", 3));
}

#[test]
fn units_move_convoy_or_stay_and_cannot_support_a_defence() {
    let mut game = game("eng: A lon, A yor, F eng, F mao; fra: A par");
    assert_eq!(game.refusal("eng", "A yor - bel"), "Yorkshire cannot reach Belgium by land");
    assert!(game.refusal("eng", "A yor S A lon").starts_with("Name helpers with the move"));
    game.act("eng", "A lon - por");
    assert_eq!(game.of("eng"), "A por*, A yor, F eng*, F mao*");
}

#[test]
fn combat_the_highest_roll_wins_and_a_draw_goes_to_the_defender() {
    for (dice, attacker) in [([4, 3], "A bur*"), ([3, 3], "A par*"), ([2, 3], "A par*")] {
        let mut game = game("fra: A par; ger: A bur").dice(&dice);
        assert_eq!(game.act("fra", "A par - bur").of("fra"), attacker);
    }
}

#[test]
fn combat_a_failed_attack_changes_nothing() {
    let mut game = game("fra: A par; ger: A bur").dice(&[1, 6]);
    assert_eq!(game.act("fra", "A par - bur").prompt(), "go ger");
    assert_eq!(game.of("ger"), "A bur");
}

#[test]
fn combat_the_loser_chooses_a_retreat_or_is_destroyed() {
    let mut game = game("fra: A par, A spa, A gas; ger: A bur, A por").dice(&[6, 1, 6, 1]);
    assert_eq!(game.act("fra", "A par - bur").prompt(), "retreat ger");
    assert!(game.refusal("ger", "A bur R par").contains("where its attacker came from"));
    assert_eq!(game.refusal("ger", "A bur R gas"), "Gascony is occupied");
    game.act("ger", "A bur R mar").act("fra", "A spa - por");
    assert_eq!(game.of("ger"), "A mar");
    game.said("German army in Portugal cannot retreat, and is destroyed.");
}

#[test]
fn support_adds_a_die_from_a_unit_that_could_move_there_and_dice_are_not_added() {
    let mut game = game("fra: A par, A mar, F pic; ger: A bur").dice(&[2, 4, 5]);
    assert!(game.refusal("fra", "A par - bur with pic").contains("could not move to Burgundy"));
    game.act("fra", "A par - bur with mar");
    game.said("France rolls 2 and 4 against 5: the German army in Burgundy holds.");
}

#[test]
fn nukes_are_played_by_anyone_at_any_time_and_contaminate() {
    let mut game = game("fra: A par; ger: A bur").armed("tur").dice(&[1]);
    assert_eq!(game.act("tur", "nuke bur").prompt(), "go fra");
    assert_eq!(
        (game.of("ger").as_str(), game.contamination("bur")),
        ("", Some(Contamination::Full))
    );
    assert_eq!(game.refusal("tur", "nuke par"), "You have no nuke");
}

#[test]
fn nukes_make_a_region_impassable_to_convoys_and_retreats() {
    let mut game = game("eng: A lon, F nth, F eng; fra: F bre").armed("tur tur").dice(&[1, 6, 1]);
    game.act("tur", "nuke nth").act("tur", "nuke gas");
    assert!(game.refusal("eng", "A lon - nwy via convoy").starts_with("No chain of unused fleets"));
    assert_eq!(
        game.act("eng", "F eng - bre").refusal("fra", "F bre R gas"),
        "Gascony is contaminated"
    );
}

#[test]
fn nukes_stop_a_centre_supplying_or_building() {
    let mut game = game("fra: A bur").fall().armed("tur");
    game.act("tur", "nuke par").silence_until("W1901A");
    assert_eq!(game.refusal("fra", "A par B"), "Nothing can be built in Paris");
    assert_ne!(game.act("fra", "A mar B").prompt(), "builds fra");
}

#[test]
fn nukes_cannot_be_played_at_half_strength() {
    let mut game = game("fra: A par").armed("fra");
    assert!(game.refusal("fra", "nuke bur half").starts_with("Expected the end of the order"));
    assert_eq!(game.act("fra", "nuke bur").contamination("bur"), Some(Contamination::Full));
}

#[test]
fn mutants_three_appear_on_a_six() {
    for pips in 1..=6 {
        let mut game = game("fra: A par; ger: A mun").armed("fra").dice(&[pips]);
        assert_eq!(
            game.act("fra", "nuke mun").prompt(),
            if pips == 6 { "mutants ger" } else { "go fra" }
        );
    }
    let mut game = game("fra: A par; ger: A mun").armed("fra").dice(&[6]);
    game.act("fra", "nuke mun").act("ger", "mutant F kie").act("ger", "mutant A bur");
    assert_eq!(game.act("ger", "mutant A ber").prompt(), "go fra");
    assert_eq!(game.of("ger"), "A ber, A bur, F kie");
}

#[test]
fn mutants_of_your_own_making_move_in_the_same_go() {
    let mut game = game("fra: A par; ger: A ber").armed("fra").dice(&[6]);
    game.act("fra", "A par - bur").act("fra", "nuke bur").silence();
    assert_eq!(game.act("fra", "A bel - hol").of("fra"), "A gas, A hol*, A mar");
}

#[test]
fn clean_up_costs_two_units_and_returns_the_counter() {
    let mut game = game("fra: A par, A mar, A gas").armed("fra");
    game.act("fra", "nuke bur").act("fra", "A par - bur");
    assert_eq!((game.contamination("bur"), game.view().stockpile), (Some(Contamination::Half), 14));
    game.act("fra", "A mar - bur");
    assert_eq!((game.contamination("bur"), game.view().stockpile), (None, 15));
    assert_eq!(game.of("fra"), "A gas");
}

#[test]
fn clean_up_leaves_a_centre_neutral_for_a_third_unit_to_take_in_the_same_go() {
    let mut game = game("fra: A bur, A ruh, A tyr").fall().armed("fra");
    game.act("fra", "nuke mun").act("fra", "A bur - mun").act("fra", "A ruh - mun");
    assert_eq!(game.owner("mun"), "-");
    assert_eq!(game.act("fra", "A tyr - mun").owner("mun"), "fra");
}

#[test]
fn elimination_needs_the_loss_of_units_nukes_and_home_centres() {
    let mut game = game("fra: A pic; ger: A ruh").only_centres("lon").armed("tur").dice(&[1]);
    game.act("fra", "A pic - bur");
    assert_eq!(game.powers(&game.position.survivors()), "eng fra ger tur");
    game.act("tur", "nuke ruh");
    assert_eq!(game.powers(&game.position.survivors()), "eng fra");
    assert_eq!(game.refusal("tur", "always pass"), "You have been eliminated");
}

const SEVENTEEN: &str = "par mar bre spa por lon edi lvp nwy swe den hol kie ber mun rom nap";

#[test]
fn winning_takes_eighteen_centres_at_the_end_of_a_fall() {
    let mut game = game("fra: A pic; tur: A con").owning("fra", SEVENTEEN);
    game.act("fra", "A pic - bel").silence_until("F1901M");
    assert_eq!(game.ending(), None);
    assert_eq!(game.silence_until("W1901A").ending(), Some((EndingKind::Victory, "fra".into())));
}

#[test]
fn winning_also_comes_when_all_others_are_eliminated() {
    let mut game = game("fra: A par; ger: A ruh").only_centres("par").armed("fra").dice(&[1]);
    assert_eq!(game.act("fra", "nuke ruh").ending(), Some((EndingKind::Victory, "fra".into())));
    assert_eq!(game.refusal("fra", "A par - bur"), "The game is over");
}

#[test]
fn variations_change_the_nukes_dealt_and_the_nukes_in_the_game() {
    let game = opening(7, "nukes_each=3 nukes_total=30", 0);
    assert_eq!((game.nukes("fra"), game.view().stockpile), (3, 9));
    let too_few = NuclearRisk.seats(&Options::default().with("nukes_each", 3), 7).unwrap_err();
    assert!(too_few.to_string().ends_with("at least the 21 that are dealt"), "{too_few}");
}

#[test]
fn at_the_last_year_the_most_centres_wins() {
    let mut game = opening(7, "turn_limit=2", 0);
    assert_eq!(game.silence_until("never").ending(), Some((EndingKind::Limit, "rus".into())));
    assert_eq!(game.phase(), "F1902M");
}

#[test]
fn ten_years_with_no_centre_taken_or_destroyed_are_a_draw() {
    let mut game = game("fra: A par").armed("fra");
    game.silence_until("S1903M").act("fra", "nuke bel").silence_until("never");
    assert_eq!((game.ending().unwrap().0, game.phase().as_str()), (EndingKind::Draw, "F1913M"));
}

#[test]
fn ruling_13_the_target_stays_eighteen_and_a_nuke_in_the_last_window_can_stop_it() {
    let mut game = game("fra: A pic").fall().owning("fra", SEVENTEEN).armed("tur tur tur");
    game.act("fra", "A pic - bel");
    for centre in ["par", "mos", "war"] {
        game.act("tur", &format!("nuke {centre}"));
    }
    assert_eq!((game.ending(), game.phase().as_str()), (None, "W1901A"));
}

#[test]
fn a_player_with_nothing_but_nukes_shares_no_draw() {
    let mut game = game("fra: A par; ger: A mun").only_centres("par mun").armed("ita");
    game.silence();
    assert_eq!(game.powers(&game.position.survivors()), "fra ger ita");
    assert_eq!(game.powers(&game.position.contenders()), "fra ger");
    let ending = game.silence_until("never").position.ending().unwrap().clone();
    assert_eq!((ending.kind, game.powers(&ending.winners)), (EndingKind::Draw, "fra ger".into()));
}
