//! What a nation has that the map does not show.

use brink_maps::{NuclearRange, ProvinceId, world};
use brink_protocol::games::nwo::{AgentStatus, DefaultBuild, Dossier};
use brink_rules::nwo::{Hidden, NwoOrder};
use egui::{Align, Button, Layout, Ui};

use super::{Affairs, name, name_and_class};
use crate::model::Ask;
use crate::ui::{layout, theme};

pub(super) fn range_words(range: NuclearRange) -> String {
    match range {
        NuclearRange::Spaces(spaces) => spaces.to_string(),
        NuclearRange::Unlimited => "unlimited".to_owned(),
    }
}

/// The viewer's votes, range and stores, as the draft would leave them.
pub(super) fn chips(ui: &mut Ui, affairs: &Affairs) {
    let (desk, palette) = (&affairs.desk, theme::palette(ui));
    let Some(dossier) = desk.dossier() else { return };
    let left = desk.budget(&affairs.draft);
    let credits = left.credits + left.fresh_credits;
    let planned =
        if credits == dossier.credits { String::new() } else { format!(" → {credits}") };
    let chips = [
        desk.nation(dossier.power).map(|it| (format!("Votes {}", it.votes), palette.accent)),
        Some((format!("Credits {}{planned}", dossier.credits), palette.info)),
        desk.range().map(|range| (format!("Range {}", range_words(range)), palette.warning)),
        (dossier.nukes_in_production > 0)
            .then(|| (format!("Nukes begun {}", dossier.nukes_in_production), palette.warning)),
    ];
    // A framed chip cannot wrap by itself, and three always fit a row.
    for row in chips.into_iter().flatten().collect::<Vec<_>>().chunks(3) {
        layout::line(ui, |ui| {
            for (words, colour) in row {
                theme::chip(ui, words, *colour);
            }
        });
    }
}

/// The viewer's dossier or, for someone who may see everything, each one that holds a secret.
pub(super) fn secrets(ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
    let Some(dossier) = affairs.desk.dossier() else {
        let mut dossiers: Vec<&Dossier> = affairs.view.dossiers.iter().collect();
        dossiers.sort_by_key(|dossier| name(dossier.power));
        for dossier in dossiers {
            let stores =
                [("Credits", dossier.credits), ("Nukes begun", dossier.nukes_in_production)];
            let stores = stores.into_iter().filter(|(_, count)| *count > 0);
            let stores = stores.map(|(what, count)| (format!("{what}: {count}"), None));
            list(ui, name(dossier.power), stores.chain(facts(dossier)).collect(), asks);
        }
        return;
    };
    ui.label(theme::heading(ui, name_and_class(dossier.power)));
    chips(ui, affairs);
    list(ui, "Only you know", facts(dossier), asks);
    let seen = affairs.view.sightings.iter();
    let seen = seen.map(|it| placed(&Hidden::Agent(it.kind).title(), it.at));
    list(ui, "Your wings see", seen.collect(), asks);
    default_build(ui, affairs, dossier, asks);
}

type Fact = (String, Option<ProvinceId>);

fn placed(thing: &str, at: ProvinceId) -> Fact {
    (format!("{thing} in {}", world().place_name(at)), Some(at))
}

fn facts(dossier: &Dossier) -> Vec<Fact> {
    let mut facts = Vec::from_iter(dossier.agent.map(|agent| {
        let title = Hidden::Agent(agent.kind).title();
        match agent.status {
            AgentStatus::At(at) => placed(&title, at),
            AgentStatus::Unplaced => (format!("{title}: place it in a winter from 2012"), None),
            AgentStatus::Forming(year) => (format!("{title}: forms in winter {year}"), agent.spawn),
            AgentStatus::Gone => (format!("{title}: gone for good"), None),
        }
    }));
    facts
        .extend(dossier.ctus.iter().map(|(&number, &at)| placed(&Hidden::Ctu(number).title(), at)));
    facts.extend(dossier.bombs.iter().map(|&at| placed("Bomb", at)));
    facts.extend(dossier.ieds.iter().map(|&at| placed("IEDs", at)));
    facts.extend(dossier.secret_vote.then(|| ("One secret vote in the UN".to_owned(), None)));
    let unmasked = dossier.unmasked.iter();
    facts
        .extend(unmasked.map(|(&by, kind)| (format!("{} runs a {}", name(by), kind.name()), None)));
    let gifts = dossier.gifts.iter();
    facts.extend(gifts.map(|(&from, sum)| (format!("Credits from {}: {sum}", name(from)), None)));
    facts
}

/// A click on a fact with a place shows it on the map.
fn list(ui: &mut Ui, heading: &str, facts: Vec<Fact>, asks: &mut Vec<Ask>) {
    if !facts.is_empty() {
        theme::section(ui, heading);
    }
    for (words, at) in facts {
        match at {
            Some(at) => {
                asks.extend(layout::link(ui, words.into()).clicked().then_some(Ask::Show(at)))
            }
            None => drop(ui.label(words)),
        }
    }
}

fn default_build(ui: &mut Ui, affairs: &Affairs, dossier: &Dossier, asks: &mut Vec<Ask>) {
    theme::section(ui, "A missed build becomes");
    let ordered = DefaultBuild::ALL.into_iter().find(|&it| affairs.has(NwoOrder::SetDefault(it)));
    let chosen = ordered.unwrap_or(dossier.default_build);
    ui.horizontal(|ui| {
        for (build, label) in DefaultBuild::ALL.into_iter().zip(["An army", "A fleet", "A credit"])
        {
            let order = NwoOrder::SetDefault(build);
            let button = Button::new(label).selected(build == chosen);
            if ui.add_enabled(affairs.allows(order), button).clicked() && build != chosen {
                asks.push(Ask::Order(order.to_string()));
            }
        }
    });
}

pub(super) fn nuclear_powers(ui: &mut Ui, affairs: &Affairs) {
    theme::section(ui, "Nuclear powers and their range");
    let nations = affairs.nations(|_| true).into_iter().filter_map(|it| affairs.desk.nation(it));
    for (nation, range) in nations.filter_map(|it| Some((it, it.range?))) {
        layout::line(ui, |ui| {
            super::assembly::flag(ui, nation.id);
            nation.donor.map(|it| ui.label(theme::caption(ui, format!("from {}", name(it)))));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(range_words(range)));
        });
    }
}
