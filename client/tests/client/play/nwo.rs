//! New World Order's panel.

#[path = "../../../../server/rules/tests/rules/nwo/stage.rs"]
mod stage;

use brink_protocol::Viewer;
use egui::Role;
use egui_kittest::kittest::Queryable;

use super::Player;
use crate::rehearsal::Rehearsal;
use crate::small_screen::{SIDEWAYS, UPRIGHT};

fn player(nation: &str, phase: &str, position: &str) -> Player {
    let mut table = Rehearsal::new("nwo", &[], nation);
    table.position = stage::stage(phase, position);
    let frame = &mut table.frames[0];
    (frame.view, frame.phase) = (table.position.view(Viewer::Seat(table.seat)), phase.into());
    Player::at(table)
}

impl Player {
    fn choose_nation(&mut self, menu: &str, nation: &str) -> &mut Self {
        self.pick(Role::ComboBox, menu).click(nation)
    }

    fn vote(&mut self, how: &str) -> &mut Self {
        self.pick(Role::Button, &format!("{how}: Cuba, Kenya, Peru"))
    }
}

#[test]
fn a_nuke_is_aimed_within_its_range_and_confirmed() {
    let mut player = player("France", "S2013M", "fra: N prs");
    player.click("Paris, Fire, Berlin");
    assert!(player.sees("Distance: 3") && player.draft().is_empty());
    assert_eq!(player.click("Confirm strike").draft(), "N prs ! ber");
    assert!(player.paste("N Paris !!! Tokyo").sees("your range is 5"));
}

#[test]
fn hidden_units_and_sightings_are_drawn_and_ordered_by_clicks() {
    let mut player = player("France", "S2013M", "fra: W bur, CTU mar; ken: T mun; mli: T mos");
    assert!(player.sees("French CTU 1 (hidden)"));
    assert_eq!(player.0.query_all_by_label_contains("Unknown terrorist").count(), 1);
    player.click("Burgundy, Hunt terrorist, Munich, Marseille, CTU 1, Milan");
    assert_eq!(player.draft(), "W bur D T mun; CTU1 mar - mil");
    assert!(player.pick(Role::Tab, "Nation").sees("Terrorist in Munich"));
}

#[test]
fn a_hidden_unit_and_the_army_beside_it_each_wait_for_their_own_order() {
    let mut player = player("France", "S2013M", "fra: A mar, CTU mar, CTU mun; ger: A mun");
    assert!(player.sees("No order for the CTU in Munich"));
    assert!(player.paste("CTU1 mar - mil").sees("No order for the army in Marseille"));
    assert!(!player.paste("CTU2 mun H; A mar H").sees("No order for"));
}

#[test]
fn technology_credits_and_the_default_build_are_set_in_the_nation_tab() {
    let mut player = player("France", "S2013M", "fra: credits 3");
    player.pick(Role::Tab, "Nation").choose_nation("Give to", "Algeria (D)");
    player.choose_nation("To", "Brazil (B)").click("Send more, Send, A credit");
    assert_eq!(player.draft(), "give tech to alg; give 2 credits to bra; default bank");
    assert!(player.sees("Credits 3 → 1"));
    assert_eq!(
        player.choose_nation("Give to", "Nobody").click("Take back").draft(),
        "default bank"
    );
}

#[test]
fn a_nomination_shows_the_votes_that_it_would_need() {
    let mut player = player("France", "W2020A", "");
    player
        .pick(Role::Tab, "UN")
        .choose_nation("Second", "Chile (E)")
        .choose_nation("Third", "Algeria (D)");
    assert!(player.sees("Needs 35 votes · holds 3"));
    assert_eq!(player.click("Nominate").draft(), "nominate alg chl fra");
    assert_eq!(player.click("Withdraw").draft(), "");
}

#[test]
fn the_ballot_warns_while_silence_would_count_as_yes() {
    let position = "cub: with ken per, with usa rus; zam: secret";
    assert!(!player("Zambia", "S2022M", position).sees("YES"));
    let mut player = player("Zambia", "S2023M", position);
    assert!(player.sees("count as YES") && player.sees("Ready, voting yes to all"));
    assert!(player.pick(Role::Tab, "UN").sees("Needs 39 votes"));
    assert!(player.vote("Secret vote").sees("count as YES"));
    assert!(!player.vote("No").sees("YES"));
    player.vote("Yes");
    assert_eq!(player.draft(), "secret vote cub ken per; vote yes cub ken per");
}

#[test]
fn the_table_of_nations_sorts_by_votes() {
    let mut player = player("France", "S2013M", "cub: owns ice bak");
    let is_above = |player: &Player| {
        let top = |name| player.0.get_by_role_and_label(Role::Label, name).rect().top();
        top("Cuba") < top("China")
    };
    assert!(!is_above(player.pick(Role::Tab, "Powers")));
    assert!(is_above(player.click("Votes")));
}

#[test]
fn the_affairs_and_the_ballot_fit_a_phone() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut player =
            player("Zambia", "S2023M", "cub: with ken per; zam: secret, credits 3, CTU mar");
        player.resize(size).check("nwo");
        for tab in ["Orders", "Nation", "UN"] {
            player.pick(Role::Tab, tab).check(&format!("nwo {tab}"));
        }
        player.0.get_by_label("Yes: Cuba, Kenya, Peru").scroll_to_me();
        assert_eq!(player.resize(size).vote("Yes").draft(), "vote yes cub ken per");
    }
}
