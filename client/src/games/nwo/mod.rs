//! New World Order: hidden units and stars on the map, a nation's affairs, and the vote.

mod affairs;
mod assembly;
mod lesson;
mod roll_call;
mod scene;
mod trades;

use std::collections::BTreeMap;

use brink_maps::{PhaseKind, PowerId, ProvinceId, UnitKind, world};
use brink_protocol::Payload;
use brink_protocol::games::nwo::{DefaultBuild, Dossier, NwoView};
use brink_rules::nwo::{Desk, Nwo, NwoOrder};
use egui::Ui;

use self::assembly::Assembly;
use self::trades::Trades;
use super::headlines::{self, Headline, Story, Weight};
use super::listing::Listing;
use super::presets::{LEISURELY, preset};
use super::strikes;
use crate::model::{Ask, GamePanel, Scene, Situation, Standings};

const NATION: &str = "Nation";
const UN: &str = "UN";

pub(super) const GAME: Listing = Listing {
    id: "nwo",
    panel: || Box::<NewWorldOrder>::default(),
    round: "year",
    clocks: [2.0, 2.0, 1.0],
    presets: &[
        preset(
            "The New World Order week",
            "time_zone=America/New_York; moves_at=tue 12:00; retreats_at=wed 12:00; \
             builds_at=thu 12:00; delay_seconds=3600",
        ),
        LEISURELY,
        preset(
            "Tonight",
            "move_seconds=600; retreat_seconds=90; build_seconds=180; turn_limit=5; first_vote_year=2012",
        ),
    ],
    incoming: strikes::incoming,
    headlines,
    course: &lesson::COURSE,
};

fn headlines(story: &Story) -> Option<Vec<Headline>> {
    let mut news = [headlines::of_a_map(story)?, story.of_kinds(&["credits_received"])].concat();
    let (before, after) = (story.before.view.open::<NwoView>(), story.after.view.open::<NwoView>());
    let (before, after) = (before.ok()?, after.ok()?);
    let voted = !before.coalitions.is_empty() && after.coalitions.is_empty();
    let nearest =
        after.last_vote.iter().min_by_key(|it| it.coalition.needs.saturating_sub(it.votes()));
    if let Some(tally) = nearest.filter(|it| voted && it.votes() < it.coalition.needs) {
        let (names, short) =
            (assembly::names(tally.coalition.members), tally.coalition.needs - tally.votes());
        news.push(Headline::new(
            Weight::World,
            format!("The UN's vote fails: {names} are {short} short"),
        ));
    }
    Some(news)
}

#[derive(Default)]

struct NewWorldOrder {
    trades: Trades,
    assembly: Assembly,
}

/// The view and the draft, as the panel's forms need them.
struct Affairs<'a> {
    view: &'a NwoView,
    desk: Desk<'a>,
    draft: Vec<NwoOrder>,
    can_order: bool,
}

impl<'a> Affairs<'a> {
    fn new(view: &'a NwoView, now: &Situation) -> Self {
        let draft = now.standing.iter().filter_map(|order| order.parse().ok()).collect();
        Self { view, desk: Nwo::desk(view), draft, can_order: now.model.can_order() }
    }

    fn allows(&self, order: NwoOrder) -> bool {
        self.can_order && self.desk.check(&[], order).is_ok()
    }

    fn has(&self, order: NwoOrder) -> bool {
        self.draft.contains(&order)
    }

    /// Puts an order into the draft, or takes it out if it is there.
    fn toggle(&self, order: NwoOrder) -> Ask {
        if self.has(order) {
            Ask::Withdraw(order.to_string())
        } else {
            Ask::Order(order.to_string())
        }
    }

    /// Whether a vote is open, and the viewer has yet to put a ballot in the draft.
    fn owes_ballot(&self) -> bool {
        let is_vote =
            |order: &NwoOrder| matches!(order, NwoOrder::Vote { .. } | NwoOrder::VoteNoToTheRest);
        self.allows(NwoOrder::VoteNoToTheRest) && !self.draft.iter().any(is_vote)
    }

    /// The surviving nations that pass a test, by name.
    fn nations(&self, test: impl Fn(PowerId) -> bool) -> Vec<PowerId> {
        let mut nations: Vec<_> = self.desk.survivors().filter(|&power| test(power)).collect();
        nations.sort_by_key(|&power| name(power));
        nations
    }
}

fn name(power: PowerId) -> &'static str {
    world().power(power).map_or("", |power| &power.name)
}

/// `France (B)`.
fn name_and_class(power: PowerId) -> String {
    let class = world().power(power).and_then(|power| power.class);
    class.map_or(name(power).to_owned(), |class| format!("{} ({class:?})", name(power)))
}

fn no_secrets(power: PowerId) -> Dossier {
    Dossier {
        power,
        credits: 0,
        gifts: Default::default(),
        nukes_in_production: 0,
        default_build: DefaultBuild::Bank,
        ctus: Default::default(),
        agent: None,
        bombs: Default::default(),
        ieds: Default::default(),
        secret_vote: false,
        nominated: None,
        unmasked: Default::default(),
    }
}

impl GamePanel for NewWorldOrder {
    fn scene(&self, now: &Situation) -> Option<Scene> {
        scene::of(&*now.view::<NwoView>()?, now)
    }

    fn plans(&self) -> bool {
        true
    }

    /// Other nations get no secrets. A sighting is left out, since nobody knows whose it is.
    fn as_if_whole(&self, now: &Situation) -> Option<Payload> {
        now.amended(|view: &mut NwoView| {
            view.sightings.clear();
            for power in world().powers().iter().map(|power| power.id) {
                if view.dossiers.iter().all(|known| known.power != power) {
                    view.dossiers.push(no_secrets(power));
                }
            }
        })
    }

    fn standings(&self, now: &Situation) -> Standings {
        let Some(view) = now.view::<NwoView>() else { return Standings::default() };
        let votes = |power| view.nations.iter().find(|it| it.id == power).map(|it| it.votes.into());
        let nukes = |power| {
            let own = view.board.units.iter().filter(|piece| piece.owner == Some(power));
            Some(own.filter(|piece| piece.unit.kind == UnitKind::Nuke).count() as i64)
        };
        let goal = "Three nations win together, by a vote of the UN.".to_owned();
        Standings { goal, ..Standings::of(&view.board).with("Votes", votes).with("Nukes", nukes) }
    }

    fn controls(&mut self, ui: &mut Ui, now: &Situation, asks: &mut Vec<Ask>) {
        let Some(view) = now.view::<NwoView>() else { return };
        let affairs = Affairs::new(&view, now);
        affairs::chips(ui, &affairs);
        assembly::reminder(ui, &affairs, asks);
    }

    fn unordered(&self, now: &Situation) -> Option<BTreeMap<ProvinceId, String>> {
        let view = now.view::<NwoView>()?;
        let Affairs { desk, draft, can_order, .. } = Affairs::new(&view, now);
        let mut hidden: Vec<_> = desk.hidden_units().collect();
        let mut visible: Vec<_> = desk.my_pieces().collect();
        for order in draft {
            hidden
                .retain(|&(own, _)| !matches!(order, NwoOrder::Covert { unit, .. } if unit == own));
            visible.retain(|piece| order.site() != Some(piece.province()));
        }
        let hidden = hidden.into_iter().map(|(unit, at)| (at, unit.noun().to_owned()));
        let visible = visible.into_iter().map(|it| (it.province(), it.unit.kind.name().to_owned()));
        let moving = can_order && view.board.phase.kind() == PhaseKind::Movement;
        let mut nouns: BTreeMap<ProvinceId, String> = BTreeMap::new();
        for (at, noun) in visible.chain(hidden) {
            nouns.entry(at).and_modify(|it| *it += &format!(" and the {noun}")).or_insert(noun);
        }
        moving.then_some(nouns)
    }

    fn caution(&self, now: &Situation) -> Option<String> {
        let view = now.view::<NwoView>()?;
        self.assembly
            .is_half_done(&Affairs::new(&view, now))
            .then(|| "Your nomination is not made yet".into())
    }

    fn tabs(&self) -> &'static [&'static str] {
        &[NATION, UN]
    }

    fn tab(&mut self, ui: &mut Ui, name: &str, now: &Situation, asks: &mut Vec<Ask>) {
        let Some(view) = now.view::<NwoView>() else { return };
        let affairs = Affairs::new(&view, now);
        if name == UN {
            return self.assembly.show(ui, &affairs, asks);
        }
        affairs::secrets(ui, &affairs, asks);
        self.trades.show(ui, &affairs, asks);
        affairs::nuclear_powers(ui, &affairs);
    }

    fn ready_label(&self, now: &Situation) -> Option<String> {
        let view = now.view::<NwoView>()?;
        let affairs = Affairs::new(&view, now);
        (affairs.desk.silence_is_yes() && affairs.owes_ballot())
            .then(|| "Ready, voting yes to all".into())
    }

    fn hint(&self, now: &Situation, order: &str) -> Option<String> {
        let NwoOrder::Strike { from, to } = order.parse().ok()? else { return None };
        let stakes = strikes::at_stake(&self.scene(now)?, to);
        Some(format!("{stakes} Distance: {}.", world().distance(from, to)))
    }
}
