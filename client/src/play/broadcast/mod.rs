//! A game for a stream: the board, a scoreboard and the headlines, and nothing to press.

mod furniture;

use brink_maps::{PowerId, ProvinceId};
use brink_protocol::{Ending, Frame, Mark, ReportLine, TableInfo, Tone};
use egui::{CentralPanel, Key, Panel, Ui};

use super::history::report;
use super::pass::{OpenGame, Reading};
use crate::board::{Focus, MapView};
use crate::games::{self, Headline};
use crate::model::{Ink, PlayModel, Scene};
use crate::ui::keys::shortcut;
use crate::ui::{layout, theme, wording};

/// How long each power's orders have to themselves, in seconds.
const REVEAL: f64 = 1.6;
/// How long the camera stays on the action once it has played out.
const LINGER: f64 = 2.5;
/// Under a board that has no sea for them to lie on.
const HEADLINE_ROOM: f32 = 165.0;

#[derive(Default)]
pub(crate) struct Broadcast {
    game: Option<OpenGame>,
    view: Option<MapView>,
    step: Option<Step>,
    /// Whether orders come power by power.
    reveals: bool,
    /// A board that is no map is still playing the step out.
    is_flying: bool,
    /// The headlines on show, under their title. They stay until the next step has played out.
    news: (String, Vec<String>),
    /// The caster has moved the camera, which is theirs until the next step.
    steered: bool,
    /// The caster's arrows, and where the next begins.
    arrows: Vec<Mark>,
    tail: Option<ProvinceId>,
}

/// The step on show.
struct Step {
    number: u32,
    /// The step before it, for the scoreboard.
    earlier: Option<Reading>,
    /// The position before it, until the step plays out.
    before: Option<Scene>,
    /// The powers whose orders are revealed in turn, and how many have been.
    powers: Vec<PowerId>,
    revealed: usize,
    /// When the last power was revealed, or the map was last in motion.
    since: f64,
    action: Vec<ProvinceId>,
    headlines: Vec<Headline>,
}

fn orders_of(frame: &Frame, power: PowerId) -> impl Iterator<Item = &ReportLine> {
    frame
        .report
        .lines
        .iter()
        .filter(move |line| line.power == Some(power) && !line.order.is_empty())
}

fn verdict(table: &TableInfo, ending: &Ending) -> String {
    let names = wording::seat_names(table, ending.winners.iter().copied());
    match ending.winners.len() {
        0 => "Nobody wins".to_owned(),
        1 => format!("{names} wins"),
        _ => format!("Shared by {names}"),
    }
}

/// Where the step's weightiest events are: strikes, or else centres taken, or else failures.
fn action(frame: &Frame) -> Vec<ProvinceId> {
    let lines = || frame.report.lines.iter();
    let strikes = lines().flat_map(|line| &line.marks).flat_map(|mark| match *mark {
        Mark::Flight { from, to } => vec![from, to],
        Mark::Blast { at } | Mark::Dice { at, .. } => vec![at],
        _ => Vec::new(),
    });
    let places = |wanted: fn(&ReportLine) -> bool| -> Vec<_> {
        lines()
            .filter(|line| wanted(line))
            .filter_map(|line| line.involved.first().copied())
            .collect()
    };
    let strikes: Vec<_> = strikes.collect();
    if !strikes.is_empty() {
        return strikes;
    }
    let taken = places(|line| line.kind == "capture");
    if taken.is_empty() { places(|line| line.tone == Tone::Failure) } else { taken }
}

impl Broadcast {
    /// Whether the step is still being shown, so that the next should wait.
    pub fn is_busy(&self) -> bool {
        self.step.as_ref().is_some_and(|it| it.before.is_some())
            || self.view.as_ref().is_some_and(MapView::is_playing)
            || self.is_flying
    }

    /// `clock` says how this stands to the live game.
    pub fn show(&mut self, ui: &mut Ui, model: &PlayModel, clock: &str) {
        let game = self.game.take().map_or_else(|| OpenGame::new(model), Ok);
        let mut game =
            match game.and_then(|mut it| Ok(it.reading.follow(model, &[]).map(|()| it)?)) {
                Ok(game) => game,
                Err(error) => return layout::waiting(ui, &error.to_string()),
            };
        self.reveals ^= shortcut(ui, Key::R);
        self.step.iter_mut().filter(|_| !self.reveals).for_each(|step| step.powers.clear());
        if self.step.as_ref().is_none_or(|step| step.number != model.frame.step) {
            self.begin(ui, model, &game);
        }
        let (now, busy) = (game.reading.situation(model, theme::palette(ui)), self.is_busy());
        let Some(step) = &self.step else { return };
        let earlier = step
            .number
            .checked_sub(1)
            .and_then(|it| model.recent.iter().find(|frame| frame.step == it));
        // The scoreboard must not give the result away.
        let before = earlier.filter(|_| busy).map(|frame| PlayModel::watching(model.table, frame));
        let before = step.earlier.as_ref().zip(before.as_ref());
        let shown = before.map_or(now, |(reading, model)| reading.situation(model, now.palette));
        furniture::scoreboard(ui, &shown, &game.panel.standings(&shown), clock);
        let revealing = step.before.as_ref().zip(step.powers.get(step.revealed));
        let revealing = revealing.and_then(|(scene, &power)| {
            Some(format!("The orders of {}", scene.map.power(power)?.name))
        });
        let title = model.frame.report.title.clone();
        if let Some(revealing) = revealing {
            self.news = (title, vec![revealing]);
        } else if !busy {
            let ending = model
                .table
                .ending
                .iter()
                .flat_map(|it| [verdict(model.table, it), it.reason.clone()]);
            self.news =
                (title, ending.chain(step.headlines.iter().map(|it| it.text.clone())).collect());
        } else if !step.powers.is_empty() {
            self.news.1.clear();
        }
        let backdrop = egui::Frame::new().fill(now.palette.backdrop);
        let (room, scene) = (ui.available_rect_before_wrap(), game.panel.scene(&now));
        if scene.is_none() {
            Panel::bottom("room for headlines")
                .exact_size(HEADLINE_ROOM)
                .frame(backdrop)
                .resizable(false)
                .show(ui, |_| ());
        }
        CentralPanel::default().frame(backdrop).show(ui, |ui| match scene {
            Some(scene) => self.map(ui, model.frame, scene),
            None => game.panel.board(ui, &now, &mut Vec::new()),
        });
        furniture::headlines(ui, room, &self.news.0, &self.news.1);
        if std::mem::replace(&mut self.is_flying, game.panel.is_playing()) {
            ui.request_repaint();
        }
        self.game = Some(game);
    }

    fn begin(&mut self, ui: &Ui, model: &PlayModel, game: &OpenGame) {
        let (frame, now) = (model.frame, game.reading.situation(model, theme::palette(ui)));
        let earlier = model.recent.iter().find(|it| it.step + 1 == frame.step);
        let follows = self.step.as_ref().is_some_and(|it| it.number + 1 == frame.step);
        let watched = earlier.map(|frame| PlayModel::watching(model.table, frame));
        let reading = watched.as_ref().and_then(|model| Reading::new(now.rules, model).ok());
        let before = reading.as_ref().zip(watched.as_ref()).filter(|_| follows);
        let before =
            before.and_then(|(it, model)| game.panel.scene(&it.situation(model, now.palette)));
        let mut powers: Vec<PowerId> =
            frame.report.lines.iter().filter_map(|it| it.power).collect();
        powers.sort_unstable();
        powers.dedup();
        powers.retain(|&power| {
            self.reveals && !game.panel.live() && orders_of(frame, power).next().is_some()
        });
        let mut headlines =
            earlier.map(|it| games::headlines(model.table, [it, frame], None)).unwrap_or_default();
        // Strikes and other alarms lead, and centres taken follow.
        let is_a_capture = |it: &Headline| {
            frame.report.lines.iter().any(|line| line.kind == "capture" && line.text == it.text)
        };
        headlines.sort_by_cached_key(|it| (it.strike.is_none(), is_a_capture(it)));
        let since = ui.input(|input| input.time);
        self.step = Some(Step {
            number: frame.step,
            earlier: reading,
            before,
            powers,
            revealed: 0,
            since,
            action: action(frame),
            headlines,
        });
        self.view.iter_mut().for_each(MapView::skip);
        (self.steered, self.tail, self.arrows) = Default::default();
        self.is_flying = follows;
    }

    fn map(&mut self, ui: &mut Ui, frame: &Frame, mut scene: Scene) {
        let (room, time) = (ui.available_rect_before_wrap(), ui.input(|input| input.time));
        self.view = self.view.take().or_else(|| MapView::new(&scene, room));
        let (Some(view), Some(step)) = (&mut self.view, &mut self.step) else {
            self.step.iter_mut().for_each(|step| step.before = None);
            return layout::waiting(ui, "Fetching the map…");
        };
        if step.before.is_some() && (time - step.since > REVEAL || shortcut(ui, Key::Enter)) {
            (step.revealed, step.since) = (step.revealed + 1, time);
        }
        if let Some(before) = step.before.take_if(|_| step.revealed >= step.powers.len())
            && !theme::reduced_motion(ui)
        {
            view.play(before, scene.clone(), report::marks(frame).collect());
        }
        step.since = if view.is_playing() { time } else { step.since };
        let mut action = if time - step.since < LINGER {
            thickest(view, step.action.clone())
        } else {
            Vec::new()
        };
        match (&step.before, step.powers.get(step.revealed)) {
            (Some(before), Some(&latest)) => {
                scene = before.clone();
                for &power in &step.powers[..=step.revealed] {
                    let marks = orders_of(frame, power).flat_map(|line| &line.marks);
                    scene.marks.extend(marks.map(|mark| (mark.clone(), Ink::Done(Some(power)))));
                }
                action = orders_of(frame, latest)
                    .filter_map(|line| line.involved.first().copied())
                    .collect();
            }
            _ => scene.marks.extend(report::marks(frame)),
        }
        if time - step.since < LINGER {
            ui.request_repaint_after_secs(0.1);
        }
        if !self.steered {
            view.glide(ui, room, &action);
        }
        scene.marks.extend(self.arrows.iter().map(|mark| (mark.clone(), Ink::Draft)));
        let focus = Focus { chosen: self.tail.into_iter().collect(), ..Focus::default() };
        let pointing = view.show(ui, room, &scene, &focus);
        self.steered |= pointing.response.dragged()
            || ui.input(|it| it.smooth_scroll_delta() != egui::Vec2::ZERO);
        if pointing.response.secondary_clicked() {
            (self.tail, self.arrows) = Default::default();
        } else if let Some(to) = pointing.clicked {
            match self.tail.take() {
                Some(from) if from == to => self.arrows.push(Mark::Area { provinces: vec![to] }),
                Some(from) => self.arrows.push(Mark::Move {
                    from: from.into(),
                    to: to.into(),
                    by_convoy: false,
                }),
                None => self.tail = Some(to),
            }
        }
    }
}

/// Of many events, those round the one with most others near it.
fn thickest(view: &MapView, places: Vec<ProvinceId>) -> Vec<ProvinceId> {
    const NEAR: f32 = 330.0;
    let round = |&at: &ProvinceId| {
        places.iter().copied().filter(|&it| view.distance(at, it) < NEAR).collect::<Vec<_>>()
    };
    if places.len() <= 4 {
        places.clone()
    } else {
        places.iter().map(round).max_by_key(Vec::len).unwrap_or_default()
    }
}
