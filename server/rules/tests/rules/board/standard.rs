//! Standard Diplomacy, and the rulings that all three games share.

use std::collections::BTreeSet;

use brink_protocol::{Options, Verdict, Viewer};
use brink_rules::Click;

use super::script::{centres, check, scenarios};

scenarios! {
    a_phase_with_no_choice_is_skipped: "standard
        play fra: A par - bur
        then phase F1901M
        play
        then phase S1902M";

    centres_change_hands_after_the_fall_retreats: "standard
        given units fra: A bur, A pic | ger: A bel
        at F1901M
        play fra: A bur - bel, A pic S A bur - bel
        then awaited ger
        then centres fra: bre, mar, par
        play ger: A bel R hol
        then centres fra: bel, bre, mar, par | ger: ber, hol, kie, mun";

    defaults_hold_disband_waive_and_remove: "standard
        given units fra: A bur, A pic | ger: A bel, A mun, F bar
        given centres fra: par, mar, bre | ger: mun
        at F1901M
        play fra: A bur - bel, A pic S A bur - bel
        play
        then units fra: A bel, A pic | ger: A mun, F bar
        play
        then units fra: A bel, A pic | ger: A mun";

    a_unit_with_nowhere_to_go_is_removed_at_once: "standard
        given units fra: A spa, F mao | eng: A por
        play fra: A spa - por, F mao S A spa - por
        then phase F1901M
        then units fra: A por, F mao";

    an_illegal_order_leaves_the_others_standing: "standard
        given units fra: A par, A mar
        play fra: A par - mun, A mar - spa, A ber H
        says A par - mun => refused: Paris cannot reach Munich by land
        says A ber H => refused: There is no unit in Berlin
        then units fra: A par, A spa";

    builds_beyond_the_allowance_are_refused: "standard
        given units fra: A bur
        at W1901A
        play fra: A par B, waive, F bre B
        says F bre B => refused: You have no builds left
        then units fra: A bur, A par";

    eighteen_centres_after_a_fall_win: format!("standard
        given centres fra: {}
        given units fra: A gas
        play fra: A gas - spa
        then ending
        play
        then ending Victory, fra", centres(17, "spa"));

    the_last_year_goes_to_the_most_centres_and_ties_share: "standard turn_limit=1
        play fra: A mar - spa
        play
        then ending Limit, fra, rus";

    ten_quiet_years_are_a_draw: "standard
        given centres fra: par | ger: ber
        given units fra: A par | ger: A ber
        at F1909M
        play
        then ending
        play
        play
        then ending Draw, fra, ger";

    a_capture_restarts_the_ten_years: "standard
        at F1910M
        play fra: A mar - spa
        then ending";

    the_1971_option_changes_convoys: "standard rulebook=1971
        given units eng: A nwy | ger: F ska | rus: A swe
        play eng: A nwy - swe | ger: F ska C A nwy - swe | rus: A swe - nwy
        then units eng: A swe | ger: F ska | rus: A nwy";

    field_report_3_an_unplayed_unit_is_removed_with_no_retreat_phase: "standard short_table=rulebook players=6
        given units aus: A tyr, A tri | ita: A ven
        play aus: A tyr - ven, A tri S A tyr - ven
        then phase F1901M
        then units aus: A ven, A tri";

    field_report_3_winter_opens_for_one_builder: "standard short_table=rulebook players=6
        given centres aus: vie, tri | ita: rom, ven
        given units aus: A tyr, A tri | ita: A rom, A apu
        at F1901M
        play aus: A tyr - ven
        then phase W1901A
        then awaited aus
        play aus: A vie B
        then units aus: A ven, A tri, A vie | ita: A rom";

    an_unplayed_power_alone_opens_no_winter: "standard short_table=rulebook players=6
        given centres aus: vie | ita: rom
        given units aus: A vie | ita: A rom, A apu
        at F1901M
        play
        then phase S1902M
        then units aus: A vie | ita: A rom";

    a_seats_powers_build_apart: "standard short_table=rulebook players=4
        given centres aus: vie, bud | fra: par, bre, mar
        given units aus: A boh | fra: A bur
        at W1901A
        play aus: A vie B, A bud B | fra: waive, A par B
        says A bud B => refused: You have no builds left
        then units aus: A boh, A vie | fra: A bur, A par";

    a_seats_powers_can_dislodge_each_other: "standard short_table=rulebook players=4
        given units aus: A tyr | fra: A mun, A pie
        play fra: A mun - tyr, A pie S A mun - tyr
        play aus: A tyr R vie
        then units aus: A vie | fra: A tyr, A pie";

    a_seats_powers_add_up_for_victory: format!("standard short_table=rulebook players=4
        given centres aus: {} | fra: vie
        given units
        at F1901M
        play
        then ending Victory, aus", centres(17, "vie"));

    two_players_need_24_centres: format!("standard short_table=rulebook players=2
        given centres fra: {}
        given units fra: A gas
        at F1914M
        play
        then ending
        at F1914M
        play fra: A gas - spa
        then ending Victory, eng", centres(23, "spa"));
}

#[test]
fn short_tables_share_out_the_powers() {
    let names = |players, short_table| {
        let options = Options::default().with("short_table", short_table);
        let seats = brink_rules::by_id("standard").unwrap().seats(&options, players).unwrap();
        seats.into_iter().map(|seat| seat.name).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(names(2, "bots"), "Austria; England; France; Germany; Italy; Russia; Turkey");
    assert_eq!(names(6, "rulebook"), "Austria; England; France; Germany; Russia; Turkey");
    assert_eq!(names(5, "rulebook"), "Austria; England; France; Russia; Turkey");
    assert_eq!(names(4, "rulebook"), "England; Austria + France; Germany + Turkey; Italy + Russia");
    assert_eq!(
        names(3, "rulebook"),
        "England + Germany + Austria; Russia + Italy; France + Turkey"
    );
    assert_eq!(names(2, "rulebook"), "England + France + Russia; Austria + Germany + Turkey");
}

#[test]
fn two_players_start_in_1914_and_a_coin_gives_italy_in_1915() {
    let table = check(
        "standard short_table=rulebook players=2
        then phase S1914M
        play fra: A mar - pie
        says A mar - pie => refused: Piedmont is closed
        play
        then phase S1915M
        play ita: A ven - pie
        says A ven - pie => Moved",
    );
    assert_eq!(table.board(Viewer::Seat(table.seat("ita"))).you.len(), 4);
}

#[test]
fn field_report_4_a_click_picks_the_dislodged_unit() {
    let table = check(
        "standard
        given units tur: F aeg, F ion | aus: A gre
        play tur: F aeg - gre, F ion S F aeg - gre",
    );
    let choices =
        table.rules.choices(&table.position.view(Viewer::Seat(table.seat("aus"))), &[]).unwrap();
    let orders: Vec<_> = choices.iter().map(|choice| choice.order.as_str()).collect();
    assert_eq!(orders, ["A gre R alb", "A gre R bul", "A gre R ser", "A gre D"]);
    assert!(choices.iter().all(|choice| choice.path[0] == Click::Province("gre".parse().unwrap())));
}

#[test]
fn field_report_7_any_legal_order_replaces_any_other() {
    let table = check("standard \n given units aus: A ser, A rum, F bla");
    let view = table.position.view(Viewer::Seat(table.seat("aus")));
    let choices = table.rules.choices(&view, &[]).unwrap().into_iter().map(|choice| choice.order);
    let serbian: BTreeSet<_> = choices.filter(|order| order.starts_with("A ser")).collect();
    assert!(serbian.contains("A ser S A rum - bul") && serbian.contains("A ser - rum"));
    for (old, new) in serbian.iter().flat_map(|old| serbian.iter().map(move |new| (old, new))) {
        let review = table.rules.review(&view, &[old.clone(), new.clone()]).unwrap();
        assert_eq!(review.verdicts[1], Verdict::Accepted { order: new.clone() });
        assert_eq!(review.standing, std::slice::from_ref(new));
    }
}
