//! Putting an offer together, a clause at a time. A choice that is no longer possible gives way to
//! the first that is.

use std::collections::BTreeSet;

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::version::Feature;
use brink_protocol::{Clause, DealId, Duty, Occupant, Pact, Request, SeatId, Stage, limits};
use brink_rules::Counsel;
use egui::{Label, Ui};

use super::topics;
use crate::games;
use crate::model::{Picking, ServerContext};
use crate::screens::table::seen::Seen;
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Who {
    Both,
    They,
    I,
}

/// What a run of clicks on the map chooses.
#[derive(Clone, Copy)]
enum Pick {
    Partner(SeatId),
    Duty(Duty),
}

/// The clicks so far, and every run that they could become.
struct Clicks {
    about: Duty,
    made: Vec<ProvinceId>,
    paths: Vec<(Vec<ProvinceId>, Pick)>,
}

type StepAndPartner = (u32, SeatId);

#[derive(Default)]
pub(in crate::screens::table) struct Form {
    with: Option<SeatId>,
    topic: Option<&'static str>,
    who: Option<Who>,
    duty: Option<Duty>,
    amount: Option<u8>,
    turns: Option<u8>,
    /// The clauses before the one that is being chosen.
    bundle: Vec<Clause>,
    /// Whether the bundle is all of it, and no clause is being chosen.
    closed: bool,
    counters: Option<DealId>,
    clicks: Option<Clicks>,
    /// What can be promised by them and by the player.
    duties: Option<(StepAndPartner, [Vec<Duty>; 2])>,
    /// The offer as the last pass showed it.
    pub sketch: Option<Pact>,
}

impl Form {
    pub fn counter(&mut self, offer: &Pact) {
        let (with, turns, bundle) =
            (Some(offer.proposer), Some(offer.turns), offer.clauses.clone());
        *self =
            Self { with, turns, bundle, closed: true, counters: Some(offer.id), ..Self::default() };
    }

    pub fn picking(&self) -> Option<Picking> {
        let Clicks { about, made, paths } = self.clicks.as_ref()?;
        let next =
            paths.iter().filter_map(|(path, _)| path.strip_prefix(&made[..])?.first().copied());
        let (wanted, chosen) = (topics::wanted(*about, made.len()), made.iter().copied().collect());
        Some(Picking { wanted, chosen, targets: next.collect() })
    }

    /// Takes a click on the map, or none to give up. Says whether that was the last.
    pub fn pick(&mut self, province: Option<ProvinceId>) -> bool {
        let Some((mut clicks, province)) = self.clicks.take().zip(province) else { return true };
        clicks.made.push(province);
        match clicks.paths.iter().find(|(path, _)| *path == clicks.made).map(|it| it.1) {
            Some(Pick::Partner(seat)) => self.with = Some(seat),
            Some(Pick::Duty(duty)) => self.duty = Some(duty),
            None => self.clicks = Some(clicks),
        }
        self.clicks.is_none()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        seen: Seen,
        seat: SeatId,
    ) -> Option<()> {
        let (info, frame) = (seen.info, seen.open.frame()?);
        let mut others = wording::seats_by_name(info);
        others.retain(|it| !info.seats[it.index()].eliminated);
        others.extract_if(.., |it| *it == seat).next().filter(|_| info.stage == Stage::Playing)?;
        let rules = games::playable(&info.game)?;
        let view = rules.unpack(&frame.view).ok()?;
        let counsel = Counsel::new(rules, &view, info.seats.iter().map(|it| &*it.title.name));
        let rich = server.model.has(Feature::Pacts);

        theme::section(
            ui,
            if self.counters.is_some() { "Your counter-offer" } else { "Make an offer" },
        );
        let is_person =
            |it: &SeatId| matches!(info.seats[it.index()].occupant, Some(Occupant::Person { .. }));
        self.with = self.with.or(others.iter().copied().find(is_person));
        let names = others.iter().map(|&it| (it, wording::seat_name(info, it).to_owned()));
        let asked = choose(ui, "To", &mut self.with, names.collect())?;
        let parties = [seat, asked];
        if self.duties.as_ref().is_none_or(|(key, _)| *key != (frame.step, asked)) {
            if self.duties.as_ref().is_some_and(|((_, before), _)| *before != asked) {
                self.start_again();
            }
            let mut duties = [counsel.duties(asked, seat), counsel.duties(seat, asked)];
            duties.iter_mut().for_each(|it| it.retain(|duty| rich || duty.terms().is_some()));
            self.duties = Some(((frame.step, asked), duties));
        }
        self.list(ui, &counsel, parties);

        let mut clauses = self.bundle.clone();
        if !self.closed {
            let board = rules.board_in(&view);
            let chosen = self.clause(ui, &counsel, (parties, &others), board.as_ref(), rich)?;
            clauses.extend(chosen.into_iter().filter(|it| !self.bundle.contains(it)));
        }
        let spans = [1, 2, 4, 6, limits::DEAL_TURNS].into_iter().chain(self.turns);
        let spans = BTreeSet::from_iter(spans)
            .into_iter()
            .map(|it| (it, wording::count(it.into(), "turn")));
        self.turns.get_or_insert(2);
        let turns = match clauses.iter().any(|clause| topics::lasts(clause.duty)) {
            true => choose(ui, "For", &mut self.turns, spans.collect())?,
            false => 1,
        };
        let fault = counsel.check(parties, &clauses).err();
        let words = if fault.is_none() { counsel.words(parties, &clauses) } else { String::new() };
        let offer = Pact::offered(DealId(0), parties, clauses, words, turns);
        let about =
            fault.as_ref().map_or("Nothing enforces it, and only you two know.", |it| &it.0);
        ui.add(Label::new(theme::caption(ui, about)).wrap());
        self.buttons(ui, server, seen, &offer, fault.is_none());
        self.sketch = fault.is_none().then_some(offer);
        Some(())
    }

    fn start_again(&mut self) {
        (self.bundle, self.closed, self.counters) = (Vec::new(), false, None);
    }

    /// The bundle, with a way to take each part out.
    fn list(&mut self, ui: &mut Ui, counsel: &Counsel, parties: [SeatId; 2]) {
        for clause in self.bundle.clone() {
            let mirrors = |it: &Clause| it.duty == clause.duty && topics::is_truce(it.duty);
            let part: Vec<Clause> =
                self.bundle.iter().copied().filter(|it| *it == clause || mirrors(it)).collect();
            if part.first() != Some(&clause) {
                continue;
            }
            let words = counsel.words(parties, &part);
            let remove = |ui: &mut Ui| {
                ui.add(theme::quiet_button(ui, "×")).accessible_name(format!("Remove: {words}"))
            };
            let label = |ui: &mut Ui| drop(ui.add(Label::new(&words).wrap()));
            if egui::Sides::new().shrink_left().wrap().show(ui, label, remove).1.clicked() {
                self.bundle.retain(|it| !part.contains(it));
            }
        }
        self.closed &= !self.bundle.is_empty();
    }

    /// The choices for one more clause, or for two if it binds both.
    fn clause(
        &mut self,
        ui: &mut Ui,
        counsel: &Counsel,
        ([seat, asked], others): ([SeatId; 2], &[SeatId]),
        board: Option<&BoardView>,
        rich: bool,
    ) -> Option<Vec<Clause>> {
        let [theirs, mine] = &self.duties.as_ref()?.1;
        let mut names: Vec<&'static str> = Vec::new();
        for name in theirs.iter().chain(mine).map(|&duty| topics::of(duty).0) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let topic =
            choose(ui, "Deal", &mut self.topic, names.iter().map(|&it| (it, it.into())).collect())?;
        let on_topic = |all: &[Duty]| {
            Vec::from_iter(all.iter().copied().filter(|&it| topics::of(it).0 == topic))
        };
        let (theirs, mine) = (on_topic(theirs), on_topic(mine));
        let sample = *theirs.first().or(mine.first())?;
        let truce = topics::is_truce(sample);
        let joint = truce || (counsel.is_joint(sample) && theirs == mine);
        let whos = [
            (Who::Both, "Both of us", joint),
            (Who::They, "They do", !truce && !theirs.is_empty()),
            (Who::I, "I do", !truce && !mine.is_empty() && rich),
        ];
        let whos = whos.into_iter().filter(|it| it.2).map(|(who, name, _)| (who, name.to_owned()));
        let who = if truce { Who::Both } else { choose(ui, "Who", &mut self.who, whos.collect())? };

        let (duties, to) = if who == Who::I { (mine, asked) } else { (theirs, seat) };
        let mut duty = sample;
        if !truce {
            let near =
                |duty: &&Duty| Some(**duty) == self.duty || is_near(**duty, board, [seat, asked]);
            let worded = duties.iter().filter(near).map(|&it| (it, brief(counsel, it, to)));
            let mut worded: Vec<_> = worded.collect();
            worded.sort_by(|a, b| a.1.cmp(&b.1));
            let plain = worded.len() == 1 && duty.amount_mut().is_some();
            duty = if plain { worded[0].0 } else { choose(ui, "What", &mut self.duty, worded)? };
        }
        if duty.amount_mut().is_some() {
            let amounts = (1..=20).map(|it: u8| (it, it.to_string())).collect();
            duty = duty.with_amount(choose(ui, "How many", &mut self.amount, amounts)?);
        }
        ui.add(Label::new(theme::caption(ui, topics::of(duty).1)).wrap());
        let on_map = board.filter(|it| truce || !topics::paths(it, duty).is_empty());
        if let Some(board) = on_map.filter(|_| ui.button("Pick on the map").clicked()) {
            let partners = others.iter().filter(|_| truce).flat_map(|&other| {
                topics::holdings(board, other).map(move |it| (vec![it], Pick::Partner(other)))
            });
            let places = duties.iter().flat_map(|&duty| {
                topics::paths(board, duty).into_iter().map(move |it| (it, Pick::Duty(duty)))
            });
            let paths = partners.chain(places).collect();
            self.clicks = Some(Clicks { about: duty, made: Vec::new(), paths });
        }
        let debtors = [(asked, who != Who::I), (seat, who != Who::They)].into_iter();
        Some(debtors.filter(|it| it.1).map(|(by, _)| Clause::new(by, duty)).collect())
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        seen: Seen,
        offer: &Pact,
        sound: bool,
    ) {
        let rich = server.model.has(Feature::Pacts);
        layout::buttons(ui, |ui| {
            ui.spacing_mut().item_spacing.x = size::TIGHT;
            if ui.add_enabled(sound, theme::primary_button(ui, "Offer")).clicked() {
                let (to, turns, clauses) = (offer.asked, offer.turns, offer.clauses.clone());
                let is_open = |id: &DealId| {
                    seen.open
                        .pacts
                        .iter()
                        .any(|it| it.id == *id && super::is_for(offer.proposer, it))
                };
                server.call(
                    seen.id,
                    match offer.as_deal().filter(|_| !rich) {
                        Some(deal) => Request::OfferDeal { to, terms: deal.terms, turns },
                        None => Request::OfferPact {
                            to,
                            clauses,
                            turns,
                            counters: self.counters.filter(is_open),
                        },
                    },
                );
                self.start_again();
            }
            let room = offer.clauses.len() < limits::DEAL_CLAUSES;
            if rich && room && ui.button("And…").accessible_name("Add a clause").clicked() {
                (self.bundle, self.closed) = (offer.clauses.clone(), false);
            }
            if !self.bundle.is_empty() && ui.add(theme::quiet_button(ui, "Start again")).clicked() {
                self.start_again();
            }
        });
    }
}

/// A list has only the provinces near the two seats. The map has all.
fn is_near(duty: Duty, board: Option<&BoardView>, seats: [SeatId; 2]) -> bool {
    let (Duty::StayOut { province }, Some(board)) = (duty, board) else { return true };
    let Some(map) = brink_maps::by_id(&board.map) else { return true };
    let mut posts = seats.into_iter().flat_map(|seat| topics::holdings(board, seat));
    posts.any(|post| map.distance(post, province) <= 1)
}

/// What tells a duty from others of its kind.
fn brief(counsel: &Counsel, duty: Duty, to: SeatId) -> String {
    let deed = counsel.deed(duty, to);
    let own = deed.find(char::is_uppercase).filter(|_| duty != Duty::GiveTechnology);
    wording::sentence(&deed[own.unwrap_or(0)..])
}

/// A labelled list. Gives what is chosen, if there is anything to choose.
fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<T>,
    choices: Vec<(T, String)>,
) -> Option<T> {
    let still_there = chosen.filter(|chosen| choices.iter().any(|(it, _)| it == chosen));
    let mut current = still_there.or(choices.first().map(|it| it.0))?;
    ui.horizontal(|ui| {
        let (rect, _) =
            ui.allocate_exact_size(egui::vec2(70.0, theme::control(ui)), egui::Sense::hover());
        let (font, ink) = (egui::TextStyle::Body.resolve(ui.style()), theme::palette(ui).text_weak);
        ui.painter().text(rect.left_center(), egui::Align2::LEFT_CENTER, label, font, ink);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if layout::pick_wide(ui, label, ui.available_width(), &mut current, choices) {
            *chosen = Some(current);
        }
    });
    Some(current)
}
