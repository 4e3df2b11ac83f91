//! Every game, played through the whole client against a real server.

use brink_bots::Level;
use brink_protocol::games::risk::{Prompt, RiskView};
use brink_protocol::{NewTable, Options, Request, SeatId, Stage, TableId};
use brink_remote::{OpenTable, ProfileFolder};
use brink_rules::risk::NuclearRisk;
use brink_rules::{Click, Rules};
use tempfile::TempDir;

use super::desk::Desk;
use super::server::{Player, TestServer};

/// The buttons that end the player's part in a phase, a go or a prompt.
const DONE: [&str; 8] = [
    "Ready",
    "End go",
    "Pass",
    "Refuse",
    "Take the default retreat",
    "Place them for me",
    "Build no more",
    "Remove the farthest units",
];

/// A client in the first seat of a started game. Every order goes through its widgets; `witness`
/// is the same player's second connection, and only reads what the server holds.
pub struct Sitting {
    pub desk: Desk,
    pub witness: Player,
    pub table: TableId,
}

impl Sitting {
    pub fn begin(server: &TestServer, game: &str, options: &[&str]) -> Self {
        let quick = ["move_seconds=none", "retreat_seconds=none", "build_seconds=none"];
        let options = Options::parse(quick.iter().chain(options)).unwrap();
        let options = options.or("bots", Level::Greedy).or("bot_pace_ms", 0);
        let sitting =
            Self::at(server, NewTable { game: game.into(), options, ..Default::default() });
        sitting.witness.ask(sitting.table, Request::Start {});
        sitting
    }

    pub fn at(server: &TestServer, table: NewTable) -> Self {
        let folder = TempDir::new().unwrap();
        let mut profile = ProfileFolder::open(Some(folder.path().into())).unwrap();
        profile.set_name("Ada").unwrap();
        let witness = Player::new(profile.login(&server.link).unwrap());
        let table = witness.create(table);
        let mut desk = Desk::with_profile(folder);
        desk.enter("Link to join", &server.link.to_table(table).to_string());
        Self { desk, witness, table }
    }

    pub fn stored(&self) -> OpenTable {
        self.witness.until(self.table, |table| table.frame().is_some())
    }

    /// Answers each decision until `enough` holds. `orders` says what to type first.
    fn play(&mut self, orders: fn(&OpenTable) -> Vec<String>, enough: impl Fn(&OpenTable) -> bool) {
        loop {
            let now = self.witness.until(self.table, |table| enough(table) || table.needs_you());
            if enough(&now) {
                return;
            }
            self.desk.see(&now.frame().unwrap().title);
            let rules = brink_rules::by_id(&now.info.as_ref().unwrap().game).unwrap();
            let what_now = rules.guidance(&now.frame().unwrap().view, &now.draft.orders).unwrap();
            assert!(!what_now.is_empty(), "{} has no guidance", now.frame().unwrap().title);
            self.desk.see(&what_now);
            for order in orders(&now) {
                self.desk.enter("Typed orders", &order);
                self.desk.click_any(&["Confirm strike"]);
            }
            let Self { desk, witness, table } = self;
            desk.click_until(&DONE, || {
                let later = witness.until(*table, |_| true);
                later.draft.decision != now.draft.decision || !later.needs_you()
            });
        }
    }

    /// How many of the first power's orders the server has reported on.
    fn orders_reported(&self) -> usize {
        let table = self.stored();
        let rules = brink_rules::by_id(&table.info.as_ref().unwrap().game).unwrap();
        let you = rules.board_in(&table.frame().unwrap().view).unwrap().you;
        let lines = table.frames.iter().flat_map(|frame| &frame.report.lines);
        let yours = lines.filter(|line| line.power.is_some_and(|power| you.contains(&power)));
        yours.filter(|line| line.order.contains(" - ")).count()
    }
}

/// All of a bot's orders for the seat, as one line.
fn advice(table: &OpenTable) -> Vec<String> {
    let orders = brink_bots::orders(Level::Greedy, &table.frame().unwrap().view, 1).unwrap();
    (!orders.is_empty()).then(|| orders.join("; ")).into_iter().collect()
}

/// Whether a spring has come after a whole year. An opening winter does not count.
fn a_year_on(first: &str) -> impl Fn(&OpenTable) -> bool + use<> {
    let year = |phase: &str| phase[1..5].parse::<u32>().unwrap();
    let first = year(first) + u32::from(first.starts_with('W'));
    move |table| {
        table.frame().is_some_and(|it| it.phase.starts_with('S') && year(&it.phase) > first)
    }
}

fn play_a_year(game: &str) {
    let server = TestServer::start();
    let mut sitting = Sitting::begin(&server, game, &[]);
    let first = sitting.stored().frame().unwrap().phase.clone();
    sitting.play(advice, a_year_on(&first));
    let title = sitting.stored().frame().unwrap().title.clone();
    sitting.desk.see(&title);
    assert!(sitting.orders_reported() > 0, "no typed move of {game} was adjudicated");
}

#[test]
fn a_year_of_diplomacy() {
    play_a_year("standard");
}

#[test]
fn a_year_of_mad() {
    play_a_year("mad");
}

#[test]
fn a_year_of_nuclear_diplomacy() {
    play_a_year("nd1");
}

#[test]
fn a_year_of_the_new_world_order() {
    play_a_year("nwo");
}

#[test]
fn a_year_of_nuclear_risk() {
    let server = TestServer::start();
    let mut sitting = Sitting::begin(&server, "nuclear-risk", &[]);
    sitting.desk.click("Always pass");
    let view = |table: &OpenTable| table.frame().map(|it| it.view.open::<RiskView>().unwrap());
    let passes = |table: &OpenTable| view(table).is_some_and(|it| it.players[0].always_passes);
    sitting.witness.until(sitting.table, passes);
    let my_go =
        |table: &OpenTable| view(table).is_some_and(|it| it.prompt == Prompt::Go(SeatId(0)));
    sitting.play(|_| Vec::new(), my_go);
    sitting.desk.see("Your go. Move or attack");

    let now = sitting.stored();
    let units = view(&now).unwrap().board.units.clone();
    let empty = |province| units.iter().all(|piece| piece.unit.province() != province);
    let choices = NuclearRisk.choices(&now.frame().unwrap().view, &[]).unwrap();
    let plain_move = choices.iter().find_map(|choice| match choice.path[..] {
        [Click::Province(from), Click::Province(to)] if empty(to) => Some([from, to]),
        _ => None,
    });
    let [from, to] = plain_move.unwrap().map(|it| brink_maps::europe().place_name(it));
    sitting.desk.click(&from);
    sitting.desk.click(&to);
    sitting.desk.see(&format!("in {from} moves to {to}."));
    sitting.play(|_| Vec::new(), a_year_on("S1901M"));
    sitting.desk.see("1902");
}

#[test]
fn a_whole_game_of_cities() {
    let server = TestServer::start();
    let mut sitting = Sitting::begin(&server, "cities", &["turn_limit=4"]);
    sitting.desk.click("Aim at Birch");
    sitting.witness.until(sitting.table, |table| table.draft.orders == ["fire 1 at Birch"]);
    sitting.desk.click("Ready");
    sitting.desk.see("Avaria fires 1 nuke at Birch");
    sitting.play(advice, |table| table.stage() == Some(Stage::Finished));
    sitting.desk.see("GAME OVER");
    let reason = sitting.stored().info.unwrap().ending.unwrap().reason;
    sitting.desk.see(&reason);
}
