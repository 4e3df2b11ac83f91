//! The saved-game JSON of the Python `diplomacy` package.

use std::collections::BTreeMap;

use brink_judge::{Dislodged, Piece};
use brink_maps::{Phase, PhaseKind, PowerId, europe};
use brink_protocol::games::board::BoardView;
use brink_protocol::{
    Audience, ChatMessage, EndingKind, Frame, MessageId, Record, Report, ReportLine, SeatId, Time,
    Tone, Viewer, limits,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Layout;
use crate::Game;
use crate::board::{Board, MapGame, news};
use crate::cases::{file, run};
use crate::standard::Standard;

const MOST_PHASES: usize = 1000;
/// Of one kind, in one phase.
const MOST_ITEMS: usize = 200;
const MAP: &str = "standard";
const COMPLETED: &str = "COMPLETED";
const EVERYONE: &str = "GLOBAL";

/// By the power's name in capitals.
type ByPower<T> = BTreeMap<String, T>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedGame {
    id: Value,
    map: String,
    rules: Vec<String>,
    phases: Vec<SavedPhase>,
}

#[derive(Serialize, Deserialize)]
struct SavedPhase {
    name: String,
    state: State,
    #[serde(default)]
    orders: ByPower<Option<Vec<String>>>,
    /// By unit.
    #[serde(skip_deserializing)]
    results: BTreeMap<String, Vec<&'static str>>,
    #[serde(default)]
    messages: Messages,
}

#[derive(Serialize, Deserialize)]
struct State {
    #[serde(skip_deserializing)]
    name: String,
    /// A dislodged one has a star before it.
    units: ByPower<Vec<String>>,
    centers: ByPower<Vec<String>>,
    #[serde(default)]
    retreats: ByPower<BTreeMap<String, Vec<String>>>,
}

/// Some tools key them by time.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Messages {
    Listed(Vec<Message>),
    Keyed(BTreeMap<String, Message>),
}

impl Default for Messages {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Message {
    sender: String,
    recipient: String,
    /// In microseconds.
    time_sent: Option<u64>,
    phase: String,
    message: String,
}

pub(crate) fn is_saved_game(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && text.contains("\"phases\"")
        && !text.contains("brinkmanship-game\"")
}

fn entries<'a>(
    lists: impl IntoIterator<Item = (&'a String, &'a Vec<String>)>,
) -> Result<Vec<(PowerId, &'a str)>, String> {
    let mut entries = Vec::new();
    for (name, list) in lists {
        let power = file::power(name)?;
        entries.extend(list.iter().map(|item| (power, item.as_str())));
    }
    if entries.len() > MOST_ITEMS || entries.iter().any(|it| it.1.len() > MOST_ITEMS) {
        return Err(format!("a list has at most {MOST_ITEMS} entries, of as many letters"));
    }
    Ok(entries)
}

impl State {
    fn board(&self, phase: Phase) -> Result<Board, String> {
        let (mut layout, mut dislodged) =
            (Layout { phase, units: Vec::new(), owners: BTreeMap::new() }, Vec::new());
        for (power, text) in entries(&self.units)? {
            let list = if text.starts_with('*') { &mut dislodged } else { &mut layout.units };
            list.push((power, file::unit(text.trim_start_matches('*'))?));
        }
        for (power, text) in entries(&self.centers)? {
            layout.own(file::province(text)?, power)?;
        }
        layout.check()?;
        Layout { units: dislodged.clone(), ..layout.clone() }.check()?;
        let mut board = layout.board();
        for (power, unit) in dislodged.into_iter().filter(|_| phase.kind() == PhaseKind::Retreats) {
            let listed = self.retreats.values().find_map(|units| units.get(&capitals(unit)));
            let listed = listed.into_iter().flatten().take(MOST_ITEMS).map(|it| file::place(it));
            let listed = listed.collect::<Result<Vec<_>, _>>()?;
            let is_open = |to: &_| {
                listed.contains(to) && board.pieces.iter().all(|it| it.province() != to.province)
            };
            let retreats = europe().steps(unit).filter(is_open).collect();
            board.dislodged.push(Dislodged {
                piece: Piece::new(power, unit),
                attacked_from: None,
                retreats,
            });
            board.eliminated.remove(&power);
        }
        Ok(board)
    }

    fn of(board: &BoardView, name: &str) -> Self {
        let standing = board.units.iter().filter_map(|it| Some((it.owner?, capitals(it.unit))));
        let dislodged =
            board.dislodged.iter().map(|it| (it.owner, format!("*{}", capitals(it.unit))));
        let retreats = board
            .dislodged
            .iter()
            .map(|it| (it.owner, (capitals(it.unit), it.retreats.iter().map(capitals).collect())));
        Self {
            name: name.to_owned(),
            units: by_power(standing.chain(dislodged)),
            centers: by_power(
                board.owners.iter().map(|(centre, &power)| (power, capitals(centre))),
            ),
            retreats: by_power(retreats),
        }
    }
}

impl SavedPhase {
    /// Where our rules take its orders, and their report.
    fn play(&self, before: &Board) -> Result<(Board, Report), String> {
        let (mut orders, mut unread) = (Vec::new(), Vec::new());
        for (power, text) in
            entries(self.orders.iter().filter_map(|(name, list)| Some((name, list.as_ref()?))))?
        {
            match run::read::<Standard>(before, power, text) {
                Ok(order) => orders.push((power, order)),
                Err(reason) => unread.push(ReportLine {
                    order: text.to_owned(),
                    tone: Tone::Failure,
                    ..news("illegal", power, reason, None)
                }),
            }
        }
        let (mut after, mut events) = (before.clone(), Vec::new());
        Standard::play(&mut after, &orders, &mut events);
        let mut report = Standard::report(before, &after, &events, Viewer::Everything);
        report.lines.extend(unread);
        Ok((after, report))
    }

    fn press(&self, title: &str, board: &Board, into: &mut Vec<ChatMessage>) {
        let all: Vec<&Message> = match &self.messages {
            Messages::Listed(all) => all.iter().collect(),
            Messages::Keyed(all) => all.values().collect(),
        };
        for said in all.into_iter().filter(|it| it.recipient == EVERYONE).take(MOST_ITEMS) {
            let power = europe().power_named(&said.sender);
            into.push(ChatMessage {
                id: MessageId(into.len() as u64),
                at: Time(said.time_sent.unwrap_or(0) / 1000),
                audience: Audience::Table,
                author: power.map(|it| it.name.clone()),
                seat: power.and_then(|it| board.seating.seat_of(it.id)),
                phase: title.to_owned(),
                text: said.message.chars().take(limits::CHAT_CHARS).collect(),
                muted: false,
                unread: false,
            });
        }
    }
}

/// Each position is the recorded one. Our rules only explain the orders.
pub(crate) fn read_saved_game(text: &str) -> Result<Record, String> {
    let mut json = serde_json::Deserializer::from_str(text);
    let saved: SavedGame =
        serde_path_to_error::deserialize(&mut json).map_err(|it| it.to_string())?;
    json.end().map_err(|_| "there is more after the first game; give each a file of its own")?;
    if !["", MAP].contains(&saved.map.as_str()) {
        return Err(format!("its map is \"{:.40}\", and only {MAP:?} can be read", saved.map));
    } else if !(1..=MOST_PHASES).contains(&saved.phases.len()) {
        return Err(format!("a game has from 1 to {MOST_PHASES} phases"));
    }
    let name = saved.id.as_str().unwrap_or("Imported game").chars().filter(|it| !it.is_control());
    let table = super::table(&name.take(limits::NAME_CHARS).collect::<String>());
    let mut record = Record { table, frames: Vec::new(), messages: Vec::new() };
    let mut played: Option<(Board, Report)> = None;
    for (step, phase) in (0..).zip(&saved.phases) {
        let is_last = step as usize + 1 == saved.phases.len();
        let place = |fault| format!("phase {:.12}: {fault}", phase.name);
        let (ours, mut report) = played.take().unzip();
        let when = match &ours {
            Some(ours) if phase.name == COMPLETED && is_last => ours.phase,
            _ => file::phase(&phase.name).map_err(place)?,
        };
        let mut board = phase.state.board(when).map_err(place)?;
        if ours.is_some_and(|ours| (&ours.pieces, &ours.owners) != (&board.pieces, &board.owners)) {
            let text = "Our rules give another result here. The recorded position is kept.";
            let line =
                ReportLine { tone: Tone::Alarm, ..news("recorded", None, text.into(), None) };
            report.get_or_insert_default().lines.insert(0, line);
        }
        if phase.name == COMPLETED {
            board.end_if_won(&board.survivors(), 18);
            board.finish(EndingKind::Draw, board.survivors(), "The game ended here.".into());
        }
        phase.press(&when.title(), &board, &mut record.messages);
        record.frames.push(super::frame(&board, step, report.unwrap_or_default()));
        // A game that stops in the middle of a phase may have orders, and no position after them.
        played = (!is_last).then(|| phase.play(&board)).transpose().map_err(place)?;
        record.table.ending = board.ending;
    }
    Ok(record)
}

fn capitals(thing: impl ToString) -> String {
    thing.to_string().to_uppercase()
}

fn by_power<T, C: Default + Extend<T>>(items: impl Iterator<Item = (PowerId, T)>) -> ByPower<C> {
    let mut lists: ByPower<C> =
        europe().powers().iter().map(|it| (capitals(&it.key), C::default())).collect();
    items.for_each(|(power, item)| {
        lists.entry(capitals(&europe()[power].key)).or_default().extend([item])
    });
    lists
}

impl SavedPhase {
    /// Takes its orders and results from the frame that followed it.
    fn close(&mut self, next: &Frame, after: &BoardView) {
        let lines = next.report.lines.iter().filter(|it| !it.order.is_empty());
        let written = |line: &ReportLine| capitals(line.order.replace("via convoy", "via"));
        let given = lines.clone().filter(|it| !it.text.ends_with("(no order)"));
        let orders: ByPower<Vec<_>> =
            by_power(given.filter_map(|it| Some((it.power?, written(it)))));
        self.orders = orders.into_iter().map(|(power, list)| (power, Some(list))).collect();
        for line in lines {
            let unit = written(line).split(' ').take(2).collect::<Vec<_>>().join(" ");
            let is_dislodged = after.dislodged.iter().any(|it| capitals(it.unit) == unit);
            let failure = match line.kind.as_str() {
                _ if line.tone != Tone::Failure => None,
                "bounce" | "retreat" => Some("bounce"),
                "support" if line.text.to_lowercase().contains("cut") => Some("cut"),
                "hold" => None,
                _ => Some("void"),
            };
            self.results
                .entry(unit)
                .or_default()
                .extend(failure.into_iter().chain(is_dislodged.then_some("dislodged")));
        }
    }
}

/// A standard game as that package saves it. A phase that was taken back is left out.
pub fn write_saved_game(record: &Record) -> Result<String, String> {
    if record.table.game != Standard::INFO.id {
        return Err(format!(
            "that format holds only standard Diplomacy, and this game is {:?}",
            record.table.game
        ));
    }
    let mut phases: Vec<(Phase, SavedPhase)> = Vec::new();
    for frame in &record.frames {
        let board = frame.view.open::<BoardView>().map_err(|it| it.to_string())?;
        let earlier = phases.partition_point(|(when, _)| *when < board.phase);
        match phases.last_mut() {
            Some((when, last)) if *when < board.phase => last.close(frame, &board),
            _ => phases.truncate(earlier),
        }
        let name = if frame.over { COMPLETED } else { &frame.phase };
        let sender = |seat: SeatId| board.powers.iter().find(|it| it.seat == Some(seat));
        let messages =
            record.messages.iter().filter(|it| it.phase == frame.title).map(|it| Message {
                sender: it
                    .seat
                    .and_then(sender)
                    .map_or("SYSTEM".into(), |it| capitals(&europe()[it.id].key)),
                recipient: EVERYONE.into(),
                time_sent: Some(it.at.0.saturating_mul(1000)),
                phase: name.into(),
                message: it.text.clone(),
            });
        // The package keeps messages by their times, and loses any that share one.
        let mut messages: Vec<Message> = messages.collect();
        (0..).zip(&mut messages).for_each(|(index, it)| {
            it.time_sent = it.time_sent.map(|time| time.saturating_add(index))
        });
        let (state, messages) = (State::of(&board, name), Messages::Listed(messages));
        let phase = SavedPhase {
            name: name.into(),
            state,
            orders: ByPower::new(),
            results: BTreeMap::new(),
            messages,
        };
        phases.push((board.phase, phase));
    }
    let (id, phases) =
        (record.table.name.clone().into(), phases.into_iter().map(|it| it.1).collect());
    let saved = SavedGame { id, map: MAP.into(), rules: vec!["POWER_CHOICE".into()], phases };
    serde_json::to_string(&saved).map_err(|it| it.to_string())
}
