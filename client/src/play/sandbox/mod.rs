//! A private copy of the position, in which anyone gives orders for as many phases as they like.
//! It is made from the viewer's own view.

mod strip;

use std::collections::BTreeMap;

use brink_maps::{PhaseKind, ProvinceId};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Frame, Report, ReportLine, SeatId, TableInfo, Tone, Turn, Viewer, limits};
use brink_rules::{Position, Rules, Step, StoredOrder, Timing};

pub(super) use self::strip::Exit;
use super::pass::{OpenGame, Others};
use crate::model::{Plan, PlayCommand, PlayModel, Quote, frame_at, turn_at};

/// Each seat's orders in one stage. Where orders act at once, a stage has at most one.
type Drafts = BTreeMap<SeatId, Vec<String>>;

struct Stage {
    position: Position,
    /// What led here from the stage before.
    step: Option<Step>,
    drafts: Drafts,
}

pub(super) struct Sandbox {
    rules: &'static dyn Rules,
    table: TableInfo,
    /// The real frame that it was made from.
    pub root: Frame,
    own: Option<SeatId>,
    /// Whose orders are being given.
    seat: SeatId,
    /// The last takes orders. There is always one.
    stages: Vec<Stage>,
    /// The stages, as that seat sees them.
    frames: Vec<Frame>,
    turn: Turn,
    pub others: Others,
    /// Whether the player has changed it since [`Sandbox::take_script`].
    changed: bool,
}

impl Sandbox {
    /// With some first orders.
    pub fn open(
        table: &TableInfo,
        root: &Frame,
        own: Option<SeatId>,
        orders: impl IntoIterator<Item = (SeatId, String)>,
    ) -> Option<Self> {
        let (rules, position) =
            (brink_rules::by_id(&table.game).ok()?, OpenGame::imagine(table, root)?);
        let sight = rules.board_in(&root.view).and_then(|board| board.sight);
        let turn = turn_at(&position, root.step);
        let mut sandbox = Self {
            rules,
            table: TableInfo { ending: None, ..table.clone() },
            root: root.clone(),
            own,
            seat: own.unwrap_or(SeatId(0)),
            stages: vec![Stage { position, step: None, drafts: Drafts::new() }],
            frames: Vec::new(),
            turn,
            others: Others { sight, ..Others::default() },
            changed: false,
        };
        orders.into_iter().for_each(|(seat, order)| sandbox.give(seat, order));
        sandbox.carry_on();
        Some(sandbox)
    }

    /// The sandbox that [`Sandbox::take_script`] described, if it is of the phase on show.
    pub fn restore(model: &PlayModel, script: &str) -> Option<Self> {
        let (step, stages): (u32, Vec<Drafts>) = serde_json::from_str(script).ok()?;
        let root =
            model.recent.iter().find(|it| it.step == step && it.phase == model.frame.phase)?;
        let mut sandbox = Self::open(model.table, root, model.seat, [])?;
        let last = stages.len().saturating_sub(1);
        for (index, drafts) in stages.into_iter().enumerate() {
            for (seat, lines) in
                drafts.into_iter().filter(|it| it.0.index() < model.table.seats.len())
            {
                lines.into_iter().for_each(|line| sandbox.give(seat, line));
            }
            if index < last && sandbox.stages.len() == index + 1 {
                sandbox.resolve();
            }
        }
        sandbox.carry_on();
        Some(sandbox)
    }

    /// As many of its stages as fit in a note, if it has changed.
    pub fn take_script(&mut self) -> Option<String> {
        std::mem::take(&mut self.changed).then_some(())?;
        let stages: Vec<&Drafts> = self.stages.iter().map(|stage| &stage.drafts).collect();
        let script = |count| serde_json::to_string(&(self.root.step, &stages[..count])).ok();
        (0..=stages.len()).rev().filter_map(script).find(|it| it.len() <= limits::NOTE_CHARS)
    }

    fn latest(&self) -> &Stage {
        &self.stages[self.stages.len() - 1]
    }

    fn drafts(&mut self) -> &mut Drafts {
        let last = self.stages.len() - 1;
        &mut self.stages[last].drafts
    }

    fn acts_at_once(&self, stage: &Stage, seat: SeatId, order: &str) -> bool {
        let timing = self.rules.timing(&stage.position.view(Viewer::Seat(seat)), order);
        timing.is_some_and(|timing| timing != Timing::Sealed)
    }

    fn give(&mut self, seat: SeatId, order: String) {
        let step = match self.acts_at_once(self.latest(), seat, &order) {
            true => match self.latest().position.act(seat, &order) {
                Ok((_, step)) => Some(step),
                Err(_) => return,
            },
            false => None,
        };
        self.drafts().entry(seat).or_default().push(order);
        step.into_iter().for_each(|step| self.push(step));
    }

    fn resolve(&mut self) {
        let Stage { position, drafts, .. } = self.latest();
        let orders = drafts.iter().flat_map(|(&seat, lines)| {
            let review = self.rules.review(&position.view(Viewer::Seat(seat)), lines);
            let standing = review.into_iter().flat_map(|review| review.standing);
            standing.map(move |text| StoredOrder { seat, text, received: 0 })
        });
        if position.ending().is_none() {
            self.push(position.resolve(&orders.collect::<Vec<_>>()));
        }
    }

    fn push(&mut self, step: Step) {
        let position = step.after.clone();
        self.stages.push(Stage { position, step: Some(step), drafts: Drafts::new() });
    }

    /// Returns to an earlier stage, with its sealed orders as they were.
    fn go_back_to(&mut self, stage: usize) {
        self.stages.truncate(stage + 1);
        let mut drafts = std::mem::take(self.drafts());
        drafts.retain(|&seat, it| !it.iter().any(|it| self.acts_at_once(self.latest(), seat, it)));
        (*self.drafts(), self.changed) = (drafts, true);
        self.carry_on();
    }

    /// Goes over to the viewer's own seat, unless only others have anything to decide.
    fn carry_on(&mut self) {
        let awaited = self.latest().position.decision().awaited;
        let own = self.own.filter(|own| awaited.is_empty() || awaited.contains(own));
        self.command(own.or(awaited.first().copied()).unwrap_or(self.seat));
    }

    /// Goes over to giving this seat's orders.
    pub fn command(&mut self, seat: SeatId) {
        let viewer = Viewer::Seat(seat);
        let kept = self.frames.len().min(self.stages.len());
        self.frames.truncate(if self.seat == seat { kept } else { 0 });
        for index in self.frames.len()..self.stages.len() {
            self.frames.push(self.frame(index, viewer));
        }
        let (stage, frame) = (self.latest(), &self.frames[self.frames.len() - 1]);
        let mut units = self.rules.board_in(&frame.view).map(holders).unwrap_or_default();
        units.retain(|_, holder| *holder != seat);
        let others = stage.drafts.iter().filter(|it| *it.0 != seat);
        let lines = others.flat_map(|(&other, lines)| lines.iter().map(move |line| (other, line)));
        let quotes = lines.filter_map(|(other, line)| self.quote(stage, other, line));
        let marks = quotes.flat_map(|quote| quote.marks).collect();
        let mut awaited = stage.position.decision().awaited;
        awaited.extend((!awaited.contains(&seat)).then_some(seat));
        (self.turn.step, self.turn.awaited) = (frame.step, awaited);
        self.turn.decision.0 += 1;
        (self.seat, self.others.units, self.others.marks) = (seat, units, marks);
    }

    fn frame(&self, index: usize, viewer: Viewer) -> Frame {
        let Stage { position, step, .. } = &self.stages[index];
        let mut report = step.as_ref().map_or_else(Report::default, |step| step.report(viewer));
        // A power that is mostly out of sight would seem to have been wiped out.
        let is_guess = |line: &ReportLine| line.tone == Tone::Alarm && line.involved.is_empty();
        report.lines.retain(|line| self.others.sight.is_none() || !is_guess(line));
        frame_at(position, self.root.step + index as u32, viewer, report)
    }

    fn quote(&self, stage: &Stage, seat: SeatId, order: &str) -> Option<Quote> {
        let described = self.rules.describe(&stage.position.view(Viewer::Seat(seat)), order)?;
        Some(Quote { seat, order: order.into(), words: described.words, marks: described.marks })
    }

    /// The orders for the real phase. Any that is in the `real` draft starts unticked, since the
    /// player may have forgotten that it is here.
    fn plan(&self, real: &[String]) -> Plan {
        let stages = self.stages.iter().zip(&self.frames);
        let stages = stages.take_while(|(_, frame)| frame.phase == self.root.phase);
        let quotes = stages.flat_map(|(stage, _)| {
            let orders =
                stage.drafts.iter().flat_map(|(&by, it)| it.iter().map(move |it| (by, it)));
            orders.filter_map(|(seat, order)| self.quote(stage, seat, order))
        });
        let is_new = |quote: &Quote| Some(quote.seat) != self.own || !real.contains(&quote.order);
        let orders = quotes.map(|quote| (is_new(&quote), quote)).map(|(new, it)| (it, new));
        Plan { title: self.root.title.clone(), orders: orders.collect() }
    }

    pub fn model(&self) -> PlayModel<'_> {
        let frame = &self.frames[self.frames.len() - 1];
        PlayModel {
            recent: &self.frames,
            turn: Some(&self.turn),
            seat: Some(self.seat),
            draft: self.latest().drafts.get(&self.seat).map_or(&[], Vec::as_slice),
            read_only: frame.over,
            ..PlayModel::watching(&self.table, frame)
        }
    }

    pub fn obey(&mut self, command: PlayCommand) {
        let (seat, stages) = (self.seat, self.stages.len());
        match command {
            PlayCommand::SetDraft(lines) => drop(self.drafts().insert(seat, lines)),
            PlayCommand::ActNow(order) => self.give(seat, order),
            PlayCommand::SetReady(_) => self.resolve(),
            _ => return,
        }
        self.changed = true;
        if self.stages.len() > stages {
            self.carry_on();
        }
    }
}

/// Whose orders a click on each province would begin.
fn holders(board: BoardView) -> BTreeMap<ProvinceId, SeatId> {
    let standing = board.units.iter().filter_map(|it| Some((it.unit.province(), it.owner?)));
    let places: Vec<_> = match board.phase.kind() {
        _ if !board.dislodged.is_empty() => {
            board.dislodged.iter().map(|it| (it.unit.province(), it.owner)).collect()
        }
        PhaseKind::Adjustments => board.owners.clone().into_iter().chain(standing).collect(),
        _ => standing.collect(),
    };
    places.into_iter().filter_map(|(at, power)| Some((at, board.seat_of(power)?))).collect()
}
