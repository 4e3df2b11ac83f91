//! New World Order's own choices, as the USA makes them.

use brink_maps::{PowerId, ProvinceId, Unit, UnitKind, world};
use brink_protocol::games::board::Piece;
use brink_protocol::games::nwo::{Agent, AgentKind, AgentStatus, Coalition, NwoView};
use brink_protocol::{Options, Payload, Viewer};
use brink_rules::{Seeds, Setup};

use crate::tactics::{check, count};

const USA: PowerId = PowerId::of("usa");
const INDIA: PowerId = PowerId::of("ind");

/// The opening board, with no units, in another phase.
fn view(phase: &str, change: impl FnOnce(&mut NwoView)) -> Payload {
    let setup = Setup { options: Options::default(), players: 42, seeds: Seeds::from_number(0) };
    let position = brink_rules::by_id("nwo").unwrap().start(&setup).unwrap();
    let seat = position.view(Viewer::Public).open::<NwoView>().unwrap().board.seat_of(USA).unwrap();
    let mut view = NwoView::clone(&position.view(Viewer::Seat(seat)).open().unwrap());
    view.board.phase = phase.parse().unwrap();
    change(&mut view);
    Payload::new("nwo", view)
}

fn arm_everyone(view: &mut NwoView) {
    view.board.units.clear();
    for power in world().powers() {
        let unit = Unit::new(UnitKind::Nuke, power.capital);
        view.board.units.push(Piece { owner: Some(power.id), unit });
    }
}

fn struck_by_india(view: &mut NwoView) {
    view.nations.iter_mut().find(|nation| nation.id == USA).unwrap().struck_by.insert(INDIA);
}

#[test]
fn a_nuke_waits_until_it_is_needed_in_answer() {
    check(&view("S2015M", arm_everyone), |orders| count(orders, "!") == 0);
    let provoked = view("S2015M", |view| {
        arm_everyone(view);
        struck_by_india(view);
    });
    let hits = |orders: &[String], centre: &ProvinceId| count(orders, &format!("! {centre}")) == 1;
    check(&provoked, |orders| world()[INDIA].centres.iter().any(|centre| hits(orders, centre)));
}

#[test]
fn a_struck_nation_builds_a_nuke() {
    check(&view("W2015A", |_| ()), |orders| count(orders, " B") == world()[USA].centres.len());
    check(&view("W2015A", struck_by_india), |orders| count(orders, "start nuke") == 1);
}

#[test]
fn a_terrorist_bombs_a_rivals_centre_and_not_its_own() {
    let with_terrorist_in = |power: PowerId| {
        view("S2015M", |view| {
            let status = AgentStatus::At(world()[power].capital);
            view.dossiers[0].agent =
                Some(Agent { status, ..Agent::unplaced(AgentKind::Terrorist) });
        })
    };
    check(&with_terrorist_in(INDIA), |orders| count(orders, "bomb") == 1);
    check(&with_terrorist_in(USA), |orders| count(orders, "bomb") == 0);
}

#[test]
fn votes_for_itself_and_never_for_its_attacker() {
    let ballot = view("S2040M", |view| {
        struck_by_india(view);
        let trios = [["bra", "jpn", "usa"], ["bra", "ind", "jpn"]];
        view.coalitions =
            trios.map(|ids| Coalition { members: ids.map(PowerId::of), needs: 36 }).into();
    });
    check(&ballot, |orders| {
        count(orders, "vote yes") == 1 && count(orders, "yes bra jpn usa") == 1
    });
}
