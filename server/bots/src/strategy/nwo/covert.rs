//! Terrorists and pirates harry whoever the bot likes least, and CTUs and idle wings hunt them.

use brink_judge::Order;
use brink_maps::ProvinceId;
use brink_protocol::games::nwo::{AgentKind, AgentStatus};
use brink_rules::nwo::{Deed, Hidden, NwoOrder};
use rand::seq::SliceRandom;

use crate::Dice;
use crate::nwo::Draft;
use crate::strategy::chart::Area;
use crate::strategy::strikes::Targets;
use crate::strategy::theatre::Theatre;

/// Ranks provinces by the harm that a hidden unit could do in and around them.
struct Mischief<'a> {
    /// Centres that are damaged, or hold a bomb of the bot's.
    wrecked: Vec<ProvinceId>,
    theatre: &'a Theatre<'a>,
    targets: Targets<'a>,
}

impl<'a> Mischief<'a> {
    fn new(draft: &Draft<'_>, theatre: &'a Theatre<'a>) -> Self {
        let bombs = draft.desk.dossier().into_iter().flat_map(|dossier| &dossier.bombs);
        let wrecked = draft.desk.view.damaged.keys().chain(bombs).copied().collect();
        Self { wrecked, theatre, targets: Targets::as_they_stand(theatre, 1.0) }
    }

    /// What it is worth to put a centre out of work.
    fn sabotage(&self, area: Area) -> f32 {
        let is_done = self.wrecked.contains(&self.theatre.chart.id(area));
        if is_done || self.theatre.spared[area] { 0.0 } else { self.targets.centre(area) }
    }

    /// These provinces, with the most promising first.
    fn rank(&self, areas: impl Iterator<Item = Area>, dice: &mut Dice) -> Vec<ProvinceId> {
        let chart = self.theatre.chart;
        let promise = |area: Area| {
            let around = chart.borders[area].iter().map(|&near| self.sabotage(near).max(0.0));
            3.0 * self.sabotage(area).max(0.0) + around.sum::<f32>()
        };
        let mut ranked: Vec<_> = areas.map(|area| (promise(area), chart.id(area))).collect();
        ranked.shuffle(dice);
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, id)| id).collect()
    }
}

/// Chooses the spawn point of a terrorist or a pirate.
pub(super) fn place(draft: &mut Draft<'_>, theatre: &Theatre<'_>, dice: &mut Dice) {
    let agent = draft.desk.dossier().and_then(|dossier| dossier.agent);
    if let Some(agent) = agent.filter(|agent| agent.status == AgentStatus::Unplaced) {
        let points = Mischief::new(draft, theatre).rank(0..theatre.chart.areas(), dice);
        draft.offer_first(points.into_iter().map(|at| NwoOrder::Spawn { kind: agent.kind, at }));
    }
}

/// Adds to a movement phase's orders.
pub(super) fn work(draft: &mut Draft<'_>, theatre: &Theatre<'_>, dice: &mut Dice) {
    let (desk, chart) = (draft.desk, theatre.chart);
    hunt(draft);
    for (unit, at) in desk.hidden_units() {
        let deeds = match unit {
            Hidden::Agent(kind) => {
                mischief(kind, chart.area(at), &Mischief::new(draft, theatre), dice)
            }
            Hidden::Ctu(_) => patrol(draft, theatre, at),
        };
        draft.offer_first(deeds.into_iter().map(|deed| NwoOrder::Covert { unit, at, deed }));
    }
    for &at in desk.dossier().into_iter().flat_map(|dossier| &dossier.bombs) {
        let area = chart.area(at);
        // Damage done in spring could be cleared by a unit that walks in before winter.
        let is_foreign = theatre.owner[area].is_some_and(|side| side != theatre.me);
        if theatre.is_fall && is_foreign && !theatre.spared[area] {
            draft.offer(NwoOrder::Detonate(at));
        }
    }
}

/// What an agent would do, best first.
fn mischief(kind: AgentKind, area: Area, mischief: &Mischief<'_>, dice: &mut Dice) -> Vec<Deed> {
    let (theatre, chart) = (mischief.theatre, mischief.theatre.chart);
    let around = || chart.borders[area].iter().copied();
    let is_prey = |&near: &Area| mischief.targets.units(near) > 0.0 && !theatre.spared[near];
    let mut deeds = Vec::new();
    match kind {
        AgentKind::Terrorist if mischief.sabotage(area) > 0.0 => deeds.push(Deed::PlantBomb),
        // IEDs spare nobody's armies.
        AgentKind::Terrorist
            if theatre.steps_from_home(area) > 2 && around().any(|near| is_prey(&near)) =>
        {
            deeds.push(Deed::LayIeds);
        }
        AgentKind::Terrorist => {}
        AgentKind::Pirate => {
            let here = || around().chain([area]);
            let ports = here().filter(|&near| mischief.sabotage(near) > 0.0);
            deeds.extend(ports.map(|port| Deed::Raid(chart.id(port))));
            deeds.extend(here().filter(is_prey).map(|sea| Deed::Attack(chart.id(sea))));
        }
    }
    deeds.extend(mischief.rank(around(), dice).into_iter().map(Deed::Move));
    deeds
}

/// A CTU's moves towards the nearest sighting, or else the nearest damaged centre of its nation.
fn patrol(draft: &Draft<'_>, theatre: &Theatre<'_>, at: ProvinceId) -> Vec<Deed> {
    let (view, map) = (draft.desk.view, theatre.chart.map);
    let is_own =
        |&centre: &ProvinceId| theatre.owner[theatre.chart.area(centre)] == Some(theatre.me);
    let leads = view
        .sightings
        .iter()
        .map(|seen| seen.at)
        .chain(view.damaged.keys().copied().filter(is_own));
    let Some(lead) = leads.min_by_key(|&lead| map.distance(at, lead)) else { return Vec::new() };
    let mut steps = map[at].borders.clone();
    steps.sort_by_key(|&step| map.distance(step, lead));
    steps.into_iter().map(Deed::Move).collect()
}

/// A wing with nothing else to do goes after what it sees.
fn hunt(draft: &mut Draft<'_>) {
    for &quarry in &draft.desk.view.sightings {
        let as_hunt = |order: &NwoOrder| match *order {
            NwoOrder::Standard(Order::Hold(unit)) => {
                Some(NwoOrder::Hunt { wing: unit.province(), quarry })
            }
            _ => None,
        };
        let hunts: Vec<_> = draft.orders.iter().filter_map(as_hunt).collect();
        draft.offer_first(hunts);
    }
}
