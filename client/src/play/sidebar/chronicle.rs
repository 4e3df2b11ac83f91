//! A finished game's story, from the headlines of all its steps.

use std::collections::BTreeMap;

use brink_protocol::{DealStanding, Frame, Pact, SeatId, Viewer};
use egui::{Label, Ui};

use crate::games::{Headline, Weight};
use crate::model::{PlayCommand, Situation};
use crate::play::history::bulletin;
use crate::play::pass::Pass;
use crate::ui::rows::row;
use crate::ui::theme;

const MOMENTS: usize = 8;
/// A long game is read over several passes, so that no pass stalls.
const READ_A_PASS: usize = 12;

#[derive(Default)]
pub(super) struct Chronicle {
    viewer: Option<Viewer>,
    /// With the title of what each step resolved.
    steps: BTreeMap<u32, (String, Vec<Headline>)>,
}

impl Chronicle {
    fn read(&mut self, ui: &Ui, pass: &Pass) {
        let frames = pass.now.model.recent;
        let viewer = frames.first().map(|frame| frame.viewer);
        if std::mem::replace(&mut self.viewer, viewer) != viewer {
            self.steps.clear();
        }
        let unread = frames.iter().filter(|frame| !self.steps.contains_key(&frame.step));
        let read = unread.filter_map(|it| {
            let mut lines = bulletin::of_step(pass, it.step)?;
            lines.extend(new_leader(pass.now, it));
            Some((it.step, (it.report.title.clone(), lines)))
        });
        for (step, news) in read.take(READ_A_PASS).collect::<Vec<_>>() {
            self.steps.insert(step, news);
            ui.request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, pass: &mut Pass) {
        self.read(ui, pass);
        self.moments(ui, pass);
        self.nukes(ui, pass.now);
        deals(ui, pass.now, pass.company.pacts);
    }

    /// The weightiest, one a step, in the order that they happened.
    fn moments(&self, ui: &mut Ui, pass: &mut Pass) {
        let best = self.steps.iter().filter_map(|(&step, (title, lines))| {
            Some((step, title, lines.iter().rev().max_by_key(|line| line.weight)?))
        });
        let mut best: Vec<_> = best.collect();
        best.sort_by_key(|(_, _, line)| {
            std::cmp::Reverse((line.weight >= Weight::Betrayal, line.strike.is_some(), line.weight))
        });
        best.truncate(MOMENTS);
        best.sort_by_key(|(step, ..)| *step);
        for (index, (step, title, line)) in best.into_iter().enumerate() {
            if index == 0 {
                theme::section(ui, "Key moments");
            }
            let name = format!("{title}: {}", line.text);
            let moment = row(ui, &name, bulletin::ink(ui, line.weight), false, |ui| {
                ui.label(theme::caption(ui, title));
                ui.add(Label::new(&line.text).wrap());
            });
            if moment.clicked() {
                let last = pass.now.model.frame.step;
                pass.commands.push(PlayCommand::ShowStep(step.min(last.saturating_sub(1))));
            }
        }
    }

    fn nukes(&self, ui: &mut Ui, now: &Situation) {
        let mut tally: BTreeMap<SeatId, [u32; 2]> = BTreeMap::new();
        for strike in self.steps.values().flat_map(|it| &it.1).filter_map(|line| line.strike) {
            for (column, seat) in [Some(strike.by), strike.at].into_iter().enumerate() {
                seat.into_iter()
                    .for_each(|it| tally.entry(it).or_default()[column] += strike.nukes);
            }
        }
        let mut rows: Vec<_> = tally.into_iter().collect();
        rows.sort_by_key(|&(seat, it)| (Some(seat) != now.model.seat, std::cmp::Reverse(it)));
        if !rows.is_empty() {
            theme::section(ui, "Nukes");
        }
        for (seat, [fired, taken]) in rows {
            let name = if Some(seat) == now.model.seat { "You" } else { now.seat_name(seat) };
            ui.label(format!("{name}: {fired} fired, {taken} taken"));
        }
    }
}

/// Only with every secret open, since fog would give the lead to the viewer.
fn new_leader(now: &Situation, frame: &Frame) -> Option<Headline> {
    let leader = |frame: &Frame| {
        let scores = now.rules.scores_in(&now.rules.unpack(&frame.view).ok()?);
        let most = scores.iter().max();
        let mut leaders = SeatId::all(scores.len()).filter(|it| scores.get(it.index()) == most);
        leaders.next().filter(|_| leaders.next().is_none())
    };
    let before = now.model.recent.iter().find(|it| it.step + 1 == frame.step)?;
    let seat = leader(frame)
        .filter(|&it| frame.viewer == Viewer::Everything && leader(before) != Some(it))?;
    let text = format!("{} takes the lead", now.seat_name(seat));
    Some(Headline { text, weight: Weight::World, strike: None })
}

fn deals(ui: &mut Ui, now: &Situation, pacts: &[Pact]) {
    let kept = pacts.iter().filter(|pact| pact.standing == DealStanding::Kept).count();
    let breaches =
        || pacts.iter().flat_map(|pact| pact.breaches().iter().map(move |it| (pact, it)));
    let own = breaches().filter(|(_, breach)| Some(breach.by) == now.model.seat).count();
    let theirs = breaches().count() - own;
    if kept + own + theirs == 0 {
        return;
    }
    theme::section(ui, "Your deals");
    ui.label(format!("{kept} kept, {own} broken by you, {theirs} broken by others."));
    for (pact, breach) in breaches() {
        let who = if Some(breach.by) == now.model.seat { "You" } else { now.seat_name(breach.by) };
        let words = format!("{who} {}, and broke: {}.", breach.how, pact.words);
        ui.add(Label::new(theme::caption(ui, words)).wrap());
    }
}
