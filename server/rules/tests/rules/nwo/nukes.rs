//! Nuclear units, their technology and their range.

use brink_maps::NuclearRange::{Spaces, Unlimited};
use brink_maps::{PowerId, world};

use super::{at, id};

#[test]
fn nukes_destroy_the_centre_and_the_unit_and_are_used_up() {
    let mut game = at("S2012M", "fra: N prs, N bor; ger: A ham; gbr: F nth");
    game.play("fra: N prs ! ham, N bor ! nth").shows("fra: -; ger: -; gbr: -");
    assert_eq!(game.owner("ham"), "nobody");
    game.until("W2012A").refuses("ger: A ham B", "not a centre that you own");
    assert_eq!(game.builds("ger"), 2);
}

#[test]
fn nukes_start_with_nine_powers_at_their_ranges() {
    let nations = at("S2011M", "").view().nations.into_iter();
    let armed: Vec<_> = nations.filter_map(|it| Some((it.id.to_string(), it.range?))).collect();
    let ranges = [
        ("chn", Spaces(7)),
        ("fra", Spaces(5)),
        ("gbr", Spaces(5)),
        ("ind", Spaces(3)),
        ("isr", Spaces(3)),
        ("pak", Spaces(3)),
        ("prk", Spaces(3)),
        ("rus", Unlimited),
        ("usa", Unlimited),
    ];
    assert_eq!(armed, ranges.map(|(nation, range)| (nation.to_owned(), range)));
    at("W2011A", "ger: credits 1")
        .refuses("ger: start nuke", "no nuclear technology")
        .refuses("ger: N ber B fast", "no nuclear technology");
}

#[test]
fn nukes_reach_exactly_their_range() {
    let away = |spaces| {
        world()
            .provinces()
            .iter()
            .find(|to| world().distance(id("prs"), to.id) == spaces)
            .unwrap()
            .id
    };
    at("S2012M", "fra: N prs; usa: N was")
        .refuses(&format!("fra: N prs ! {}", away(6)), "6 spaces from Paris, and your range is 5")
        .play(&format!("fra: N prs ! {}; usa: N was ! dga", away(5)))
        .shows("fra: -; usa: -");
}

#[test]
fn technology_is_traded_in_spring_when_both_order_it_and_all_are_told() {
    let mut game = at("S2012M", "");
    game.refuses("ger: give tech to cub", "no nuclear technology");
    game.refuses("cub: accept tech from ger", "Germany has no nuclear technology");
    game.play("rus: give tech to cub; cub: accept tech from rus; usa: give tech to ken; ger: accept tech from fra");
    game.tells("all", "Cuba receives nuclear technology from Russia").tells("usa", "did not order");
    let cuba = game.nation("cub");
    assert_eq!((cuba.range, cuba.donor), (Some(Spaces(3)), Some(PowerId::of("rus"))));
    assert_eq!((game.nation("ken").range, game.nation("ger").range), (None, None));
    game.refuses("usa: give tech to ken", "spring");
}

#[test]
fn technology_goes_from_a_donor_to_one_nation_a_year() {
    let mut game = at("S2012M", "");
    game.play("rus: give tech to cub, give tech to ken; cub: accept tech from rus; ken: accept tech from rus");
    assert_eq!((game.nation("cub").range, game.nation("ken").range), (None, Some(Spaces(3))));
}

#[test]
fn building_a_fast_nuke_takes_a_build_and_an_earlier_credit() {
    let mut game = at("W2011A", "fra: credits 1");
    game.refuses("gbr: bank, N lon B fast", "banked before this winter");
    game.refuses("fra: N prs B fast, N bor B fast", "banked before this winter");
    game.play("fra: N prs B fast, default bank").shows("fra: N prs");
    assert_eq!(game.dossier("fra").credits, 5);
}

#[test]
fn building_range_is_the_one_thing_that_a_new_credit_can_buy() {
    let mut game = at("W2011A", "ind: credits 1; ger: damaged ber 2012");
    game.refuses("fra: extend range", "bank a build first");
    game.refuses("usa: bank, extend range", "already unlimited");
    game.refuses("ger: bank, repair ber with credit", "banked before this winter");
    game.play("ind: extend range, bank, N del B fast").tells("all", "range is now 4");
    assert_eq!(game.dossier("ind").credits, 0);
}

#[test]
fn movement_a_nuke_walks_and_is_convoyed_as_an_army() {
    at("S2012M", "fra: N prs, N bor, F eng")
        .refuses("fra: N bor - bis", "No nuke can stand")
        .play("fra: N bor - bur, N prs - wsx, F eng C N prs - wsx")
        .shows("fra: N bur, N wsx, F eng");
}

#[test]
fn movement_a_nuke_takes_no_support_and_any_attack_dislodges_it() {
    let mut game = at("S2012M", "fra: N bur, A prs; ger: A mun");
    game.refuses("fra: A prs S N bur", "neither give nor receive");
    game.refuses("fra: A prs S N bur - bor", "neither give nor receive");
    game.play("ger: A mun - bur").shows("ger: A bur");
}

#[test]
fn movement_a_strike_voids_its_victims_orders_and_closes_the_target() {
    let mut game = at("S2012M", "rus: N mos; fra: A prs, A mar; ger: A mun, A ram; ita: A mil");
    game.play("rus: N mos ! bur; fra: A prs - bur").shows("fra: A prs, A mar");
    game.tells("all", "a nuke closed Burgundy").play("fra: A prs - bur").shows("fra: A bur, A mar");
    at("S2012M", "rus: N mos; fra: A prs; ger: A mun, A ram")
        .play("rus: N mos ! ram; fra: A prs - bur; ger: A mun - bur, A ram S A mun - bur")
        .shows("fra: A prs; ger: A mun")
        .tells("all", "A ram S A mun - bur: Void");
}

#[test]
fn step_3_all_nukes_launch_before_any_lands() {
    at("S2012M", "fra: N prs; gbr: N lon")
        .play("fra: N prs ! lon; gbr: N lon ! prs")
        .tells("all", "London is no longer a supply centre")
        .tells("all", "Paris is no longer a supply centre");
}

#[test]
fn step_3_a_target_is_closed_to_retreats_and_never_a_centre_again() {
    let mut game = at("S2012M", "rus: N mos; fra: A bur, A swi; ger: A mun");
    game.play("rus: N mos ! ham; fra: A bur - mun, A swi S A bur - mun");
    game.refuses("ger: A mun R ham", "struck by a nuke").play("ger: A mun R ber");
    assert_eq!(game.play("ger: A ber - ham").shows("ger: A ham").owner("ham"), "nobody");
}

#[test]
fn step_3_a_unit_whose_move_is_void_still_takes_no_support_to_hold() {
    at("S2012M", "rus: N mos; fra: A bur, A swi; ger: A mun, A ber")
        .play("rus: N mos ! boh; ger: A mun - boh, A ber S A mun; fra: A bur - mun, A swi S A bur - mun")
        .shows("fra: A mun, A swi")
        .tells("all", "was ordered to move");
}

#[test]
fn ruling_7_a_slow_nuke_takes_a_build_in_two_winters_and_appears_where_then_named() {
    let mut game = at("W2011A", "isr: A bur");
    game.refuses("isr: N neg B", "no nuke in production");
    game.play("isr: start nuke").shows("isr: A bur").until("W2012A");
    game.refuses("isr: N tlv B, A neg B", "no builds left");
    assert_eq!(game.play("isr: N tlv B").dossier("isr").nukes_in_production, 0);
    assert!(game.report("all").contains("N tlv B: Built"));
}

#[test]
fn ruling_7_without_its_second_order_a_nuke_is_lost() {
    let mut game = at("W2012A", "isr: A tlv, production 1");
    game.play("").shows("isr: A tlv, A neg").tells("isr", "lapsed");
    assert_eq!(game.dossier("isr").nukes_in_production, 0);
}

#[test]
fn ruling_7_a_nuke_cannot_be_captured() {
    at("S2012M", "gbr: N wal, A lvp; fra: A wsx")
        .play("fra: A wsx - wal")
        .shows("gbr: A lvp; fra: A wal");
}

#[test]
fn ruling_8_a_credit_adds_one_to_range_and_technology_passes_on_the_next_year() {
    let mut game = at("S2012M", "ger: credits 2");
    game.refuses("ger: accept tech from rus, give tech to cub", "no nuclear technology");
    game.play("rus: give tech to ger; ger: accept tech from rus").until("W2012A");
    assert_eq!(game.play("ger: extend range, extend range").nation("ger").range, Some(Spaces(5)));
    game.play("ger: give tech to cub; cub: accept tech from ger");
    assert_eq!(game.nation("cub").range, Some(Spaces(3)));
}

#[test]
fn ruling_9_a_nuke_moves_with_no_strength() {
    let position = "fra: N prs, A swi, A mar; ger: A mun; usa: N ram";
    at("S2012M", position).play("fra: N prs - bur; ger: A mun - bur").shows("ger: A bur");
    at("S2012M", position).play("fra: N prs - bur; usa: N ram - bur").shows("usa: N ram");
    at("S2012M", position).play("usa: N ram - mun; ger: A mun - boh").shows("usa: N mun");
    at("S2012M", position)
        .refuses("usa: N ram S A mun", "neither give nor receive")
        .play("usa: N ram - mun; ger: A mun S A mar - bur; fra: A mar - bur")
        .tells("all", "A mun S A mar - bur: Support given")
        .shows("usa: N ram");
}

#[test]
fn ruling_9_a_dislodged_nuke_retreats_as_an_army() {
    at("S2012M", "fra: N bur; ger: A mun")
        .play("ger: A mun - bur")
        .play("fra: N bur R prs")
        .shows("fra: N prs");
}

#[test]
fn build_nuke_starts_one_but_asks_where_when_one_waits_to_be_finished() {
    let mut game = at("W2011A", "");
    game.play("isr: build nuke").until("W2012A");
    game.refuses("isr: build nuke", "Say where to finish your nuke, as in \"N tlv B\"");
    game.refuses("isr: build a nuke", "Say where")
        .play("isr: build nuke in tlv")
        .shows("isr: A neg, N tlv");
}

#[test]
fn range_is_paid_for_by_a_credit_from_any_line_of_the_same_winter() {
    for orders in ["isr: extend range, bank", "isr: bank, extend range"] {
        let mut game = at("W2011A", "");
        assert_eq!(
            game.play(orders).nation("isr").range,
            Some(brink_maps::NuclearRange::Spaces(4))
        );
    }
    let mut game = at("W2011A", "isr: CTU neg");
    game.play("isr: extend range, CTU1 neg D").tells("all", "range is now 4");
    let verdicts = at("W2011A", "").review("isr", &["extend range", "extend range", "bank"]);
    let accepted = verdicts.iter().map(|it| matches!(it, brink_protocol::Verdict::Accepted { .. }));
    assert_eq!(Vec::from_iter(accepted), [true, false, true]);
}
