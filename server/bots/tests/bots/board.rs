//! Whole games of standard, M.A.D. and Nuclear Diplomacy I.

use brink_bots::{Level, Simulation};
use brink_protocol::{Options, Verdict, Viewer};
use brink_rules::{Position, Rules};

const GAMES: [&str; 3] = ["standard", "mad", "nd1"];

pub fn series(game: &str, options: &[&str], players: u8, levels: &[Level]) -> Simulation {
    let options = Options::parse(options).unwrap();
    Simulation::new(brink_rules::by_id(game).unwrap(), &options, Some(players), levels).unwrap()
}

/// Choices pass their check, read back unchanged and form a tree, and an imagined state fits.
pub fn suits_its_viewer(rules: &dyn Rules, position: &Position, viewer: Viewer) {
    let view = position.view(viewer);
    let mut choices = rules.choices(&view, &[]).unwrap();
    choices.sort_by(|a, b| a.path.cmp(&b.path));
    for pair in choices.windows(2) {
        assert!(!pair[1].path.starts_with(&pair[0].path), "{pair:?}");
    }
    for choice in choices.iter().step_by(9) {
        let review = rules.review(&view, std::slice::from_ref(&choice.order)).unwrap();
        assert_eq!(review.verdicts, [Verdict::Accepted { order: choice.order.clone() }]);
        assert!(rules.describe(&view, &choice.order).is_some());
    }
    assert!(!rules.guidance(&view, &[]).unwrap().is_empty());
    assert_eq!(rules.imagine(&view, 1).unwrap().view(viewer), view);
}

#[test]
fn games_finish_at_every_table_size_and_every_view_holds_together() {
    for (game, players) in GAMES.into_iter().flat_map(|game| (2..=7).map(move |n| (game, n))) {
        let rules = brink_rules::by_id(game).unwrap();
        let fog = if players % 2 == 0 { "fog=true" } else { "fog=false" };
        let options = [fog, "short_table=rulebook", "turn_limit=4"];
        let games = series(game, &options, players, &[Level::Greedy, Level::Random]);
        let outcome = games.watch(players.into(), 0, |before, step| {
            let seat = *before.decision().awaited.last().unwrap();
            suits_its_viewer(rules, before, Viewer::Seat(seat));
            let stored = rules.load(&step.after.to_json()).unwrap();
            let reopened = rules.load_step(before, &stored, &step.events_json()).unwrap();
            assert_eq!(reopened.report(Viewer::Seat(seat)), step.report(Viewer::Seat(seat)));
        });
        assert!(outcome.unwrap().counts["capture"] > 0);
    }
}

#[test]
fn both_levels_use_their_missiles() {
    for (game, level) in
        ["mad", "nd1"].into_iter().flat_map(|g| [(g, Level::Random), (g, Level::Greedy)])
    {
        let outcome = series(game, &["turn_limit=5"], 7, &[level]).play(1, 0).unwrap();
        assert!(outcome.counts.contains_key("strike"), "{game} {outcome:?}");
    }
}

#[test]
fn greedy_beats_random() {
    for game in GAMES {
        let games = series(game, &["turn_limit=6"], 7, &[Level::Greedy, Level::Random]);
        let outcomes = (0..7).map(|number| games.play(1, number).unwrap());
        let wins =
            outcomes.filter(|it| it.winners.iter().any(|seat| it.bots[seat.index()] == "greedy"));
        assert!(wins.count() >= 5, "{game}");
    }
}
