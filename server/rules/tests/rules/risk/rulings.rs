//! What the handed-down rules left open.

use brink_protocol::Clock;

use super::*;

#[test]
fn ruling_1_seats_form_a_random_circle_whose_start_shifts_each_season() {
    let circles: std::collections::BTreeSet<_> =
        (0..10).map(|seed| opening(7, "", seed).view().order).collect();
    assert!(circles.len() > 5);
    let mut game = opening(7, "", 3);
    let mut order = game.view().order;
    for phase in ["F1901M", "S1902M"] {
        order.rotate_left(1);
        assert_eq!(game.silence_until(phase).view().order, order);
    }
}

#[test]
fn ruling_2_all_who_take_part_are_used_up_win_or_lose() {
    for (dice, after) in [([6, 1, 1], "A bel*"), ([1, 1, 6], "A lon*")] {
        let mut game = game("eng: A lon, F nth, F hol, F edi; fra: A bel").dice(&dice);
        game.act("eng", "A lon - bel via nth with hol");
        assert_eq!(game.of("eng"), format!("{after}, F edi, F hol*, F nth*"));
    }
}

#[test]
fn ruling_2_a_unit_cannot_attack_its_own_power_or_play_two_parts() {
    let game = game("eng: A lon, A yor, F nth; fra: A bel, A pic");
    assert!(game.refusal("eng", "A lon - yor").starts_with("A unit cannot attack its own power"));
    assert_eq!(
        game.refusal("eng", "A lon - bel with pic"),
        "A unit cannot support an attack on its own power"
    );
    assert!(
        game.refusal("eng", "A lon - bel via nth with nth").ends_with("can play only one part")
    );
}

#[test]
fn ruling_3_another_players_unit_helps_if_they_say_yes() {
    let mut game =
        game("eng: A lon; ger: F nth, A hol, A mun; ita: A bur; fra: A bel").dice(&[1, 1, 1, 6]);
    assert_eq!(game.act("eng", "A lon - bel with hol, bur").prompt(), "help ger");
    assert_eq!(game.act("ger", "yes").prompt(), "help ita");
    assert_eq!(game.act("ita", "yes").prompt(), "go ger");
    assert_eq!([game.of("ger"), game.of("ita")], ["A hol*, A mun, F nth*", "A bur*"]);
    assert_eq!(game.silence().prompt(), "go fra");
}

#[test]
fn ruling_3_silence_is_no_and_uses_nothing_up() {
    let mut game = game("fra: A par; ita: A mar; eng: A pic; ger: A bur");
    game.act("fra", "A par - bur with mar, pic").act("ita", "yes").silence();
    assert_eq!((game.prompt().as_str(), game.view().used.len()), ("go fra", 0));
    assert!(game.view().dice.rolls.is_empty());
}

#[test]
fn ruling_3_a_used_unit_cannot_be_asked() {
    let mut game = game("ita: A pie; fra: A par; ger: A bur");
    game.act("ita", "A pie - mar");
    assert_eq!(
        game.refusal("fra", "A par - bur with mar"),
        "The army in Marseilles has been used this season"
    );
}

#[test]
fn nobody_can_stall_by_asking_again_and_again() {
    let mut game = game("fra: A par; ita: A mar; ger: A bur");
    for _ in 0..3 {
        game.act("fra", "A par - bur with mar").act("ita", "no");
    }
    assert!(
        game.refusal("fra", "A par - bur with mar")
            .starts_with("You have been refused help three times")
    );
    assert_eq!(game.silence().view().requests_left, 3);
}

#[test]
fn nobody_can_stall_by_moving_or_by_switching_always_pass() {
    let mut game = game("fra: A par, A mar");
    let decision = game.position.decision();
    game.act("fra", "A par - bur");
    for _ in 0..3 {
        game.act("fra", "always pass").act("fra", "always ask");
    }
    assert_eq!(game.position.decision(), decision);
    assert_eq!(game.refusal("fra", "always pass"), "You have changed that too often this season");
}

#[test]
fn ruling_4_the_odds_come_before_the_dice() {
    let mut game = game("fra: A par, A mar, A gas; ger: A bur").armed("ger").dice(&[2, 5, 3, 4]);
    game.act("fra", "A par - bur with mar, gas");
    game.said("3 dice against 1: 66% to win.");
    assert!(game.view().dice.rolls.is_empty());
    game.silence().said("France rolls 2, 5 and 3 against 4, and takes Burgundy.");
}

#[test]
fn ruling_6_the_default_retreat_is_an_own_centre_and_then_alphabetical() {
    for (centres, retreat) in [("mun", "A mun"), ("ber", "A bel")] {
        let mut game = game("fra: A par; ger: A bur").only_centres(centres).dice(&[6, 1]);
        assert_eq!(game.act("fra", "A par - bur").silence().of("ger"), retreat);
    }
}

#[test]
fn ruling_6_retreating_neither_uses_a_unit_nor_refreshes_it() {
    let mut game = game("ger: A mun; fra: A par; ita: A rom").dice(&[6, 1]);
    game.act("ger", "A mun - bur").act("fra", "A par - bur").act("ger", "A bur - ruh");
    assert_eq!(game.of("ger"), "A ruh*");
}

#[test]
fn ruling_6_not_where_the_attacker_came_from_even_by_convoy() {
    let mut game = game("eng: A pic, F eng; fra: A bel").dice(&[6, 1]);
    game.act("eng", "A pic - bel via convoy");
    assert!(game.refusal("fra", "A bel R pic").contains("where its attacker came from"));
}

#[test]
fn ruling_7_a_window_closes_when_every_other_holder_has_passed() {
    let mut game = game("fra: A par; ger: A bur").armed("fra ger tur");
    assert_eq!(game.act("fra", "A par - bur").prompt(), "window ger tur");
    assert_eq!(game.position.decision().clock, Clock::Seconds(5));
    let serial = game.position.decision().serial;
    assert_eq!(game.act("tur", "pass").prompt(), "window ger");
    assert_eq!((game.position.decision().serial, game.view().dice.rolls.len()), (serial, 0));
    assert_eq!(game.act("ger", "pass").view().dice.rolls.len(), 2);
}

#[test]
fn ruling_7_a_window_is_skipped_with_no_other_holder_or_if_they_always_pass() {
    let mut alone = game("fra: A par; ger: A bur").armed("fra");
    assert_eq!(alone.act("fra", "A par - bur").view().dice.rolls.len(), 2);
    let mut game = game("fra: A par; ger: A bur").armed("ger tur");
    assert_eq!(game.act("tur", "always pass").act("fra", "A par - bur").prompt(), "window ger");
    assert_eq!(game.act("tur", "always ask").prompt(), "window ger");
    assert_eq!(game.act("ger", "always pass").view().dice.rolls.len(), 2);
    assert_eq!(game.act("ger", "nuke lon").nukes("ger"), 0);
}

#[test]
fn ruling_7_a_window_opens_before_fall_centres_are_counted() {
    let mut game = game("fra: A pic").fall().armed("tur");
    assert_eq!(game.act("fra", "A pic - bel").prompt(), "window tur");
    assert_eq!(game.owner("bel"), "-");
    assert_eq!(game.silence().owner("bel"), "fra");
}

#[test]
fn ruling_7_nukes_land_in_the_order_received() {
    let mut game = game("fra: A par").armed("ger tur");
    assert_eq!(
        game.act("tur", "nuke bur").refusal("ger", "nuke bur"),
        "Burgundy is already fully contaminated"
    );
    assert_eq!(game.nukes("ger"), 1);
}

#[test]
fn ruling_8_the_attack_is_off_if_the_attacker_its_only_route_or_the_target_is_nuked() {
    for (target, left) in
        [("lon", "F hol, F nth"), ("nth", "A lon, F hol"), ("bel", "A lon, F hol, F nth")]
    {
        let mut game = game("eng: A lon, F nth, F hol; fra: A bel").armed("tur").dice(&[1]);
        game.act("eng", "A lon - bel with hol").act("tur", &format!("nuke {target}"));
        assert_eq!([game.prompt(), game.of("eng")], ["go eng", left]);
        game.said("England's advance into Belgium is off");
    }
}

#[test]
fn ruling_8_another_convoy_route_keeps_the_attack_on() {
    let mut game = game("eng: A lon, F nth, F eng; fra: A bel").armed("tur").dice(&[1, 6, 1]);
    game.act("eng", "A lon - bel via nth").act("tur", "nuke nth");
    assert_eq!(game.of("eng"), "A bel*, F eng*");
}

#[test]
fn ruling_8_a_nuked_supporter_takes_its_die_with_it() {
    let mut game = game("fra: A par, A mar; ger: A bur").armed("tur").dice(&[1, 2, 3, 6]);
    game.act("fra", "A par - bur with mar").act("tur", "nuke mar");
    game.said("France rolls 2 against 3");
}

#[test]
fn ruling_9_any_region_but_a_fully_contaminated_one_can_be_hit() {
    let mut game = game("fra: F bre, F lon").armed("fra fra");
    game.act("fra", "nuke eng");
    assert_eq!(game.refusal("fra", "nuke eng"), "English Channel is already fully contaminated");
    assert_eq!(game.act("fra", "F bre - eng").view().stockpile, 13);
    game.act("fra", "nuke eng");
    assert_eq!((game.contamination("eng"), game.view().stockpile), (Some(Contamination::Full), 14));
}

#[test]
fn ruling_10_mutants_stand_one_each_in_empty_clean_neighbours() {
    let mut game = game("fra: A par; eng: F bre").armed("tur tur").dice(&[6]);
    game.act("tur", "nuke pic").act("tur", "nuke bre");
    for (order, reason) in [
        ("mutant A par", "Paris is occupied"),
        ("mutant A pic", "Picardy is contaminated"),
        ("mutant A bur", "Mutants appear next to Brest"),
        ("mutant A mao", "No army can stand in Mid-Atlantic Ocean"),
    ] {
        assert_eq!(game.refusal("eng", order), reason);
    }
    assert_eq!(game.clone().act("eng", "mutant F gas").act("eng", "no").of("eng"), "F gas");
    assert_eq!(game.silence().of("eng"), "A gas, F eng, F mao");
}

#[test]
fn ruling_10_fewer_mutants_if_there_is_no_room() {
    let mut game = game("fra: A spa; eng: A por").armed("tur").dice(&[6]);
    assert_eq!(game.act("tur", "nuke por").act("eng", "mutant F mao").prompt(), "go fra");
}

#[test]
fn ruling_11_half_cleaned_supplies_nothing_and_cleaners_may_differ() {
    let mut game = game("fra: A bur; ger: A ruh").fall().armed("tur");
    game.act("tur", "nuke mun").act("fra", "A bur - mun").silence_until("S1902M");
    assert_eq!(
        (game.owner("mun").as_str(), game.contamination("mun")),
        ("-", Some(Contamination::Half))
    );
    game.act("ger", "A ruh - mun");
    assert_eq!((game.of("ger").as_str(), game.contamination("mun")), ("", None));
}

#[test]
fn ruling_12_builds_go_in_the_falls_order_since_counters_run_out() {
    let mut game =
        opening(7, "nukes_each=0 nukes_total=1", 0).units("ger: A ruh; fra: A bur").fall();
    game.silence_until("W1901A");
    assert!(game.refusal("fra", "build nuke").starts_with("It is not your turn to build"));
    assert_eq!(
        game.act("ger", "build nuke").refusal("fra", "build nuke"),
        "The stockpile is empty"
    );
}

#[test]
fn ruling_12_a_nuke_needs_a_clean_home_centre_occupied_or_not() {
    let start =
        game("fra: A par").fall().only_centres("par mun").owning("fra", "spa por bel").armed("tur");
    let mut game = start.clone();
    assert_eq!(game.silence_until("W1901A").act("fra", "build nuke").nukes("fra"), 1);
    let mut game = start.units("fra: A bur");
    game.silence_until("W1901A").act("tur", "nuke par");
    assert_eq!(game.prompt(), "builds ger");
}

#[test]
fn by_default_nothing_is_built_and_the_farthest_units_go() {
    let mut game = game("fra: A par, A gas, A ukr").fall().owning("-", "mar");
    assert_eq!(game.silence_until("S1902M").of("fra"), "A gas, A par");
    assert_eq!(game.of("ger"), "");
}

#[test]
fn ruling_13_an_eliminated_powers_centres_turn_neutral() {
    let mut game = game("fra: A par; ger: A ruh").owning("-", "mun ber kie").owning("ger", "hol");
    game = game.armed("fra").dice(&[1]);
    assert_eq!(game.act("fra", "nuke ruh").owner("hol"), "-");
}

#[test]
fn ruling_13_a_last_survivor_with_nothing_but_nukes_does_not_win() {
    let mut game = game("fra: A bur").only_centres("").armed("tur tur").dice(&[1]);
    assert_eq!(game.act("tur", "nuke bur").ending(), Some((EndingKind::Nobody, String::new())));
}
