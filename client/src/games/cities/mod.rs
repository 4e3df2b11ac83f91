//! Cities: a board of nations and their skylines, on which every order is a click.

mod draft;
mod facts;
mod layout;
mod lesson;
mod nation;
mod news;
mod phone;
mod skyline;
mod toolbar;

use brink_protocol::games::cities::{CitiesView, CityId, CityView};
use brink_protocol::{Duty, Occupant, Pact, Payload, SeatId};
use brink_rules::Game;
use brink_rules::cities::{Order, Role};
use egui::{Align2, CursorIcon, Rect, Response, Sense, Ui, WidgetInfo, vec2};

use self::facts::facts;
use super::listing::Listing;
use super::presets::{DAILY, preset};
use crate::model::{Ask, GamePanel, Scene, Situation, Standing, Standings};
use crate::ui::theme::{self, size};
use crate::ui::tip::Tip;
use crate::ui::window;
use draft::{Change, CityOrders};
use layout::Layout;
use nation::Brush;
use toolbar::Tool;

const FLIGHT_SECONDS: f64 = 1.4;
/// A lot this narrow has no room for a button beside the city.
const NARROW_LOT: f32 = 60.0;

pub(super) const GAME: Listing = Listing {
    id: "cities",
    panel: || Box::<Cities>::default(),
    round: "turn",
    clocks: [1.0, 0.0, 0.0],
    presets: &[
        preset("Tonight", "move_seconds=120; turn_limit=20"),
        preset("Coffee break", "move_seconds=45; turn_limit=15; press=public"),
        DAILY,
    ],
    incoming: news::incoming,
    headlines: news::headlines,
    course: &lesson::COURSE,
};

#[derive(Default)]

struct Cities {
    tool: Tool,
    /// Where launches start, if the player has said.
    site: Option<CityId>,
    /// On a phone, the city whose card is up, and whether it was in the lower half of the board.
    picked: Option<(CityId, bool)>,
    /// The turn on show, and when its nukes took off if the viewer saw it arrive.
    shown: Option<(u32, Option<f64>)>,
    in_flight: bool,
    /// The cities that a deal or a message is about, each with a word or two.
    flagged: Vec<(CityId, String)>,
    /// The nations that have promised not to fire first.
    at_peace: Vec<SeatId>,
}

impl GamePanel for Cities {
    fn scene(&self, _: &Situation) -> Option<Scene> {
        None
    }

    fn board(&mut self, ui: &mut Ui, now: &Situation, asks: &mut Vec<Ask>) {
        let Some(view) = now.view::<CitiesView>() else { return };
        let draft = CityOrders::new(&view, now.standing, now.model.awaited());
        let flown = self.follow_turn(ui, &view);
        self.in_flight = flown < 1.0;
        if window::compact(ui) {
            return self.phone_board(ui, now, &draft, flown, asks);
        }
        let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let layout = Layout::new(&view, area.shrink(size::GAP), draft.open);
        let pointed =
            view.cities().map(|(id, _)| id).find(|&id| ui.rect_contains_pointer(layout.lot(id)));
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 0.0, now.palette.backdrop);
        let brush = Brush {
            painter: &painter,
            palette: now.palette,
            layout: &layout,
            draft: &draft,
            in_flight: flown < 1.0,
        };
        self.paint(ui, now, &brush, flown, pointed);
        for (id, city) in view.cities() {
            let lot = layout.lot(id).with_max_y(layout.lot(id).bottom() - 2.0);
            self.sense_city(ui, &draft, (id, city), [lot, layout.plot(id)], asks);
        }
        if let Some(room) = layout.toolbar {
            toolbar::show(ui, room, &draft, &mut self.tool, asks);
        }
    }

    fn standings(&self, now: &Situation) -> Standings {
        let Some(view) = now.view::<CitiesView>() else { return Standings::default() };
        let row = |(seat, nation): (SeatId, &brink_protocol::games::cities::NationView)| {
            let stocks = || nation.cities.iter().filter_map(|city| city.stock);
            let defences = nation.silos.map(|_| stocks().map(|stock| stock.defences).sum());
            let nukes = nation.silos.map(|silos| silos + stocks().map(|it| it.nukes).sum::<u32>());
            let cities = view.standing(seat).count() as u32;
            Standing {
                name: nation.name.clone(),
                colour: theme::rgb(nation.colour),
                power: None,
                seat: Some(seat),
                eliminated: cities == 0,
                figures: [Some(cities), defences, nukes].map(|it| it.map(i64::from)).into(),
            }
        };
        let mut goal = "The last nation standing wins.".to_owned();
        if let Some(limit) = view.variant.turn_limit {
            goal += &format!(" After turn {limit}, the most cities.");
        }
        if view.quiet_turns >= 3 && !view.over {
            goal += &format!(" No city has fallen for {} turns: ten is a draw.", view.quiet_turns);
        }
        let rows = SeatId::all(view.nations.len()).zip(&view.nations).map(row).collect();
        Standings { columns: vec!["Cities", "Defences", "Nukes"], rows, goal }
    }

    fn controls(&mut self, ui: &mut Ui, now: &Situation, _: &mut Vec<Ask>) {
        if now.model.awaited() && now.standing.is_empty() {
            let how = if window::compact(ui) {
                "Pick a rival's city to aim a nuke at it, and one of yours to defend it."
            } else {
                "Click a rival's city to aim a nuke at it, and one of yours to defend it. A right \
                 click takes one back."
            };
            ui.label(theme::caption(ui, how));
        }
    }

    fn point_out(&mut self, now: &Situation, orders: &[&str], deals: &[&Pact]) {
        let Some(view) = now.view::<CitiesView>() else { return };
        let quoted = orders.iter().filter_map(|line| {
            Some(match brink_rules::cities::Cities::parse(&view, line).ok()? {
                Order::Fire { at, count, .. } => (at, format!("Fire {count}")),
                Order::Defend { city, count } => (city, format!("Defend {count}")),
                Order::Name { city, .. } | Order::Build { store: Some(city), .. } => {
                    (city, "Here".into())
                }
                Order::Build { .. } => return None,
            })
        });
        let promised = deals.iter().flat_map(|pact| &pact.clauses).filter_map(|it| match it.duty {
            Duty::Fire { city, .. } => Some((city, "Joint target".to_owned())),
            _ => None,
        });
        let truces =
            deals.iter().flat_map(|pact| &pact.clauses).filter(|it| it.duty == Duty::NoFirstStrike);
        self.at_peace = truces.map(|it| it.by).filter(|&it| Some(it) != view.you).collect();
        self.flagged = quoted.chain(promised).filter(|it| view.city(it.0).is_some()).collect();
    }

    fn is_playing(&self) -> bool {
        self.in_flight
    }

    fn plans(&self) -> bool {
        true
    }

    /// Rivals start with no defences and no nukes.
    fn as_if_whole(&self, now: &Situation) -> Option<Payload> {
        now.amended(|view: &mut CitiesView| {
            for nation in &mut view.nations {
                nation.silos.get_or_insert(0);
                for city in &mut nation.cities {
                    city.stock.get_or_insert_default();
                }
            }
        })
    }

    fn draws_button(&self, _: &str) -> bool {
        true
    }
}

impl Cities {
    fn paint(&self, ui: &Ui, now: &Situation, brush: &Brush, flown: f32, pointed: Option<CityId>) {
        let Brush { painter, palette, layout, draft, .. } = *brush;
        let mut focus = pointed.map(|city| (city.nation, Some(city)));
        for (seat, nation) in SeatId::all(draft.view.nations.len()).zip(&draft.view.nations) {
            let truce = if self.at_peace.contains(&seat) { " · no first strike" } else { "" };
            brush.band(seat, nation, &(player(now, seat) + truce));
            if ui.rect_contains_pointer(layout.header(seat)) {
                focus = Some((seat, None));
            }
        }
        for (id, city) in draft.view.cities() {
            let lot = layout.lot(id).with_max_y(layout.lot(id).bottom() - 2.0);
            if draft.open && city.fell.is_none() && [pointed, self.site].contains(&Some(id)) {
                painter.rect_filled(lot, size::CORNER, palette.text.gamma_multiply(0.07));
            }
            brush.city(id, city, &draft.view.nations[id.nation.index()]);
        }
        brush.strikes(flown, focus);
        for (id, _) in draft.view.cities() {
            let Some((_, words)) = self.flagged.iter().find(|it| it.0 == id) else { continue };
            let (lot, font) = (layout.lot(id).shrink(2.0), theme::strong_font(10.0));
            painter.rect_stroke(lot, size::CORNER, (1.5, palette.info), egui::StrokeKind::Inside);
            painter.text(
                lot.center_top() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                words,
                font,
                palette.info,
            );
        }
    }

    /// Starts each turn afresh, and says how far its nukes have flown, from 0 to 1.
    fn follow_turn(&mut self, ui: &Ui, view: &CitiesView) -> f32 {
        let time = ui.input(|input| input.time);
        if self.shown.is_none_or(|(turn, _)| turn != view.turn) {
            let next = self.shown.is_some_and(|(turn, _)| turn + 1 == view.turn);
            let take_off =
                (next && !view.strikes.is_empty() && !theme::reduced_motion(ui)).then_some(time);
            *self = Self {
                tool: Tool::first(view, None),
                shown: Some((view.turn, take_off)),
                ..Self::default()
            };
        }
        let take_off = self.shown.and_then(|(_, take_off)| take_off);
        let flown = take_off.map_or(1.0, |take_off| (time - take_off) / FLIGHT_SECONDS);
        if flown < 1.0 {
            ui.request_repaint();
        }
        flown.min(1.0) as f32
    }

    /// What a click on a standing city does, and what a right click takes back.
    fn clicks(
        &self,
        draft: &CityOrders,
        city: CityId,
    ) -> (&'static str, Option<Change>, Option<Change>) {
        if draft.view.you != Some(city.nation) {
            return ("Aim at", Some(draft.aim(city, self.site)), Some(draft.stand_down(city)));
        }
        match self.tool {
            Tool::Defend => ("Defend", Some(draft.defend(city, 1)), Some(draft.defend(city, -1))),
            Tool::Arm => {
                let [more, fewer] = [1, -1].map(|by| Some(draft.stockpile(Some(city), by)));
                ("Store a nuke in", more, fewer)
            }
            Tool::Launch => ("Launch from", None, None),
            Tool::Name(role) => {
                let verb = if role == Role::Capital {
                    "Put the capital in"
                } else {
                    "Put the industry in"
                };
                (verb, Some(draft.give(Order::Name { role, city })), None)
            }
        }
    }

    fn sense_city(
        &mut self,
        ui: &mut Ui,
        draft: &CityOrders,
        (id, city): (CityId, &CityView),
        [lot, plot]: [Rect; 2],
        asks: &mut Vec<Ask>,
    ) {
        let facts = facts(draft.view, id, city);
        if !draft.open || city.fell.is_some() {
            let response = ui.interact(lot, ui.scope_id().with(id), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, facts.join(". ")));
            response.tip(facts.join("\n"));
            return;
        }
        let (verb, more, fewer) = self.clicks(draft, id);
        let (action, fewer) = (format!("{verb} {}", city.name), fewer.and_then(Result::ok));
        let refusal = more.clone().and_then(Result::err);
        let cursor =
            if refusal.is_some() { CursorIcon::NotAllowed } else { CursorIcon::PointingHand };
        let response = button(ui, lot, id, &action).on_hover_cursor(cursor).on_hover_ui(|ui| {
            ui.label(facts.join("\n"));
            match &refusal {
                Some(reason) => ui.label(theme::body(reason, theme::palette(ui).warning)),
                None => ui.label(theme::caption(ui, format!("Click: {action}"))),
            };
        });
        if response.clicked() {
            match more {
                Some(Ok(ask)) => {
                    asks.push(ask);
                    if let (Tool::Name(role), true) = (self.tool, draft.view.you == Some(id.nation))
                    {
                        self.tool = Tool::first(draft.view, Some(role));
                    }
                }
                Some(Err(_)) => {}
                None => self.site = (self.site != Some(id)).then_some(id),
            }
        }
        let Some(ask) = fewer else { return };
        if response.secondary_clicked() {
            asks.push(ask);
        } else if lot.width() > NARROW_LOT {
            let knob = Rect::from_center_size(plot.right_top() + vec2(0.0, 6.0), vec2(16.0, 16.0));
            let minus = button(ui, knob, id, &format!("One fewer for {}", city.name));
            let palette = theme::palette(ui);
            let fill = if minus.hovered() { palette.control_hovered } else { palette.control };
            ui.painter().circle(knob.center(), 7.5, fill, (1.0, palette.text_weak));
            ui.painter().hline(
                knob.shrink(4.5).x_range(),
                knob.center().y,
                (1.5, palette.text_strong),
            );
            asks.extend(minus.clicked().then_some(ask));
        }
    }
}

fn button(ui: &Ui, rect: Rect, city: CityId, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with((city, name)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
    if response.has_focus() {
        let ring = (1.5, theme::palette(ui).accent);
        ui.painter().rect_stroke(rect, size::CORNER, ring, egui::StrokeKind::Inside);
    }
    response
}

fn player(now: &Situation, seat: SeatId) -> String {
    let occupant = now.model.table.seats.get(seat.index()).and_then(|seat| seat.occupant.as_ref());
    match occupant {
        _ if now.model.seat == Some(seat) => "you".into(),
        Some(Occupant::Person { name: Some(name) }) => name.clone(),
        Some(Occupant::Bot { .. } | Occupant::NetworkBot { .. }) => "bot".into(),
        _ => String::new(),
    }
}
