//! The Deals tab: offers to answer, deals in force, a form for a new one, and how old ones ended.

use brink_maps::{Map, ProvinceId};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Deal, DealStanding, Mark, Press, Request, SeatId, Stage, Terms, limits};
use brink_rules::{DealKinds, Parley, Rules};
use egui::{Color32, Label, Margin, ScrollArea, Ui};

use super::seen::Seen;
use crate::games;
use crate::model::ServerContext;
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

pub(super) fn all(seen: Seen<'_>) -> &[Deal] {
    seen.open.you.as_ref().map_or(&[], |you| &you.deals)
}

/// How many offers wait for the player's answer, if the player has the tab at all.
pub(super) fn waiting(seen: Seen) -> Option<usize> {
    let seat = seen.open.seat().filter(|_| seen.settings.press == Press::Full)?;
    games::playable(&seen.info.game).filter(|rules| rules.deals() != DealKinds::NONE)?;
    let offers = all(seen).iter().filter(|deal| deal.standing == DealStanding::Offered);
    Some(offers.filter(|deal| deal.asked == seat).count())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Peace,
    NoFirstStrike,
    BothStayOut,
    TheyStayOut,
    Support,
}

impl Kind {
    const ALL: [Self; 5] =
        [Self::Peace, Self::NoFirstStrike, Self::BothStayOut, Self::TheyStayOut, Self::Support];

    fn of(terms: Terms) -> Self {
        match terms {
            Terms::Peace => Self::Peace,
            Terms::NoFirstStrike => Self::NoFirstStrike,
            Terms::StayOut { both: true, .. } => Self::BothStayOut,
            Terms::StayOut { .. } => Self::TheyStayOut,
            Terms::Support { .. } => Self::Support,
        }
    }

    /// Its name, and what it means.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Peace => ("Peace", "Neither attacks the other's units or centres, or helps to."),
            Self::NoFirstStrike => ("No first strike", "Neither fires at the other."),
            Self::BothStayOut => ("We both stay out", "Neither sends a unit into the province."),
            Self::TheyStayOut => ("They stay out", "They send no unit into the province."),
            Self::Support => ("Support my move", "Their unit supports one move of yours."),
        }
    }
}

/// The form's choices. One that is no longer possible gives way to the first that is.
#[derive(Default)]
pub(super) struct Deals {
    with: Option<SeatId>,
    kind: Option<Kind>,
    terms: Option<Terms>,
    turns: Option<u8>,
}

impl Deals {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
        let Some(seat) = seen.open.seat() else { return };
        ScrollArea::vertical().id_salt("deals tab").auto_shrink(false).show(ui, |ui| {
            let list =
                |ui: &mut Ui, title, wanted: &dyn Fn(&Deal) -> bool, server: &mut ServerContext| {
                    for (index, deal) in all(seen).iter().rev().filter(|it| wanted(it)).enumerate()
                    {
                        if index == 0 {
                            theme::section(ui, title);
                        }
                        ui.push_id(deal.id, |ui| card(ui, server, seen, seat, deal));
                    }
                };
            let incoming =
                |deal: &Deal| deal.standing == DealStanding::Offered && deal.asked == seat;
            list(ui, "Offered to you", &incoming, server);
            self.form(ui, server, seen, seat);
            // The answer to the latest offer stands right under the form, whatever it was.
            let latest = all(seen).last().map(|deal| deal.id);
            let current = |deal: &Deal| deal.is_open() || Some(deal.id) == latest;
            list(ui, "Your deals", &|deal| current(deal) && !incoming(deal), server);
            list(ui, "Earlier", &|deal| !current(deal), server);
        });
    }

    fn form(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        seen: Seen,
        seat: SeatId,
    ) -> Option<()> {
        let (info, view) = (seen.info, &seen.open.frame()?.view);
        let living = SeatId::all(info.seats.len()).filter(|it| !info.seats[it.index()].eliminated);
        living.clone().find(|&it| it == seat && info.stage == Stage::Playing)?;
        let rules = games::playable(&info.game)?;
        let board = rules.board_in(view);

        theme::section(ui, "Make an offer");
        let others = living.filter(|&it| it != seat);
        let others = others.map(|it| (it, wording::seat_name(info, it).to_owned()));
        let asked = choose(ui, "To", &mut self.with, others.collect())?;
        let parley = Parley { kinds: rules.deals(), board: board.as_ref(), proposer: seat, asked };
        let offers = offers(&parley, rules, seen);
        let kinds = Kind::ALL.into_iter().filter(|&it| offers.iter().any(|o| Kind::of(o.0) == it));
        let kinds = kinds.map(|kind| (kind, kind.words().0.to_owned()));
        let kind = choose(ui, "Deal", &mut self.kind, kinds.collect())?;
        let of_kind: Vec<_> = offers.into_iter().filter(|it| Kind::of(it.0) == kind).collect();
        let terms = match kind {
            Kind::Peace | Kind::NoFirstStrike => of_kind.first()?.0,
            Kind::Support => choose(ui, "Move", &mut self.terms, of_kind)?,
            _ => choose(ui, "Province", &mut self.terms, of_kind)?,
        };
        let spans =
            [1, 2, 4, 6, limits::DEAL_TURNS].map(|it| (it, wording::count(it.into(), "turn")));
        self.turns.get_or_insert(2);
        let turns = match kind {
            Kind::Support => 1,
            _ => choose(ui, "For", &mut self.turns, spans.into())?,
        };
        let about = format!("{} Nothing enforces it, and only you two know.", kind.words().1);
        ui.add(Label::new(theme::caption(ui, about)).wrap());
        if layout::buttons(ui, |ui| ui.add(theme::primary_button(ui, "Offer")).clicked()) {
            server.call(seen.id, Request::OfferDeal { to: asked, terms, turns });
        }
        Some(())
    }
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
            ui.allocate_exact_size(egui::vec2(62.0, theme::control(ui)), egui::Sense::hover());
        let (font, ink) = (egui::TextStyle::Body.resolve(ui.style()), theme::palette(ui).text_weak);
        ui.painter().text(rect.left_center(), egui::Align2::LEFT_CENTER, label, font, ink);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if layout::pick_wide(ui, label, ui.available_width(), &mut current, choices) {
            *chosen = Some(current);
        }
    });
    Some(current)
}

/// What can be offered, each with the words that tell it from others of its kind. Moves in the
/// draft come first, and only provinces near the two seats are listed.
fn offers(parley: &Parley, rules: &dyn Rules, seen: Seen) -> Vec<(Terms, String)> {
    let Some((board, map)) = parley.board.and_then(|it| Some((it, brink_maps::by_id(&it.map)?)))
    else {
        return parley.offers().into_iter().map(|terms| (terms, String::new())).collect();
    };
    let view = seen.open.frame().map(|frame| &frame.view);
    let drafted = seen.open.draft.orders.iter().filter_map(|line| rules.describe(view?, line));
    let mut wanted = Vec::new();
    for mark in drafted.flat_map(|order| order.marks) {
        let Mark::Move { from, to, .. } = mark else { continue };
        let (from, to) = (from.province, to.province);
        let helpers = board.units_of(parley.asked).map(|unit| unit.province());
        let supports = helpers.map(|by| Terms::Support { by, from, to });
        wanted.extend(supports.filter(|&terms| parley.check(terms).is_ok()));
    }
    let name = |id: ProvinceId| map.place_name(id);
    let others = parley.offers().into_iter().filter(|terms| !wanted.contains(terms));
    let worded = wanted.iter().copied().chain(others).filter_map(|terms| match terms {
        Terms::StayOut { province, .. } => {
            let reach = [parley.proposer, parley.asked].map(|it| steps(map, board, it, province));
            (reach[1] <= 2 || reach[0] <= 1).then(|| (terms, name(province)))
        }
        Terms::Support { by, from, to } => {
            Some((terms, format!("{} → {}, by {}", name(from), name(to), name(by))))
        }
        Terms::Peace | Terms::NoFirstStrike => Some((terms, String::new())),
    });
    let mut worded: Vec<(Terms, String)> = worded.collect();
    worded[wanted.len()..].sort_by(|a, b| a.1.cmp(&b.1));
    worded
}

/// From the nearest of a seat's units and centres.
fn steps(map: &Map, board: &BoardView, seat: SeatId, to: ProvinceId) -> u16 {
    let centres = board.owners.keys().copied().filter(|&centre| board.owns(seat, centre));
    let posts = board.units_of(seat).map(|unit| unit.province()).chain(centres);
    posts.map(|post| map.distance(post, to)).min().unwrap_or(u16::MAX)
}

fn standing(ui: &Ui, deal: &Deal, seat: SeatId) -> (String, Color32) {
    let (palette, turns) = (theme::palette(ui), wording::count(deal.turns.into(), "turn"));
    match deal.standing {
        DealStanding::Offered if deal.asked == seat => (format!("For {turns}"), palette.accent),
        DealStanding::Offered => ("Awaiting an answer".to_owned(), palette.info),
        DealStanding::Agreed => (format!("Agreed · {turns} left"), palette.success),
        DealStanding::Declined => ("Declined".to_owned(), palette.warning),
        DealStanding::Lapsed => ("Lapsed".to_owned(), palette.text_weak),
        DealStanding::Kept => ("Ran its course".to_owned(), palette.text_weak),
        DealStanding::Broken(_) => ("Broken".to_owned(), palette.danger),
    }
}

fn card(ui: &mut Ui, server: &mut ServerContext, seen: Seen, seat: SeatId, deal: &Deal) {
    theme::card(ui).inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(theme::body(&deal.words, theme::palette(ui).text_strong)).wrap());
        for breach in deal.breaches() {
            let who =
                if breach.by == seat { "You" } else { wording::seat_name(seen.info, breach.by) };
            ui.add(Label::new(theme::caption(ui, format!("{who} {}.", breach.how))).wrap());
        }
        let (words, colour) = standing(ui, deal, seat);
        let chip = |ui: &mut Ui| drop(theme::chip(ui, words, colour));
        let answer = layout::row(
            ui,
            if deal.standing == DealStanding::Offered { size::CONTROL } else { 22.0 },
            chip,
            |ui| match deal.standing {
                DealStanding::Offered if deal.asked == seat => {
                    let accept = ui.add(theme::primary_button(ui, "Accept")).clicked();
                    (accept | ui.button("Decline").clicked()).then_some(accept)
                }
                DealStanding::Offered => ui.button("Withdraw").clicked().then_some(false),
                _ => None,
            },
        );
        if let Some(yes) = answer {
            server.call(seen.id, Request::AnswerDeal { deal: deal.id, yes });
        }
    });
}
