//! The United Nations: nominations, the ballot and the last result.

use std::cmp::Reverse;

use brink_maps::{PhaseKind, PowerId, world};
use brink_protocol::games::nwo::{Coalition, Trio};
use brink_rules::nwo::{Nwo, NwoOrder};
use egui::{Align, Button, Grid, Layout, Ui};

use super::trades::choose;
use super::{Affairs, name};
use crate::model::Ask;
use crate::ui::theme;

#[derive(Default)]
pub(super) struct Assembly {
    nominees: [Option<PowerId>; 3],
}

/// A nation's colour and name.
pub(super) fn flag(ui: &mut Ui, power: PowerId) {
    world().power(power).and_then(|it| it.rgb()).map(|rgb| theme::swatch(ui, theme::rgb(rgb)));
    ui.label(name(power));
}

pub(super) fn names(members: Trio) -> String {
    let mut names = members.map(name);
    names.sort_unstable();
    names.join(", ")
}

/// Warns that the ballot is missing, and offers the one that is always safe.
pub(super) fn reminder(ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
    if !affairs.owes_ballot() {
        return;
    }
    if affairs.desk.silence_is_yes() {
        let words = "With no ballot, your votes count as YES to every coalition in the UN tab.";
        theme::notice(ui, words, theme::palette(ui).danger);
        if ui.button("Vote no to all").clicked() {
            asks.push(affairs.toggle(NwoOrder::VoteNoToTheRest));
        }
    } else {
        let words = "The UN votes this spring. With no ballot, you vote no to all.";
        theme::notice(ui, words, theme::palette(ui).info);
    }
}

impl Assembly {
    /// Whether nominees have been picked, and could be nominated, but are not.
    pub fn is_half_done(&self, affairs: &Affairs) -> bool {
        let picked = self.nominees[1..].iter().any(Option::is_some);
        let made = affairs.draft.iter().any(|order| matches!(order, NwoOrder::Nominate(_)));
        picked && !made && affairs.view.board.phase.kind() == PhaseKind::Adjustments
    }

    pub fn show(&mut self, ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
        let view = affairs.view;
        ui.label(theme::heading(ui, "United Nations"));
        let open = view.board.phase.year() >= view.first_vote_year;
        let survives = affairs.desk.survivors().any(|it| Some(it) == affairs.desk.power());
        if !view.coalitions.is_empty() {
            ballot(ui, affairs, asks);
        } else if open
            && survives
            && affairs.can_order
            && view.board.phase.kind() == PhaseKind::Adjustments
        {
            self.nominate(ui, affairs, asks);
        } else {
            let year = view.first_vote_year;
            ui.label(format!(
                "Each winter from {year}, every nation may nominate a coalition of three. All vote \
                 in the spring, and a coalition that gets the votes it needs wins the game."
            ));
        }
        ui.label(theme::caption(ui, threshold(affairs)));
        if !view.last_vote.is_empty() {
            theme::section(ui, "The last vote");
            super::roll_call::show(ui, affairs);
        }
    }

    fn nominate(&mut self, ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
        theme::section(ui, "Your nomination, in secret");
        let nominated = affairs.draft.iter().find_map(|order| match *order {
            NwoOrder::Nominate(members) => Some(members),
            _ => None,
        });
        theme::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            if let Some(members) = nominated {
                summary(ui, affairs, Coalition { members, needs: Nwo::votes_needed(members) });
                if ui.button("Withdraw").clicked() {
                    asks.push(affairs.toggle(NwoOrder::Nominate(members)));
                    self.nominees = [None; 3];
                }
                return;
            }
            if self.nominees == [None; 3] {
                self.nominees[0] = affairs.desk.power();
            }
            Grid::new("nominees").num_columns(2).show(ui, |ui| {
                for (place, label) in ["First", "Second", "Third"].into_iter().enumerate() {
                    let free = affairs.nations(|it| !self.nominees.contains(&Some(it)));
                    choose(ui, label, &mut self.nominees[place], &free);
                }
            });
            let [Some(first), Some(second), Some(third)] = self.nominees else { return };
            let members = [first, second, third];
            ui.label(strength(affairs, Coalition { members, needs: Nwo::votes_needed(members) }));
            if ui.add(theme::primary_button(ui, "Nominate")).clicked() {
                asks.push(Ask::Order(NwoOrder::Nominate(members).to_string()));
            }
        });
    }
}

fn threshold(affairs: &Affairs) -> String {
    let Some(table) = world().votes() else { return String::new() };
    let extras = table.by_class.iter().map(|(class, votes)| format!("{class:?} +{votes}"));
    let held: u16 = affairs.view.nations.iter().map(|nation| nation.votes).sum();
    format!(
        "The nations hold {held} votes. A coalition needs {}, and more for each member by its \
         class: {}.",
        table.base,
        extras.collect::<Vec<_>>().join(", ")
    )
}

fn strength(affairs: &Affairs, Coalition { members, needs }: Coalition) -> String {
    let held: u16 =
        members.iter().filter_map(|&it| affairs.desk.nation(it)).map(|it| it.votes).sum();
    format!("Needs {needs} votes · holds {held}")
}

fn summary(ui: &mut Ui, affairs: &Affairs, coalition: Coalition) {
    ui.label(theme::strong(ui, names(coalition.members)));
    ui.label(theme::caption(ui, strength(affairs, coalition)));
}

/// The viewer's own coalitions come first, then those that need the fewest votes.
fn ballot(ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
    reminder(ui, affairs, asks);
    let dossier = affairs.desk.dossier();
    let votes = affairs.allows(NwoOrder::VoteNoToTheRest);
    if votes && !affairs.owes_ballot() {
        let words = "Your ballot is in your orders. It is a no wherever you have not said yes.";
        theme::notice(ui, words, theme::palette(ui).success);
    }
    let mut coalitions = affairs.view.coalitions.clone();
    let is_own = |it: &Coalition| dossier.is_some_and(|own| it.members.contains(&own.power));
    coalitions.sort_by_key(|it| (Reverse(is_own(it)), it.needs));
    for coalition in coalitions {
        let members = coalition.members;
        theme::card(ui).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 2.0);
            ui.label(theme::strong(ui, names(members)));
            ui.horizontal(|ui| {
                ui.label(theme::caption(ui, strength(affairs, coalition)));
                let buttons = [
                    ("No", NwoOrder::Vote { members, yes: false }, votes),
                    ("Yes", NwoOrder::Vote { members, yes: true }, votes),
                    (
                        "+1",
                        NwoOrder::SecretVote(members),
                        votes && dossier.is_some_and(|it| it.secret_vote),
                    ),
                ];
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().button_padding.x = 7.0;
                    for (label, order, _) in buttons.into_iter().filter(|&(.., offered)| offered) {
                        let verb = if label == "+1" { "Secret vote" } else { label };
                        let about = format!("{verb}: {}", names(members));
                        let button = ui.add(
                            Button::new(label)
                                .selected(affairs.has(order))
                                .min_size(theme::least_target(ui)),
                        );
                        if button.accessible_name(&about).on_hover_text(about).clicked() {
                            asks.push(affairs.toggle(order));
                        }
                    }
                });
            });
        });
    }
}
