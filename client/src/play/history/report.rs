//! What happened: the reports in the sidebar, and their marks on the map.

use brink_maps::{Map, PowerId, ProvinceId};
use brink_protocol::{Frame, Mark, ReportLine, Tone, Viewer};
use brink_rules::telling;
use egui::Ui;

use super::filter::Filter;
use crate::model::{Ask, Ink, PlayCommand, PlayModel, Scene};
use crate::play::pass::Pass;
use crate::ui::rows::row;
use crate::ui::theme;

/// How many steps back the Report tab and the running log reach.
const REPORTS: usize = 4;
const LOGGED: usize = 40;
/// How many lines a search gives.
const FOUND: usize = 200;
/// With more lines of routine news than this, they go after the orders that they would bury.
const ROUTINE: usize = 8;

#[derive(Default)]
pub(in crate::play) struct ReportView {
    shown: Option<(u32, Viewer)>,

    /// A step, and a line of its report.
    picked: Option<(u32, usize)>,
    /// The player's own choice for this step.
    marks: Option<bool>,
    filter: Filter,
}

/// The frames up to the one shown, newest first.
fn frames<'a>(model: &PlayModel<'a>) -> impl Iterator<Item = &'a Frame> + use<'a> {
    let shown = model.frame;
    let earlier = model.recent.iter().rev().filter(move |frame| frame.step < shown.step);
    std::iter::once(shown).chain(earlier).filter(|frame| !frame.report.lines.is_empty())
}

/// The last moves, and the retreats and builds since. Those phases often pass in an instant for
/// a player with no part in them, and would wipe the moves off the map unseen.
pub(in crate::play) fn last_turn<'a>(pass: &Pass<'a>) -> impl Iterator<Item = &'a Frame> + use<'a> {
    let model = pass.now.model;
    let is_movement = |frame: &Frame| {
        let mut marks = frame.report.lines.iter().flat_map(|line| &line.marks);
        marks.any(|mark| matches!(mark, Mark::Move { .. } | Mark::Hold { .. }))
    };
    let back = frames(model).take(3).position(is_movement).filter(|_| !pass.panel.live());
    frames(model).take(back.unwrap_or(0) + 1)
}

fn inked(line: &ReportLine) -> impl Iterator<Item = (Mark, Ink)> {
    let ink = if line.tone == Tone::Failure { Ink::Failed } else { Ink::Done(line.power) };
    line.marks.iter().map(move |mark| (mark.clone(), ink))
}

/// A report's marks, without the holds, which would ring half the board.
pub(in crate::play) fn marks(frame: &Frame) -> impl Iterator<Item = (Mark, Ink)> {
    frame.report.lines.iter().flat_map(inked).filter(|(mark, _)| !matches!(mark, Mark::Hold { .. }))
}

/// Where the order of a line pushes or stands firm.
fn contested(line: &ReportLine) -> Option<ProvinceId> {
    line.marks.iter().find_map(|mark| match *mark {
        Mark::Move { to, .. } | Mark::Retreat { to, .. } => Some(to.province),
        Mark::Support { to, .. } | Mark::Convoy { to, .. } => Some(to),
        Mark::Hold { at } => Some(at.province),
        _ => None,
    })
}

/// A line, and for a failure the orders that had a part in it: those of the units that it names,
/// and every other that bore on the same province.
fn with_its_causes<'a>(
    frame: &'a Frame,
    line: &'a ReportLine,
) -> impl Iterator<Item = &'a ReportLine> {
    frame.report.lines.iter().filter(move |other| {
        let named = other.involved.first().is_some_and(|unit| line.involved.contains(unit));
        let rival = contested(other).is_some() && contested(other) == contested(line);
        let ordered = line.tone == Tone::Failure && !other.order.is_empty();
        std::ptr::eq(*other, line) || (ordered && (named || rival))
    })
}

/// A failed order in words, and why it failed.
fn explain<'a>(map: &Map, line: &'a ReportLine) -> Option<(String, &'a str)> {
    let failed = line.tone == Tone::Failure && !line.order.is_empty();
    failed
        .then(|| (telling::spell_out(map, &line.order).unwrap_or(line.order.clone()), &*line.text))
}

impl ReportView {
    pub fn follow(&mut self, model: &PlayModel) {
        let shown = Some((model.frame.step, model.frame.viewer));
        if self.shown != shown {
            *self = Self { shown, filter: std::mem::take(&mut self.filter), ..Self::default() };
        }
    }

    pub fn unpick(&mut self) {
        self.picked = None;
    }

    pub fn has_marks(&self, pass: &Pass) -> bool {
        last_turn(pass).flat_map(marks).next().is_some()
    }

    /// Unless the player has chosen, the old marks make way once new orders are being given.
    pub fn marks_shown(&self, pass: &Pass) -> bool {
        let ordering = pass.entry.busy() || !pass.reading.lines.is_empty();
        self.marks.unwrap_or(pass.panel.live() || !ordering)
    }

    pub fn show_marks(&mut self, shown: bool) {
        self.marks = Some(shown);
    }

    fn picked<'a>(&self, pass: &Pass<'a>) -> Option<(&'a Frame, &'a ReportLine)> {
        let (step, index) = self.picked?;
        let frame = frames(pass.now.model).find(|frame| frame.step == step)?;
        Some((frame, frame.report.lines.get(index)?))
    }

    /// The picked line's order and reason, if it failed.
    pub fn explanation<'a>(&self, pass: &Pass<'a>, map: &Map) -> Option<(String, &'a str)> {
        explain(map, self.picked(pass)?.1)
    }

    /// The order that failed in a province last turn, while that turn is drawn.
    fn failure_in<'a>(
        &self,
        pass: &Pass<'a>,
        province: ProvinceId,
    ) -> Option<((u32, usize), &'a ReportLine)> {
        let mut lines = last_turn(pass).filter(|_| self.marks_shown(pass)).flat_map(|frame| {
            frame.report.lines.iter().enumerate().map(|(index, line)| ((frame.step, index), line))
        });
        lines.find(|(_, line)| {
            line.tone == Tone::Failure
                && !line.order.is_empty()
                && line.involved.first() == Some(&province)
        })
    }

    pub fn reason_in<'a>(&self, pass: &Pass<'a>, province: ProvinceId) -> Option<&'a str> {
        self.failure_in(pass, province).map(|(_, line)| line.text.as_str())
    }

    pub fn pick_failure_in(&mut self, pass: &Pass, province: ProvinceId) {
        self.picked = self.failure_in(pass, province).map(|(place, _)| place);
    }

    pub fn draw_on(&self, scene: &mut Scene, pass: &Pass) {
        if let Some((frame, line)) = self.picked(pass) {
            scene.lit.extend(&line.involved);
            for line in with_its_causes(frame, line) {
                scene.lit.extend(line.involved.first());
                scene.marks.extend(inked(line));
            }
        } else if self.marks_shown(pass) {
            scene.marks.extend(last_turn(pass).flat_map(marks));
        }
    }

    /// The Report tab.
    pub fn tab(&mut self, ui: &mut Ui, pass: &mut Pass) {
        if frames(pass.now.model).next().is_none() {
            ui.label(theme::body("Nothing has happened yet.", pass.now.palette.text_weak));
            return;
        }
        let own = own_powers(pass);
        self.filter.show(ui, !own.is_empty());
        match (self.filter.is_on(), pass.panel.live()) {
            (true, _) => self.search(ui, pass, &own),
            (false, true) => self.log(ui, pass),
            (false, false) => self.latest(ui, pass, &own),
        }
    }

    fn search(&mut self, ui: &mut Ui, pass: &mut Pass, own: &[PowerId]) {
        let (model, map) = (pass.now.model, pass.scene.as_ref().map(|scene| scene.map));
        if model.recent.len() <= model.frame.step as usize {
            pass.commands.push(PlayCommand::FetchHistory);
        }
        let (mut left, mut title) = (FOUND, "");
        for frame in frames(model) {
            let lines = frame.report.lines.iter().enumerate();
            let found = lines.filter(|(_, line)| self.filter.admits(line, map, own));
            let found: Vec<_> = found.take(left).collect();
            left -= found.len();
            if !found.is_empty()
                && std::mem::replace(&mut title, &frame.report.title) != frame.report.title
            {
                theme::section(ui, title);
            }
            if !found.is_empty() {
                self.lines(ui, pass, frame, found.into_iter());
            }
        }
        match left {
            0 => drop(ui.label(theme::caption(ui, format!("These are the latest {FOUND}.")))),
            FOUND => drop(ui.label(theme::caption(ui, "Nothing matches."))),
            _ => {}
        }
    }

    /// News first, then each power's lines, the viewer's own before the rest.
    fn latest(&mut self, ui: &mut Ui, pass: &mut Pass, own: &[PowerId]) {
        let map = pass.scene.as_ref().map(|scene| scene.map);
        let name = |power: PowerId| map.and_then(|map| map.power(power)).map(|it| &it.name);
        for frame in frames(pass.now.model).take(REPORTS) {
            ui.label(theme::heading(ui, &frame.report.title));
            let group = |line: &ReportLine| line.power.filter(|_| line.tone != Tone::Alarm);
            let mut lines: Vec<_> = frame.report.lines.iter().enumerate().collect();
            let routine = |line: &ReportLine| line.power.is_none() && line.tone == Tone::Plain;
            let swamped = lines.iter().filter(|(_, line)| routine(line)).count() > ROUTINE;
            let last = |line: &ReportLine| swamped && routine(line);
            lines.sort_by_key(|(_, line)| {
                (last(line), group(line).map(|power| (!own.contains(&power), name(power))))
            });
            for lines in lines.chunk_by(|a, b| (group(a.1), last(a.1)) == (group(b.1), last(b.1))) {
                if let Some(power) = group(lines[0].1).and_then(|power| map?.power(power)) {
                    ui.add_space(2.0);
                    ui.label(theme::overline(ui, &power.name));
                } else if last(lines[0].1) {
                    ui.add_space(2.0);
                    ui.label(theme::overline(ui, "Other news"));
                }
                self.lines(ui, pass, frame, lines.iter().copied());
            }
            ui.add_space(theme::size::PAD);
        }
    }

    /// For the Orders tab: the news, and whatever went wrong for the viewer.
    pub fn digest(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let own = own_powers(pass);
        let mapless = pass.scene.is_none();
        let notable = |line: &ReportLine| {
            let mine = line.power.is_some_and(|power| own.contains(&power));
            mapless || line.tone == Tone::Alarm || (mine && line.tone == Tone::Failure)
        };
        for frame in last_turn(pass).filter(|frame| frame.report.lines.iter().any(notable)) {
            theme::section(ui, &frame.report.title);
            let lines = frame.report.lines.iter().enumerate();
            self.lines(ui, pass, frame, lines.filter(|(_, line)| notable(line)));
        }
    }

    /// For games whose actions show at once: everything, newest first.
    pub fn log(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let mut title = "";
        for frame in frames(pass.now.model).take(LOGGED) {
            if std::mem::replace(&mut title, &frame.report.title) != frame.report.title {
                theme::section(ui, title);
            }
            self.lines(ui, pass, frame, frame.report.lines.iter().enumerate().rev());
        }
    }

    fn lines<'a>(
        &mut self,
        ui: &mut Ui,
        pass: &mut Pass,
        frame: &Frame,
        lines: impl Iterator<Item = (usize, &'a ReportLine)>,
    ) {
        let palette = pass.now.palette;
        let map = pass.scene.as_ref().map(|scene| scene.map);
        // In a map game of sealed orders, a line's text gives only the outcome.
        let terse = map.filter(|_| !pass.panel.live());
        let board = pass.reading.board.as_ref().filter(|_| terse.is_none());
        // Where the text tells the whole story, another's failure is no bad news.
        let is_a_rivals = |line: &ReportLine| {
            board.zip(line.power).is_some_and(|(it, by)| it.seat_of(by) != pass.now.model.seat)
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, line) in lines {
                let power = line.power.and_then(|power| map?.power(power)?.rgb());
                let ink = match line.tone {
                    Tone::Plain | Tone::Success => palette.text,
                    Tone::Failure if is_a_rivals(line) => palette.text,
                    Tone::Failure => palette.danger,
                    Tone::Alarm => palette.warning,
                };
                let bar =
                    power.map_or(ink.gamma_multiply(0.6), |it| theme::legible(ui, theme::rgb(it)));
                let picked = self.picked == Some((frame.step, index));
                let order = terse.filter(|_| !line.order.is_empty()).and_then(|map| {
                    let told = line.text.contains(": ");
                    let failed = (line.tone == Tone::Failure && !told).then(|| line.order.clone());
                    telling::spell_out(map, &line.order).or(failed)
                });
                let order = order.as_ref();
                let name =
                    order.map_or(line.text.clone(), |order| format!("{order}: {}", line.text));
                let response = row(ui, &name, bar, picked, |ui| {
                    let Some(order) = order else {
                        ui.label(theme::body(&line.text, ink).size(theme::text::LIST));
                        return;
                    };
                    ui.label(theme::body(order, palette.text).size(theme::text::LIST));
                    if line.tone == Tone::Failure {
                        ui.label(theme::caption(ui, &line.text).color(ink));
                    } else if picked {
                        ui.label(theme::caption(ui, &line.text));
                    }
                });
                if response.clicked() {
                    self.picked = (!picked).then_some((frame.step, index));
                    pass.asks
                        .extend(line.involved.first().filter(|_| !picked).map(|&it| Ask::Show(it)));
                }
            }
        });
    }
}

fn own_powers(pass: &Pass) -> Vec<PowerId> {
    let seat = pass.now.model.seat;
    let rows = pass.panel.standings(pass.now).rows.into_iter();
    rows.filter(|row| seat.is_some() && row.seat == seat).filter_map(|row| row.power).collect()
}
