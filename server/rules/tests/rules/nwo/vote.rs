//! Stars, nominations and the vote.

use brink_maps::{PowerId, Star, world};
use brink_protocol::EndingKind;
use brink_rules::nwo::Nwo;

use super::stage::{opening, seat};
use super::{Play, at, id};

/// `voters` nations with one vote each vote yes to a trio.
fn ayes(trio: &str, voters: usize) -> String {
    let nations = world().powers().iter().take(voters);
    nations.map(|nation| format!("{}: vote yes {trio};", nation.id)).collect()
}

#[track_caller]
fn assert_won(game: &Play, trio: &str, words: &str) {
    let ending = game.position.ending().unwrap();
    let winners: Vec<_> = trio.split(' ').map(seat).collect();
    assert_eq!((ending.kind, &ending.winners), (EndingKind::Victory, &winners));
    assert!(ending.reason.contains(words), "{}", ending.reason);
}

#[test]
fn votes_a_gold_star_passes_only_when_its_nation_is_eliminated() {
    let mut game = at("F2012M", "usa: F hav, F crb; cub: owns jam");
    game.play("");
    assert_eq!((game.nation("usa").votes, game.nation("cub").votes), (1, 1));
    game.play("cub: bank").until("F2013M").play("usa: F crb - jam");
    assert_eq!((game.nation("usa").votes, game.nation("cub").votes), (2, 0));
}

#[test]
fn votes_a_red_star_goes_to_whoever_holds_it_in_winter_and_is_a_centre() {
    let mut game = at("S2012M", "gbr: F grs; swe: owns ice");
    assert_eq!(game.play("gbr: F grs - ice").nation("swe").votes, 2);
    game.play("");
    assert_eq!((game.nation("gbr").votes, game.nation("swe").votes, game.builds("gbr")), (2, 1, 6));
}

#[test]
fn votes_a_white_star_votes_but_supplies_nothing() {
    let mut game = at("F2012M", "usa: N was, N nyc; ger: owns ice");
    game.play("usa: N was ! ice, N nyc ! ber");
    assert_eq!((game.nation("ger").votes, game.builds("ger")), (2, 2));
}

#[test]
fn ruling_4_armies_and_fleets_take_a_white_star_and_a_gold_one_still_waits() {
    for (kind, votes) in [("F", 2), ("W", 1)] {
        let mut game =
            at("S2012M", &format!("usa: N was, N nyc; gbr: {kind} grs, A sil; ger: owns ice"));
        game.play("usa: N was ! ice, N nyc ! ber")
            .play(&format!("gbr: {kind} grs - ice, A sil - ber"));
        assert_eq!((game.nation("gbr").votes, game.nation("ger").votes), (votes, 3 - votes));
        assert_eq!(game.view().white_stars[&id("ber")], PowerId::of("gbr"));
    }
    assert_eq!(at("F2012M", "fra: N ham").play("").owner("ham"), "ger");
}

#[test]
fn ruling_4_an_eliminated_powers_white_stars_turn_neutral() {
    let mut game = at("F2012M", "usa: N was, F gmx");
    game.play("usa: N was ! hav");
    assert!(game.view().white_stars.is_empty() && game.nation("cub").votes == 0);
    assert_eq!(game.until("F2013M").play("usa: F gmx - hav").nation("usa").votes, 2);
}

#[test]
fn ruling_19_from_the_first_vote_year_each_power_may_nominate_one_trio_of_survivors() {
    at("W2019A", "").refuses("usa: nominate cub ken per", "open in winter 2020");
    Play::from(opening(&["first_vote_year=2010"], 1)).play("usa: nominate cub ken per");
    let mut game = at("W2020A", "usa: only rus cub ken per");
    game.refuses("usa: nominate cub ken ger", "Germany is eliminated");
    game.refuses("usa: nominate cub ken ken", "three different nations");
    game.play("usa: nominate usa rus cub, nominate cub ken per; rus: nominate per cub ken");
    game.tells("all", "On the ballot: Cuba, Kenya and Peru, who need 31 votes");
    assert_eq!(game.view().coalitions.len(), 1);
    assert!(game.play("").view().coalitions.is_empty(), "a ballot lasts one spring");
}

#[test]
fn ruling_21_the_votes_needed_are_a_majority_plus_each_members_class() {
    let stars = world().provinces().iter().filter(|it| it.star.is_some());
    assert_eq!(stars.clone().filter(|it| it.star == Some(Star::Gold)).count(), 42);
    let majority = stars.count() as u16 / 2 + 1;
    let needs = |trio: [&str; 3]| Nwo::votes_needed(trio.map(PowerId::of)) - majority;
    assert_eq!(needs(["cub", "ken", "per"]), 0);
    let others = ["usa", "fra", "ger", "pol"].map(|nation| needs(["cub", "ken", nation]));
    assert_eq!((others, needs(["usa", "rus", "fra"])), ([4, 3, 2, 1], 11));
}

#[test]
fn coalition_wins_with_the_votes_it_needs_and_not_one_fewer() {
    let mut game = at("S2021M", "cub: with ken per");
    assert!(game.play(&ayes("cub ken per", 30)).position.ending().is_none());
    game.tells("all", "30 of 31 votes. Yes: Algeria, Argentina").tells("all", "All others: no");
    assert_won(
        at("S2021M", "cub: with ken per").play(&ayes("cub ken per", 31)),
        "cub ken per",
        "31",
    );
}

#[test]
fn coalition_all_of_a_nations_votes_go_to_each_yes() {
    let mut game = at("S2021M", "cub: with ken per, with ken zam, with per zam; usa: owns ice bak");
    game.refuses("usa: vote yes cub ken usa", "not on the ballot");
    game.play("usa: vote yes cub ken per, vote yes cub ken zam, vote no cub per zam");
    assert_eq!(Vec::from_iter(game.view().last_vote.iter().map(|it| it.votes())), [3, 3, 0]);
}

#[test]
fn ruling_20_no_ballot_is_a_no_in_the_first_two_votes_and_a_yes_from_the_third() {
    for (spring, votes) in [("S2021M", 0), ("S2022M", 0), ("S2023M", 40)] {
        let mut game = at(spring, "cub: with ken usa, with ken rus");
        game.play("usa: vote no to the rest; rus: vote yes cub ken rus");
        assert_eq!(
            game.view().last_vote[1].votes(),
            votes,
            "a coalition left off a ballot is a no"
        );
    }
}

#[test]
fn ruling_20_ballots_go_with_spring_orders_and_use_the_votes_held_after_winter() {
    let mut game = at("S2021M", "cub: with ken per; gbr: F grs; swe: owns ice");
    game.play("gbr: F grs - ice; swe: vote yes cub ken per").tells("all", "2 of 31");
    game.refuses("swe: vote no to the rest", "spring");
}

#[test]
fn ruling_20_a_secret_vote_is_separate_nameless_and_cast_only_on_purpose() {
    let mut game = at("S2021M", "cub: with ken per; zam: secret; mli: secret");
    game.refuses("usa: secret vote cub ken per", "no secret vote");
    let orders = ayes("cub ken per", 30) + "zam: vote no cub ken per, secret vote cub ken per";
    assert_won(game.play(&orders).tells("all", "1 secret vote"), "cub ken per", "31 votes");
    assert!(!game.report("all").contains("Zambia"));
    let mut game = at("S2023M", "cub: with ken per; zam: secret");
    assert_eq!(game.play("").view().last_vote[0].secret_votes, 0);
}

#[test]
fn tie_breaks_a_to_d_in_their_order() {
    // With no ballots in 2023, both pass with every vote. Zambia's is nominated second.
    let decide = |more: &str, rival: &str, words: &str| {
        let mut game = at("S2023M", &format!("cub: with ken {rival}, with ken zam; {more}"));
        assert_won(game.play(""), "cub ken zam", words);
    };
    decide("", "pol", "largest margin");
    decide("zam: owns jam osl; per: owns ice", "per", "most centres");
    decide("zam: owns ice, credits 5; per: owns jam", "per", "most votes");
    decide("per: credits 1", "per", "fewest nukes and credits");
    for arsenal in ["N tlv", "production 1"] {
        let mut game = at("S2023M", &format!("cub: with isr ken, with ken prk; isr: {arsenal}"));
        assert_won(game.play(""), "cub ken prk", "fewest nukes and credits");
    }
}

#[test]
fn tie_break_e_and_ruling_19_the_earliest_receipt_is_nominated_first() {
    for (first, second) in [("per", "zam"), ("zam", "per")] {
        let mut game = at("W2022A", "");
        let nominate = |nation: &str, third: &str| format!("{nation}: nominate cub ken {third};");
        game.play(&(nominate("usa", first) + &nominate("fra", second) + &nominate("alg", first)));
        assert_won(game.play(""), &format!("cub ken {first}"), "first nomination");
    }
}
