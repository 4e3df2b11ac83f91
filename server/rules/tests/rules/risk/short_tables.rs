//! Fewer than seven players, with the powers shared out.

use super::*;

fn table(players: u8) -> Game {
    opening(players, "short_table=rulebook nukes_each=0", 0)
}

#[test]
fn goes_and_arsenals_belong_to_the_player() {
    let view = opening(3, "short_table=rulebook", 0).view();
    assert_eq!((view.order.len(), view.stockpile), (3, 9));
    let mut game = table(4).units("fra: A par; aus: A tyr; ger: A mun");
    game.act("fra", "A par - bur").act("fra", "A tyr - boh");
    assert_eq!(game.prompt(), "go ger");
}

#[test]
fn a_players_powers_help_each_other_unasked() {
    let mut game = table(4).units("fra: A bur; aus: A tyr; ger: A mun");
    assert_eq!(game.act("fra", "A bur - mun with tyr").view().dice.rolls.len(), 3);
}

#[test]
fn builds_stay_with_each_power() {
    let mut game = table(4).units("fra: A bur, A gas; aus: A tyr").fall();
    game.silence_until("W1901A");
    assert_eq!(game.refusal("fra", "build nuke for France"), "A nuke takes two spare centres");
    game.act("fra", "build nuke").said("Austria builds a nuke.");
    assert_eq!(game.refusal("fra", "A vie B"), "You have no builds left");
    assert_eq!(game.act("fra", "A par B").of("fra"), "A bur, A gas, A par");
}

#[test]
fn an_unplayed_unit_defends_but_never_helps_retreats_or_mutates() {
    let mut game =
        table(6).units("aus: A tri, A tyr; ita: A ven, A rom").armed("aus").dice(&[6, 1, 6]);
    assert_eq!(game.refusal("aus", "A tri - ven with rom"), "The army in Rome has no player");
    game.act("aus", "A tri - ven").act("aus", "nuke rom");
    assert_eq!((game.of("ita").as_str(), game.view().dice.rolls.len()), ("", 2));
}

#[test]
fn with_two_players_italy_is_closed_until_a_coin_gives_it_to_one() {
    let mut game = table(2).units("aus: A tri; ita: A rom").armed("aus");
    assert_eq!((game.phase().as_str(), game.view().board.centres_to_win), ("S1914M", Some(18)));
    assert!(game.refusal("aus", "A tri - ven").starts_with("Venice is closed"));
    assert_eq!(game.refusal("aus", "nuke rom"), "Rome is out of play");
    assert_eq!(game.seat_of("ita"), None);
    game.silence_until("S1915M").said("Italy joins");
    assert!(game.seat_of("ita").is_some() && game.view().board.closed.is_empty());
}

#[test]
fn with_two_players_eighteen_centres_win() {
    let fall = |centres| {
        let game = table(2).edit(|state| state["board"]["phase"] = json!("F1914M"));
        let mut game = game.owning("fra", centres);
        game.silence_until("W1914A").position.ending().map(|ending| ending.winners.clone())
    };
    assert_eq!(fall("bel hol spa por nwy swe den"), None);
    assert_eq!(fall("bel hol spa por nwy swe den tun"), Some(vec![SeatId(0)]));
}
