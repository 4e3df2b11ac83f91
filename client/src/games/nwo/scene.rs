//! What New World Order adds to the map.

use brink_maps::{NuclearRange, PowerId, ProvinceId, Star, UnitKind, world};
use brink_protocol::games::nwo::{AgentKind, Dossier, NwoView};
use brink_rules::Click;
use brink_rules::nwo::Nwo;

use super::name;
use crate::model::{Icon, Scene, Situation, Token};

pub(super) fn of(view: &NwoView, now: &Situation) -> Option<Scene> {
    let mut scene = Scene::of(&view.board)?;
    add_damage(&mut scene, view, now);
    add_votes(&mut scene, view);
    add_range(&mut scene, view, now);
    view.dossiers.iter().for_each(|dossier| add_secrets(&mut scene, dossier));
    for seen in &view.sightings {
        scene.tokens.push(Token::new(icon(seen.kind), None, seen.at, seen.kind.name()));
        scene.lit.insert(seen.at);
    }
    Some(scene)
}

fn icon(kind: AgentKind) -> Icon {
    match kind {
        AgentKind::Terrorist => Icon::Letter('T'),
        AgentKind::Pirate => Icon::Skull,
    }
}

fn add_damage(scene: &mut Scene, view: &NwoView, now: &Situation) {
    for &at in &view.ruins {
        scene.look(at).wasteland = true;
    }
    for &at in &view.struck {
        scene.look(at).closed = true;
    }
    let by_wing = view.bombarded.iter().map(|&at| (at, "until the wing leaves".to_owned()));
    let by_stealth = view.damaged.iter().map(|(&at, year)| (at, format!("through winter {year}")));
    for (at, how_long) in by_wing.chain(by_stealth) {
        let look = scene.look(at);
        look.hatch = Some(now.palette.map.fire.gamma_multiply(0.8));
        look.notes.push(format!("Bombarded: no supply {how_long}"));
    }
}

fn add_votes(scene: &mut Scene, view: &NwoView) {
    let survives =
        |power: PowerId| view.board.powers.iter().any(|it| it.id == power && !it.eliminated);
    for city in world().provinces().iter().filter(|city| city.star.is_some()) {
        let founder =
            world().home_of(city.id).filter(|&it| city.star == Some(Star::Gold) && survives(it));
        let holder = view.board.owners.get(&city.id).or(view.white_stars.get(&city.id)).copied();
        let look = scene.look(city.id);
        look.star_passes = founder.is_none();
        look.notes.push(match (founder, holder) {
            (Some(founder), _) => format!("Votes for {} while it survives", name(founder)),
            (None, Some(holder)) => format!("Votes for {}", name(holder)),
            (None, None) => "Votes for whoever takes it".to_owned(),
        });
    }
}

/// The reach of the nuke that is picked, or under the pointer. Aiming lights its targets anyway.
fn add_range(scene: &mut Scene, view: &NwoView, now: &Situation) {
    let from = match now.path {
        [] => now.hovered,
        [Click::Province(from)] => Some(*from),
        _ => None,
    };
    let desk = Nwo::desk(view);
    let nuke =
        from.and_then(|from| desk.piece_at(from)).filter(|it| it.unit.kind == UnitKind::Nuke);
    let Some((from, range)) =
        nuke.and_then(|it| Some((it.province(), desk.nation(it.owner?)?.range?)))
    else {
        return;
    };
    scene.look(from).notes.push(format!("Nuclear range: {}", super::affairs::range_words(range)));
    if let NuclearRange::Spaces(spaces) = range {
        let provinces = world().provinces().iter().map(|province| province.id);
        for at in provinces.filter(|&at| world().distance(from, at) <= spaces) {
            scene.look(at).tint = Some(now.palette.map.failure.gamma_multiply(0.13));
        }
    }
}

fn add_secrets(scene: &mut Scene, dossier: &Dossier) {
    let token = |icon, at: ProvinceId, noun: &str| {
        Token::new(icon, Some(dossier.power), at, &format!("{noun} (hidden)"))
    };
    if let Some((agent, at)) = dossier.agent.and_then(|agent| Some((agent, agent.at()?))) {
        scene.tokens.push(token(icon(agent.kind), at, agent.kind.name()));
    }
    for (number, &at) in &dossier.ctus {
        let badge = (dossier.ctus.len() > 1).then(|| number.to_string());
        scene.tokens.push(Token { badge, ..token(Icon::Shield, at, &format!("CTU {number}")) });
    }
    scene.tokens.extend(dossier.bombs.iter().map(|&at| token(Icon::Letter('B'), at, "bomb")));
    scene.tokens.extend(dossier.ieds.iter().map(|&at| token(Icon::Letter('!'), at, "IEDs")));
}
