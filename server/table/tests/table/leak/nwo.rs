//! New World Order's secrets, in the order of its table of who knows what.

#[path = "../../../../rules/tests/rules/nwo/stage.rs"]
mod stage;

use brink_protocol::codec::CodecError;
use brink_protocol::games::board::BoardView;
use brink_protocol::{NewTable, Options, Payload, Promise, SeatTitle};
use brink_rules::nwo::Nwo;
use brink_rules::{
    Choice, DealKinds, Described, GameInfo, Position, Review, Rules, Setup, SetupError, Step,
    Timing, Witness,
};
use brink_table::Entropy;
use serde_json::Value;

use super::Twins;
use crate::rig::{ENTROPY, Rig, SPECTATOR, Who, wanted};

/// The game, but starting from a staged position.
struct Staged(Position);

macro_rules! as_the_game_does {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result { Nwo.$name($($argument),*) })*
    };
}

impl Rules for Staged {
    fn start(&self, _: &Setup) -> Result<Position, SetupError> {
        Ok(self.0.clone())
    }

    as_the_game_does! {
        info() -> GameInfo;
        cases() -> Option<brink_rules::cases::Runner>;
        seats(options: &Options, players: u8) -> Result<Vec<SeatTitle>, SetupError>;
        load(state: &Value) -> serde_json::Result<Position>;
        load_step(before: &Position, after: &Position, events: &Value) -> serde_json::Result<Step>;
        unpack(view: &Payload) -> Result<Payload, CodecError>;
        imagine(view: &Payload, seed: u64) -> Result<Position, CodecError>;
        review(view: &Payload, lines: &[String]) -> Result<Review, CodecError>;
        timing(view: &Payload, line: &str) -> Option<Timing>;
        choices(view: &Payload, draft: &[String]) -> Result<Vec<Choice<String>>, CodecError>;
        describe(view: &Payload, line: &str) -> Option<Described>;
        guidance(view: &Payload, draft: &[String]) -> Result<String, CodecError>;
        deals() -> DealKinds;
        board_in(view: &Payload) -> Option<BoardView>;
        scores_in(view: &Payload) -> Vec<u32>;
        breach_in(witness: Witness<'_, Payload>, promise: Promise) -> Option<String>;
    }
}

/// Few nations survive, so that a phase needs few people to say ready.
const CAST: [&str; 7] = ["cub", "fra", "gbr", "ger", "ken", "usa", "zam"];

fn who(nation: &str) -> Who {
    stage::seat(nation).0
}

/// Twins that share one staged position, and differ by `secrets`.
fn twins(phase: &str, shared: &str, secrets: [&str; 2]) -> Twins {
    let wanted = NewTable { game_master: true, ..wanted("nwo", 42, "delay_seconds=0") };
    let [a, b] = secrets.map(|secret| {
        let position = format!("cub: only {}; {shared}; {secret}", CAST.join(" "));
        let rules = Box::leak(Box::new(Staged(stage::stage(phase, &position))));
        Rig::create(rules, &wanted, ENTROPY).unwrap().start_with(u8::MAX)
    });
    Twins { a, b, masked: None }
}

impl Twins {
    /// Those nations can tell the tables apart, and nobody else can.
    #[track_caller]
    fn assert_known_only_to(&mut self, nations: &[&str]) {
        let knowers: Vec<_> = nations.iter().map(|nation| who(nation)).collect();
        // One eliminated nation stands for the rest, which keeps the test quick.
        let is_asked = |seat: &Who| CAST.into_iter().chain(["alg"]).any(|it| who(it) == *seat);
        let excused: Vec<_> =
            (0..42).filter(|seat| !is_asked(seat)).chain(knowers.clone()).collect();
        self.assert_secret_from_all_but(&excused);
        knowers.into_iter().for_each(|knower| self.assert_known_to(knower));
    }
}

#[test]
fn units_ownership_bombardment_and_technology_are_public() {
    let mut twins = twins("S2013M", "", ["", ""]);
    twins.differ(who("fra"), &["give tech to ger"], &[]);
    twins.order(who("ger"), &["accept tech from fra"]);
    twins.assert_known_only_to(&["fra"]);
    twins.resolve();
    twins.assert_known_to(SPECTATOR);
    for fact in ["fra: N prs", "fra: owns ice", "fra: damaged prs 2014"] {
        let view = |fact| stage::stage("S2013M", fact).view(brink_protocol::Viewer::Public);
        assert_ne!(view(fact), view(""));
    }
}

#[test]
fn credits_production_ctus_and_builds_in_hand_are_the_owners_secret() {
    let mut twins = twins(
        "W2013A",
        "fra: A prs, A bur, F eng, F bis",
        ["fra: credits 2", "fra: CTU mun, CTU ber"],
    );
    // With no build to make at the second table, France is awaited all the same.
    twins.differ(who("fra"), &["start nuke", "CTU bor B", "default bank"], &[]);
    twins.fish(who("ger"), &["CTU1 mun D", "CTU mun B", "A mun B", "N bor B"]);
    twins.resolve();
    twins.fish(who("ger"), &["A mun - bur", "CTU1 mun - bur", "give 1 credit to fra"]);
    twins.both(|rig| rig.restart(5));
    twins.resolve();
    twins.assert_known_only_to(&["fra"]);
}

#[test]
fn a_fast_nuke_looks_like_a_slow_one() {
    let mut twins = twins("W2013A", "", ["fra: credits 1", "fra: production 1"]);
    twins.differ(who("fra"), &["N prs B fast"], &["N prs B"]);
    twins.resolve();
    twins.assert_known_only_to(&["fra"]);
}

#[test]
fn a_gift_of_credits_is_known_to_its_two_parties_and_a_missed_trade_to_its_giver() {
    let mut twins = twins("S2013M", "fra: credits 2", ["", ""]);
    twins.differ(who("fra"), &["give 2 credits to cub", "give tech to ger"], &[]);
    twins.resolve();
    twins.assert_known_only_to(&["fra", "cub"]);
}

#[test]
fn the_draw_of_terrorists_pirates_and_secret_votes_is_known_only_within_class_e() {
    let entropy = [2, 9].map(|seed| Entropy { draws: [seed; 32], ..ENTROPY });
    let mut twins = Twins::with_entropy("nwo", 42, "", entropy);
    let powers = (0..).zip(brink_maps::world().powers());
    let small = powers.filter(|(_, power)| power.class == Some(brink_maps::Class::E));
    let small: Vec<Who> = small.map(|(who, _)| who).collect();
    twins.fish(who("fra"), &["T prs B", "P eng B"]);
    twins.assert_secret_from_all_but(&small);
    assert!(twins.leak(&[]).is_some());
}

#[test]
fn who_controls_a_unit_how_many_there_are_and_where_with_their_devices_stay_hidden() {
    let secrets = ["ken: T bur, ied wsx, bomb ber; cub: P eng", "zam: T"];
    let mut twins = twins("F2013M", "fra: A prs, W mos, CTU mar; usa: N was; gbr: F nth", secrets);
    twins.differ(who("ken"), &["T bur IED"], &[]);
    twins.differ(who("cub"), &["P eng - bis"], &[]);
    let guesses = ["A prs - bur", "W mos D T bur", "CTU1 mar - bur", "T bur H", "detonate ber"];
    twins.fish(who("fra"), &guesses);
    twins.order(who("usa"), &["N was ! bis"]);
    twins.resolve();
    twins.differ(who("zam"), &[], &["T lon B"]);
    twins.resolve();
    twins.assert_known_only_to(&["ken", "cub", "zam"]);
}

#[test]
fn the_public_learns_an_effect_but_not_its_place_or_owner() {
    let secrets = ["cub: P eng; ken: bomb ber, ied bur", "ken: P nwg; zam: bomb ber, ied bur"];
    let mut twins = twins("S2013M", "gbr: F nth; fra: A prs", secrets);
    twins.differ(who("cub"), &["P eng attack nth"], &[]);
    twins.differ(who("ken"), &["detonate ber"], &["P nwg attack nth"]);
    twins.differ(who("zam"), &[], &["detonate ber"]);
    twins.order(who("fra"), &["A prs - bur"]);
    twins.resolve();
    twins.assert_known_only_to(&["cub", "ken", "zam"]);
    let kinds: Vec<_> = twins.a.frame(SPECTATOR).report.lines.iter().map(|it| &*it.kind).collect();
    assert!(["sunk", "bomb_blast", "ied_kill"].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn a_wing_learns_a_position_and_its_hunt_reads_as_a_plain_move() {
    let mut twins = twins("S2013M", "fra: W bur; ger: A ber", ["ken: T mun", "ken: T mos"]);
    twins.differ(who("fra"), &["W bur D T mun"], &["W bur - mun"]);
    twins.order(who("ger"), &["A ber S W bur - mun"]);
    twins.resolve();
    twins.assert_known_only_to(&["ken", "fra"]);
}

#[test]
fn a_wing_learns_neither_owner_nor_count_even_by_a_kill() {
    let mut twins = twins(
        "S2013M",
        "fra: W bur",
        ["ken: T mun; cub: T mar", "zam: T mun; cub: T mar; ken: T mar"],
    );
    twins.order(who("fra"), &["W bur D T mun"]);
    twins.resolve();
    twins.assert_known_only_to(&["ken", "zam"]);
}

#[test]
fn a_capture_names_the_controller_to_the_ctus_owner_alone() {
    let mut twins = twins("S2013M", "fra: CTU bur", ["ken: T bur", "zam: T bur"]);
    twins.differ(who("ken"), &["T bur IED"], &[]);
    twins.differ(who("zam"), &[], &["T bur IED"]);
    twins.assert_known_only_to(&["ken", "zam"]);
    twins.resolve();
    twins.assert_known_only_to(&["ken", "zam", "fra"]);
}

#[test]
fn the_captured_do_not_learn_whose_ctu_it_was() {
    let mut twins = twins("S2013M", "ken: T bur", ["fra: CTU bur", "ger: CTU bur"]);
    twins.order(who("ken"), &["T bur IED"]);
    twins.resolve();
    twins.assert_known_only_to(&["fra", "ger"]);
}

#[test]
fn an_eliminated_controller_gives_orders_unawaited_and_unnoticed() {
    let mut twins = twins("S2013M", "", ["mli: T bur", ""]);
    twins.differ(who("mli"), &["T bur - mun"], &[]);
    twins.resolve();
    twins.assert_known_only_to(&["mli"]);
    let view =
        twins.a.frame(who("mli")).view.open::<brink_protocol::games::nwo::NwoView>().unwrap();
    assert_eq!(view.dossiers[0].agent.unwrap().at(), "mun".parse().ok());
}

#[test]
fn who_nominated_a_coalition_how_many_did_and_who_was_first_are_secret() {
    let mut twins = twins("W2020A", "", ["", ""]);
    let (small, large) = (["nominate cub ken zam"], ["nominate fra gbr usa"]);
    twins.differ(who("ger"), &small, &large);
    twins.differ(who("fra"), &large, &small);
    twins.differ(who("usa"), &large, &[]);
    twins.resolve();
    twins.assert_known_only_to(&["ger", "fra", "usa"]);
    twins.resolve();
    twins.assert_known_only_to(&["ger", "fra", "usa"]);
}

#[test]
fn who_holds_or_cast_a_secret_vote_is_secret() {
    let mut twins =
        twins("S2023M", "fra: with gbr usa", ["ken: secret; cub: secret", "zam: secret"]);
    let vote = ["secret vote fra gbr usa"];
    twins.differ(who("ken"), &vote, &[]);
    twins.differ(who("zam"), &[], &vote);
    twins.fish(who("ger"), &vote);
    twins.resolve();
    twins.assert_known_only_to(&["ken", "cub", "zam"]);
}
