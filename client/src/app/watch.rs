//! Finds the alerts in what one server has said since the last look.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use brink_protocol::{
    DecisionId, Frame, MessageId, MyGame, Stage, TableId, TableInfo, TableSettings, Time,
    TimeAllowed,
};
use brink_remote::{Model, OpenTable};
use egui::Context;

use crate::games;
use crate::platform::alerts::{Alert, Cause};
use crate::ui::wording;

/// A shorter clock is all warning, and the call to one's turn is enough.
const SHORTEST_CLOCK: Duration = Duration::from_secs(20);
const LATEST_WARNING: Duration = Duration::from_secs(10);
const EARLIEST_WARNING: Duration = Duration::from_secs(3600);
const EXCERPT: usize = 140;

/// What is there at the first look is no news: the player has just asked to see it.
#[derive(Default)]
pub(crate) struct Watch {
    /// The games in the player's list that wait for them, with their phases.
    waiting: Option<BTreeMap<TableId, String>>,
    /// The deadlines that have been warned of.
    warned: BTreeMap<TableId, Time>,
    tables: BTreeMap<TableId, TableNews>,
}

/// What has been heard at one open table.
struct TableNews {
    since: Time,
    decision: Option<DecisionId>,
    frame: Option<Frame>,
    messages: BTreeSet<MessageId>,
}

impl Watch {
    /// Also asks `ctx` to be woken in time for the next deadline.
    pub fn look(&mut self, ctx: &Context, model: &Model, now: Time) -> Vec<Alert> {
        let mut alerts = Vec::new();
        self.tables.retain(|id, _| model.tables.contains_key(id));
        for (&id, table) in model.tables.iter().filter(|(_, table)| table.you.is_some()) {
            let Some(info) = &table.info else { continue };
            let news = self.tables.entry(id).or_insert_with(|| TableNews::first(table, now));
            alerts.extend(news.turn(info, table));
            alerts.extend(news.message(info, table));
            alerts.extend(news.nuke(info, table));
        }

        let Some(games) = &model.my_games else { return alerts };
        // An open table is newer than its entry in the list.
        let waiting = games.iter().filter(|game| {
            let open = model.table(game.row.id).filter(|table| table.turn.is_some());
            open.map_or(game.needs_you, OpenTable::needs_you)
        });
        let phases = waiting.clone().map(|game| (game.row.id, game.row.phase.clone()));
        let before = self.waiting.replace(phases.collect());
        for game in waiting {
            let (row, open) = (&game.row, model.table(game.row.id));
            let fresh = before.as_ref().is_some_and(|it| it.get(&row.id) != Some(&row.phase));
            if fresh && row.stage == Stage::ReadyCheck {
                alerts.push(alert(Cause::Turn, "Are you ready to start?", &row.name));
            } else if fresh && open.is_none() {
                alerts.push(your_turn(&row.name, &row.phase));
            }
            alerts.extend(self.deadline(ctx, game, open, now));
        }
        alerts
    }

    /// Warns once, when a sixth of the clock is left. It needs no connection.
    fn deadline(
        &mut self,
        ctx: &Context,
        game: &MyGame,
        open: Option<&OpenTable>,
        now: Time,
    ) -> Option<Alert> {
        let row = &game.row;
        let (deadline, clock) = match open.and_then(|table| table.turn.as_ref()) {
            Some(turn) => (turn.deadline?, turn.deadline?.since(turn.opened)),
            None => {
                let clock = match TableSettings::read(&row.options, row.seats.into()).moves {
                    TimeAllowed::Span(span) => span,
                    _ => Duration::MAX,
                };
                (game.deadline?, clock)
            }
        };
        let left = deadline.since(now);
        if clock < SHORTEST_CLOCK || left.is_zero() || self.warned.get(&row.id) == Some(&deadline) {
            return None;
        }
        let warning = (clock / 6).clamp(LATEST_WARNING, EARLIEST_WARNING);
        if left > warning {
            ctx.request_repaint_after(left - warning + Duration::from_millis(50));
            return None;
        }
        self.warned.insert(row.id, deadline);
        let title = format!("{} left", wording::countdown(left).0);
        let phase = open.and_then(OpenTable::frame).map_or(&row.phase, |frame| &frame.title);
        Some(alert(Cause::Deadline, title, format!("{}: {phase}", row.name)))
    }
}

impl TableNews {
    fn first(table: &OpenTable, now: Time) -> Self {
        let decision = table.you.as_ref().and_then(|you| you.decision);
        Self { since: now, decision, frame: None, messages: BTreeSet::new() }
    }

    /// Once a decision, so taking back Ready is not a new turn.
    fn turn(&mut self, info: &TableInfo, table: &OpenTable) -> Option<Alert> {
        let decision = table.turn.as_ref().filter(|_| table.needs_you())?.decision;
        let fresh = self.decision.replace(decision) != Some(decision);
        table.frame().filter(|_| fresh).map(|frame| your_turn(&info.name, &frame.title))
    }

    fn message(&mut self, info: &TableInfo, table: &OpenTable) -> Option<Alert> {
        let unread = table.chat.iter().filter(|it| it.unread && !it.muted && it.at >= self.since);
        let mut latest = None;
        for message in unread.filter(|message| message.author.is_some()) {
            if self.messages.insert(message.id) {
                latest = Some(message);
            }
        }
        let title = format!("{} at {}", latest?.author.as_ref()?, info.name);
        Some(alert(Cause::Message, title, wording::shortened(&latest?.text, EXCERPT)))
    }

    fn nuke(&mut self, info: &TableInfo, table: &OpenTable) -> Option<Alert> {
        let (present, seat) = (table.frame()?, table.seat()?);
        if self.frame.as_ref().is_some_and(|seen| seen.step == present.step) {
            return None;
        }
        let seen = self.frame.replace(present.clone())?;

        let fresh = table.frames.iter().filter(|frame| frame.step > seen.step);
        let mut steps = std::iter::once(&seen).chain(fresh.clone()).zip(fresh);
        let news = steps.find_map(|(before, after)| games::incoming(before, after, seat))?;
        Some(alert(Cause::Nuke, format!("Incoming nuke at {}", info.name), news))
    }
}

fn your_turn(table: &str, phase: &str) -> Alert {
    alert(Cause::Turn, "Your turn", format!("{table}: {phase}"))
}

fn alert(cause: Cause, title: impl Into<String>, body: impl Into<String>) -> Alert {
    Alert { cause, title: title.into(), body: body.into() }
}
