//! A position of New World Order from a line of text. The table's and the client's tests use it too.

use brink_maps::{PowerId, ProvinceId, world};
use brink_protocol::games::board::Piece;
use brink_protocol::games::nwo::{Agent, AgentKind, AgentStatus, Coalition, NwoView};
use brink_protocol::{Options, SeatId, Viewer};
use brink_rules::nwo::Nwo;
use brink_rules::{Game, Position, Rules, Seeds, Setup};

pub fn seat(nation: &str) -> SeatId {
    SeatId(world().powers().iter().position(|power| power.id == PowerId::of(nation)).unwrap() as u8)
}

pub fn opening(options: &[&str], seed: u64) -> Position {
    let (options, seeds) = (Options::parse(options).unwrap(), Seeds::from_number(seed));
    Nwo.start(&Setup { options, players: 42, seeds }).unwrap()
}

/// `fra: A prs, credits 2; cub: T bur` gives each item with its nation.
pub fn items(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let groups = text.split(';').filter_map(|group| group.split_once(':'));
    groups.flat_map(|(nation, list)| list.split(',').map(move |item| (nation.trim(), item.trim())))
}

/// The opening map in another phase, with its garrisons and only the units and secrets listed.
/// `only a b c` eliminates all other nations.
pub fn stage(phase: &str, text: &str) -> Position {
    let mut view = Nwo::view(opening(&[], 0).state::<Nwo>().unwrap(), Viewer::Everything);
    view.board.phase = phase.parse().unwrap();
    view.dossiers.iter_mut().for_each(|file| (file.agent, file.secret_vote) = (None, false));
    items(text).for_each(|(nation, item)| add(&mut view, nation, item));
    Position::of::<Nwo>(<Nwo as Game>::imagine(&view, 0))
}

fn add(view: &mut NwoView, nation: &str, item: &str) {
    let (power, id) = (PowerId::of(nation), ProvinceId::of);
    let dossier = &mut view.dossiers[seat(nation).index()];
    let agent = |kind, at| {
        let (status, spawn) = (AgentStatus::At(id(at)), Some(id(at)));
        Some(Agent { status, spawn, has_formed: true, ..Agent::unplaced(kind) })
    };
    match *item.split(' ').collect::<Vec<_>>() {
        ["T"] => dossier.agent = Some(Agent::unplaced(AgentKind::Terrorist)),
        ["P"] => dossier.agent = Some(Agent::unplaced(AgentKind::Pirate)),
        ["T", at] => dossier.agent = agent(AgentKind::Terrorist, at),
        ["P", at] => dossier.agent = agent(AgentKind::Pirate, at),
        ["CTU", at] => drop(dossier.ctus.insert(dossier.ctus.len() as u16 + 1, id(at))),
        ["bomb", at] => drop(dossier.bombs.insert(id(at))),
        ["ied", at] => drop(dossier.ieds.insert(id(at))),
        ["credits", number] => dossier.credits = number.parse().unwrap(),
        ["production", number] => dossier.nukes_in_production = number.parse().unwrap(),
        ["secret"] => dossier.secret_vote = true,
        ["owns", ref centres @ ..] => {
            view.board.owners.extend(centres.iter().map(|c| (id(c), power)))
        }
        ["damaged", at, year] => drop(view.damaged.insert(id(at), year.parse().unwrap())),
        ["with", second, third] => {
            let mut members = [nation, second, third].map(PowerId::of);
            members.sort_unstable();
            view.coalitions.push(Coalition { members, needs: 0 });
        }
        ["only", ref others @ ..] => {
            let lives = |it: PowerId| it == power || others.iter().any(|&o| PowerId::of(o) == it);
            view.board.owners.retain(|_, owner| lives(*owner));
            view.board.powers.iter_mut().for_each(|it| it.eliminated = !lives(it.id));
        }
        _ => {
            let piece = Piece { owner: Some(power), unit: item.parse().unwrap() };
            view.board.units.retain(|old| old.unit.province() != piece.unit.province());
            view.board.units.push(piece);
        }
    }
}
