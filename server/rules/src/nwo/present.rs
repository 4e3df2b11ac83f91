//! Orders as words and marks, and what a player is told to do next.

use brink_judge::Order;
use brink_maps::{PhaseKind, ProvinceId, Unit, UnitKind, world};
use brink_protocol::Mark;
use brink_protocol::games::nwo::{AgentKind, AgentStatus, DefaultBuild, Dossier};

use super::geography::{name, nation_name, nation_names};
use super::{Deed, Desk, FIRST_SPAWN_YEAR, Hidden, NwoOrder, vote};
use crate::board::{self, count};

impl Hidden {
    /// `terrorist`, `pirate`, `CTU`.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Agent(kind) => kind.name(),
            Self::Ctu(_) => "CTU",
        }
    }

    /// `Terrorist`, `Pirate`, `CTU 2`.
    pub fn title(self) -> String {
        match self {
            Self::Agent(AgentKind::Terrorist) => "Terrorist".into(),
            Self::Agent(AgentKind::Pirate) => "Pirate".into(),
            Self::Ctu(number) => format!("CTU {number}"),
        }
    }
}

impl NwoOrder {
    pub(super) fn describe(self) -> String {
        match self {
            Self::Standard(Order::Build(unit)) if unit.kind == UnitKind::Nuke => {
                format!("Finish a nuke in {}", name(unit.province()))
            }
            Self::Standard(order) => board::describe(world(), order),
            Self::Strike { from, to } => format!("Nuke {} strikes {}", name(from), name(to)),
            Self::Hunt { wing, quarry } => {
                format!(
                    "Wing {} hunts the {} in {}",
                    name(wing),
                    quarry.kind.name(),
                    name(quarry.at)
                )
            }
            Self::Covert { unit, at, deed } => {
                let deed = match deed {
                    Deed::Hold => "holds".into(),
                    Deed::Move(to) => format!("moves to {}", name(to)),
                    Deed::PlantBomb => "works on a bomb".into(),
                    Deed::LayIeds => "lays IEDs".into(),
                    Deed::Attack(sea) => format!("attacks the fleet in {}", name(sea)),
                    Deed::Raid(city) => format!("raids {}", name(city)),
                    Deed::Disband => "disbands for a credit".into(),
                };
                format!("{} in {} {deed}", unit.title(), name(at))
            }
            Self::Detonate(at) => format!("Set off the bomb in {}", name(at)),
            Self::Spawn { kind, at } => format!("Place your {} in {}", kind.name(), name(at)),
            Self::BuildCtu(at) => format!("Build a CTU in {}", name(at)),
            Self::StartNuke => "Start a nuke, to finish next winter".into(),
            Self::FastNuke(at) => format!("Build a nuke in {} at once, for a credit", name(at)),
            Self::Bank => "Bank a build as a credit".into(),
            Self::ExtendRange => "Spend a credit on one more space of range".into(),
            Self::Repair { at, with_credit } => {
                format!(
                    "Repair {} with a {}",
                    name(at),
                    if with_credit { "credit" } else { "build" }
                )
            }
            Self::SetDefault(build) => format!("From now on, missed builds {}", fate(build)),
            Self::GiveTechnology(to) => format!("Give nuclear technology to {}", nation_name(to)),
            Self::AcceptTechnology(from) => {
                format!("Accept nuclear technology from {}", nation_name(from))
            }
            Self::GiveCredits { to, credits } => {
                format!("Give {} to {}", count(credits.into(), "credit"), nation_name(to))
            }
            Self::Nominate(members) => format!("Nominate {}", nation_names(&members)),
            Self::Vote { members, yes } => {
                format!("Vote {} {}", if yes { "for" } else { "against" }, nation_names(&members))
            }
            Self::VoteNoToTheRest => "Vote no to every coalition that you don't vote for".into(),
            Self::SecretVote(members) => {
                format!("Cast your secret vote for {}", nation_names(&members))
            }
        }
    }

    pub(super) fn marks(self) -> Vec<Mark> {
        let note = |at, text: &str| Mark::Note { at, text: text.into() };
        let arrow = |from: ProvinceId, to: ProvinceId, text: &str| {
            let path = Mark::Move { from: from.into(), to: to.into(), by_convoy: false };
            [path].into_iter().filter(|_| from != to).chain([note(to, text)]).collect()
        };
        match self {
            Self::Standard(order) => board::marks(world(), order),
            Self::Strike { from, to } => vec![Mark::Flight { from, to }],
            Self::Hunt { wing, quarry } => arrow(wing, quarry.at, "Hunt"),
            Self::Covert { unit, at, deed } => match deed {
                Deed::Hold => Vec::new(),
                Deed::Move(to) => arrow(at, to, &unit.title()),
                Deed::PlantBomb => vec![note(at, "Bomb")],
                Deed::LayIeds => vec![note(at, "IEDs")],
                Deed::Attack(sea) => arrow(at, sea, "Attack"),
                Deed::Raid(city) => arrow(at, city, "Raid"),
                Deed::Disband => vec![note(at, "Disband CTU")],
            },
            Self::Detonate(at) => vec![note(at, "Detonate")],
            Self::Spawn { kind, at } => vec![note(at, &Hidden::Agent(kind).title())],
            Self::BuildCtu(at) => vec![note(at, "New CTU")],
            Self::FastNuke(at) => vec![Mark::Build { unit: Unit::new(UnitKind::Nuke, at) }],
            Self::Repair { at, .. } => vec![note(at, "Repair")],
            _ => Vec::new(),
        }
    }
}

fn fate(build: DefaultBuild) -> &'static str {
    match build {
        DefaultBuild::Army => "become armies",
        DefaultBuild::Fleet => "become fleets",
        DefaultBuild::Bank => "are banked",
    }
}

impl Desk<'_> {
    pub(super) fn guidance(&self, standing: &[NwoOrder]) -> String {
        let tasks = match (self.dossier(), self.view.board.phase.kind()) {
            (None, _) => Vec::new(),
            (Some(dossier), PhaseKind::Movement) => self.movement_tasks(dossier, standing),
            (Some(_), PhaseKind::Retreats) => {
                let units = self.my_dislodged().count();
                let silence = "retreats towards your centres";
                Vec::from_iter(progress(standing, units, "dislodged unit", silence))
            }
            (Some(dossier), PhaseKind::Adjustments) => self.winter_tasks(dossier, standing),
        };
        let is_out = self.power().is_some_and(|own| self.survivors().all(|it| it != own));
        if tasks.is_empty() && is_out {
            "Your nation is eliminated. You can stay to watch and to talk.".into()
        } else if tasks.is_empty() {
            "You have nothing to order in this phase.".into()
        } else {
            tasks.join(" ")
        }
    }

    fn movement_tasks(&self, dossier: &Dossier, standing: &[NwoOrder]) -> Vec<String> {
        let units = self.my_pieces().count() + self.hidden_units().count();
        let mut tasks = Vec::from_iter(progress(standing, units, "unit", "holds"));
        let works = |o: &NwoOrder| matches!(o, NwoOrder::Covert { deed: Deed::PlantBomb, .. });
        if dossier.agent.is_some_and(|agent| agent.bomb_begun) && !standing.iter().any(works) {
            tasks.push("Order the bomb again, or its first season is lost.".into());
        }
        let votes = self.survivors().any(|power| power == dossier.power);
        if votes
            && !self.view.coalitions.is_empty()
            && !standing.iter().any(|&o| vote::is_ballot(o))
        {
            let silence = if self.silence_is_yes() { "YES" } else { "no" };
            tasks.push(format!("You have not voted: that counts as {silence} to every coalition."));
        }
        tasks
    }

    fn winter_tasks(&self, dossier: &Dossier, standing: &[NwoOrder]) -> Vec<String> {
        let (left, year, mut tasks) =
            (self.budget(standing), self.view.board.phase.year(), Vec::new());
        if left.builds > 0 {
            let builds = count(left.builds.into(), "build");
            tasks.push(format!("{builds} left. Missed builds {}.", fate(dossier.default_build)));
        } else if left.removals > 0 {
            let units = count(left.removals.into(), "more unit");
            tasks.push(format!("Remove {units}, or lose the farthest from your centres."));
        } else if !standing.is_empty() {
            tasks.push("Your builds are settled.".into());
        }
        if left.nukes_to_finish > 0 {
            let nukes = count(left.nukes_to_finish.into(), "nuke");
            tasks.push(format!("{nukes} in production will be lost unless finished now."));
        }
        let placing = standing.iter().any(|order| matches!(order, NwoOrder::Spawn { .. }));
        let waiting = dossier.agent.filter(|agent| agent.status == AgentStatus::Unplaced);
        if let Some(agent) = waiting.filter(|_| year >= FIRST_SPAWN_YEAR && !placing) {
            tasks.push(format!("You may place your {}.", agent.kind.name()));
        }
        if year >= self.view.first_vote_year
            && self.survivors().any(|power| power == dossier.power)
            && !standing.iter().any(|order| matches!(order, NwoOrder::Nominate(_)))
        {
            tasks.push("You may nominate a coalition.".into());
        }
        tasks
    }
}

fn progress(standing: &[NwoOrder], units: usize, noun: &str, silence: &str) -> Option<String> {
    let is_for_unit = |o: &&NwoOrder| o.site().is_some() || matches!(o, NwoOrder::Covert { .. });
    let ordered = standing.iter().filter(is_for_unit).count();
    (units > 0).then(|| board::progress(ordered, units, noun, silence))
}
