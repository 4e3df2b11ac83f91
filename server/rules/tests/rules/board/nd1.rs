//! Nuclear Diplomacy I: each rule of the source, and each ruling.

use brink_protocol::Viewer;
use brink_rules::nd1::Nd1;

use super::script::{centres, check, scenarios};

scenarios! {
    rule_1_standard_rules_apply_and_18_centres_win: format!("nd1
        given centres fra: {}
        given units fra: A gas
        at F1901M
        play fra: A gas - spa
        then ending Victory, fra", centres(17, "spa"));

    rules_2_3_and_12_armies_and_fleets_cost_one_and_missiles_three: "nd1
        given units fra: A bur
        given credits fra: 7
        at W1901A
        play fra: A par B, F bre B, NM mar B
        then units fra: A bur, A par, F bre
        then missiles fra: mar
        then credits fra: 1";

    rules_4_6_7_10_and_11_and_ruling_4_a_first_year: "nd1
        then phase S1901C
        play fra: capital mar, A par - bur
        says A par - bur => refused: Only capitals are chosen in the opening phase
        then capitals aus: vie | eng: lon | fra: mar | ger: ber | ita: rom | rus: mos | tur: con
        then credits fra: 0 | rus: 0
        play fra: A mar - spa
        play
        then phase W1901A
        then credits fra: 5 | rus: 5 | ger: 4
        play
        then credits fra: 2 | rus: 1 | ger: 1";

    rule_12_a_missile_is_paid_for_once: "nd1
        given missiles fra: par
        given credits fra: 3
        at W1901A
        play
        then missiles fra: par
        then credits fra: 0";

    rules_5_and_31_a_loan_goes_with_the_moves: "nd1
        given credits fra: 3
        play fra: lend 2 germany, lend 2 italy, lend 1 france
        says lend 2 italy => refused: You have 1 credit left to lend, not 2
        says lend 1 france => refused: A power cannot lend or give to itself
        then credits fra: 1 | ger: 2 | ita: 0";

    rule_8_and_ruling_3_a_capital_moves_to_an_owned_centre: "nd1
        at S1901M
        play fra: A mar - spa, capital bre
        then capitals fra: bre
        play fra: capital spa
        says capital spa => refused: Spain is not a centre that you own
        play fra: capital spa
        then capitals fra: spa";

    rule_9_and_ruling_3_a_captured_capital: "nd1
        given units ger: A bur
        at F1901M
        play ger: A bur - par
        then credits ger: 5 | fra: 2
        play fra: capital mar
        says capital mar => refused: A lost capital is replaced with the next spring or fall moves
        then capitals fra:
        play
        then capitals fra: bre | ger: ber";

    ruling_3_the_default_capital_is_the_first_by_name: "nd1
        given centres eng: lon, lvp
        given capitals
        play
        then capitals eng: lvp";

    a_loan_may_be_written_above_the_disband_that_pays_for_it: "nd1
        given units fra: A bur, A gas
        given credits fra: 2
        at W1901A
        play fra: lend 1 germany, A gas D
        then units fra: A bur
        then credits fra: 0 | ger: 1";

    a_disband_in_no_province_is_refused_under_fog: "nd1 fog=true
        at W1901A
        play fra: A pra D
        says A pra D => refused: There is no province called";

    builds_on_loan_have_a_limit: format!("nd1
        at W1901A
        play fra: {} NM bre B on loan
        says NM bre B on loan => refused: At most 20 builds", "NM par B on loan, ".repeat(20));

    rule_13_and_ruling_6_build_or_disband_but_not_both: "nd1
        given units fra: A bur, A gas
        given credits fra: 9
        at W1901A
        play fra: A bur D, NM par B
        says NM par B => refused: A power may build or disband in one winter, not both
        then units fra: A gas
        then credits fra: 8";

    rule_13_and_ruling_5_a_power_short_of_upkeep_loses_the_farthest: "nd1
        given units fra: A par, A war, F bar
        given credits fra: 1
        at W1901A
        play
        then units fra: A par
        then credits fra: 0";

    rules_14_and_15_and_ruling_7_any_centre_and_missiles_stack: "nd1
        given centres fra: par, bel
        given capitals fra: par
        given units fra: A par
        given credits fra: 20
        at W1901A
        play fra: F bel B, A par B, NM par B, NM par B, NM bur B
        says A par B => refused: Paris is occupied
        says NM bur B => refused: Burgundy is not a centre that you own
        then units fra: A par, F bel
        then missiles fra: par, par";

    rule_16_a_missile_is_given_but_never_sold: "nd1
        given missiles fra: par, par
        play fra: give NM2 par germany
        then missiles fra: par | ger: par
        play fra: NM2 par - mun | ger: NM par - war
        says NM2 par - mun => refused
        says NM2 par - war => Fired at Warsaw
        play fra: M par D
        says M par D => refused: Expected
        then missiles fra: par";

    rule_17_a_stack_needs_a_number: "nd1
        given missiles fra: par, par
        play fra: NM par - ber, NM2 Par-Mun, NM bre - kie
        says NM par - ber => refused: Say which of your missiles in Paris: NM1 or NM2
        says NM bre - kie => refused: You have no missile in Brest
        then missiles fra: par
        then centres ger: ber, kie";

    rules_18_and_19_and_ruling_2_land_and_sea_are_cleared_for_one_turn: "nd1
        given units fra: A gas, A par | eng: F nth
        given missiles fra: par, bre, mar
        play fra: NM par - gas, NM bre - nth, NM mar - swi
        says NM mar - swi => refused: Switzerland cannot be hit
        then units fra: A par
        play fra: A par - gas
        then units fra: A gas";

    rules_20_and_22_leavers_escape_and_newcomers_die: "nd1
        given units ger: A mun, A ber | aus: A boh, A tyr
        given missiles fra: par, bre, mar
        play fra: NM par - mun, NM bre - ber, NM mar - ruh | ger: A ber - pru | aus: A boh - mun, A tyr S A boh - mun
        then units ger: A pru | aus: A mun, A tyr
        play ger: A mun R ruh, A mun R kie
        says A mun R ruh => refused: A missile is about to land on Ruhr
        then units ger: A pru, A kie | aus: A tyr";

    rule_21_support_from_a_struck_province_is_void: "nd1
        given units ger: A mun, A ruh | fra: A bur
        given missiles fra: par
        play fra: NM par - mun | ger: A ruh - bur, A mun S A ruh - bur
        then units ger: A ruh | fra: A bur";

    rule_23_a_struck_convoy_leaves_the_army_at_home: "nd1
        given units eng: A lon, F nth, F eng | ger: A hol, F hel, F den
        given missiles fra: par
        play fra: NM par - nth | eng: A lon - bel, F nth C A lon - bel, F eng C A lon - bel | ger: A hol - bel, F hel - nth, F den S F hel - nth
        then phase F1901M
        then units eng: A lon, F eng | ger: A bel, F den";

    rule_24_a_strike_destroys_missiles_and_their_gift: "nd1
        given missiles fra: par | ger: mun, mun
        play fra: NM par - mun | ger: give NM1 mun italy
        says give NM mun italy => The missile did not survive
        then missiles";

    rule_25_a_struck_centre_turns_neutral_and_can_be_reclaimed: "nd1
        given units ger: A ruh
        given missiles fra: par
        play fra: NM par - mun
        then centres ger: ber, kie
        play ger: A ruh - mun
        then centres ger: ber, kie, mun";

    rule_26_a_struck_capital_earns_no_bonus_until_it_is_replaced: "nd1
        given missiles fra: par, bre
        play fra: NM par - ber
        then capitals ger:
        play ger: capital mun | fra: NM bre - rom
        then capitals ger: mun | ita:
        then credits ger: 3 | ita: 2";

    rule_26_a_struck_capital_cannot_be_moved_in_the_retreats: "nd1
        given units fra: A bur, A ruh | ger: A mun
        given missiles fra: par
        at F1901M
        play fra: NM par - ber, A bur - mun, A ruh S A bur - mun
        play ger: capital kie, A mun R boh | fra: capital mar
        says capital kie => refused: Your capital has been struck
        then capitals ger: | fra: mar
        then credits ger: 1 | fra: 5
        play
        play ger: capital kie
        then capitals ger: kie";

    rule_27_two_missiles_do_no_more_than_one: "nd1
        given units ger: A mun, A kie
        given missiles fra: par | rus: mos
        play fra: NM par - mun | rus: NM mos - mun
        then units ger: A kie
        then missiles";

    rule_28_opposite_flights_collide: "nd1
        given missiles fra: par | ger: mun
        play fra: NM par - mun | ger: NM mun - par
        says NM par - mun => Destroyed in mid-air
        then centres fra: bre, mar, par | ger: ber, kie, mun
        then missiles";

    rule_29_the_third_missile_goes_on: "nd1
        given missiles fra: par, par | ger: mun
        play fra: NM1 par - mun, NM2 par - mun | ger: NM mun - par
        then centres fra: bre, mar, par | ger: ber, kie";

    rule_30_a_missile_leaves_before_another_arrives: "nd1
        given missiles fra: par | ger: mun
        play fra: NM par - mun | ger: NM mun - war
        then centres ger: ber, kie | rus: mos, sev, stp";

    rule_32_and_ruling_9_a_conditional_loan_pays_for_its_build_alone: "nd1
        given units
        given credits fra: 4
        at W1901A
        play fra: lend 4 germany for NM mun B | ger: A ber B on loan, NM mun B on loan, A kie B on loan
        then units
        then credits fra: 0 | ger: 1
        then missiles ger: mun
        play ger: NM mun - par
        then centres fra: bre, mar";

    ruling_9_an_unused_conditional_loan_stays_home: "nd1
        given units
        given credits fra: 3
        at W1901A
        play fra: lend 3 germany for NM mun B | ger: NM ber B on loan
        says lend 3 germany for NM mun B => was not made
        then credits fra: 3 | ger: 0
        then missiles";

    ruling_9_loans_for_one_build_stand_or_fall_together: "nd1
        given units
        given credits fra: 2 | ita: 1 | rus: 1 | tur: 1
        at W1901A
        play fra: lend 2 germany for NM mun B | ita: lend 1 germany for NM mun B | rus: lend 1 austria for NM vie B | tur: lend 1 austria for NM vie B | ger: NM mun B on loan | aus: NM vie B on loan
        then missiles ger: mun
        then credits fra: 0 | ita: 0 | rus: 1 | tur: 1 | ger: 0 | aus: 0";

    rule_33_missiles_are_captured_with_their_centre_in_the_fall: "nd1
        given units ger: A bur
        given missiles fra: par | ita: par
        play ger: A bur - par
        then missiles fra: par | ita: par
        play
        then missiles ger: par, par";

    rule_34_and_ruling_10_a_power_is_out_only_with_nothing: "nd1
        given centres fra: par
        given capitals fra: par
        given units ger: A bur
        given missiles ita: par
        play
        then survivors fra, ger, ita
        play ita: NM par - bur
        then survivors fra";

    rule_35_and_ruling_1_a_missile_stays_and_blocks_nothing: "nd1
        given units fra: A bur | ger: A gas
        given missiles fra: par, bre
        play fra: A bur - par | ger: A gas - bre
        then units fra: A par | ger: A bre
        then missiles fra: par, bre";

    ruling_2_a_missile_may_hit_its_own_province: "nd1
        given units fra: A par
        given missiles fra: par, par
        play fra: NM1 par - par, NM2 par - par
        then units
        then centres fra: bre, mar";

    ruling_4_winter_is_never_skipped_and_credits_carry_over: "nd1
        given credits fra: 2
        at F1901M
        play
        then awaited aus, eng, fra, ger, ita, rus, tur
        play
        then credits fra: 3";

    ruling_5_overspending_is_refused_and_an_unfunded_build_fails: "nd1
        given units fra: A bur
        given credits fra: 3
        at W1901A
        play fra: NM par B, NM bre B on loan, A mar B
        says NM par B => refused: That costs 3, and you have 2 credits left
        says NM bre B on loan => not enough credits
        then units fra: A bur, A mar
        then credits fra: 1";

    ruling_8_a_winter_loan_is_spent_at_once_on_upkeep_then_builds: "nd1
        given units fra: A bur | ger: A ruh
        given credits fra: 6
        at W1901A
        play fra: A par B, lend 5 italy, lend 4 germany | ger: NM mun B on loan
        says lend 5 italy => refused: You have 4 credits left
        then units fra: A bur, A par | ger: A ruh
        then missiles ger: mun
        then credits fra: 0 | ger: 0";

    a_gift_waits_for_the_retreats: "nd1
        given units ger: A mun | aus: A boh, A tyr
        given missiles fra: par
        play fra: give NM par italy | aus: A boh - mun, A tyr S A boh - mun
        then missiles fra: par
        play
        then missiles ita: par";

    a_seat_with_several_powers_says_who_lends_and_names_each_capital: "nd1 short_table=rulebook players=4
        given credits aus: 1 | fra: 2
        play fra: lend 1 england, lend 2 austria from france, capital mar, capital bud, lend 1 austria from italy
        says lend 1 england => refused: Say which of your powers lends
        says lend 1 austria from italy => refused
        then credits aus: 3 | fra: 0
        then capitals aus: bud | fra: mar";
}

#[test]
fn the_budget_follows_the_draft() {
    let table = check("nd1 \n given units fra: A bur, A gas \n given credits fra: 8 \n at W1901A");
    let view = table.position.view(Viewer::Seat(table.seat("fra")));
    let draft =
        ["NM par B", "A bre B", "lend 1 italy", "NM mar B", "NM mar B on loan"].map(String::from);
    let [budget] = Nd1::budgets(&view.open().unwrap(), &draft)[..] else { panic!("one power") };
    let figures =
        (budget.credits, budget.upkeep, budget.builds, budget.loans, budget.on_loan, budget.left);
    assert_eq!(figures, (8, 2, 4, 1, 3, 1));
}
