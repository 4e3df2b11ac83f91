//! Checking a game that comes from elsewhere: an export, which may have been damaged or edited
//! since, or what a server sends. Rules and drawing index by whatever ids a view holds.

use brink_maps::Map;
use brink_protocol::{
    Frame, Options, Pact, Payload, Record, RecordError, SeatId, TableInfo, Turn, Viewer, You,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Rules, Seeds, Setup, SetupError};

/// The largest file that [`open_record`] reads.
pub const MOST_BYTES: usize = 256 << 20;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("update to open this game: {0}")]
    Game(#[from] SetupError),
    #[error("the exported game is damaged: step {step} {fault}")]
    Step { step: u32, fault: &'static str },
    #[error("this saved game of the diplomacy package cannot be read: {0}")]
    Foreign(String),
    #[error("a game's file is at most {} MB", MOST_BYTES >> 20)]
    TooLarge,
}

/// The game with its views decoded, its steps in order, and nothing named that its map or its
/// table lacks. It may also be a saved game of the Python `diplomacy` package.
pub fn open_record(json: &str) -> Result<Record, OpenError> {
    let json = json.trim_start_matches('\u{feff}');
    if json.len() > MOST_BYTES {
        return Err(OpenError::TooLarge);
    } else if crate::foreign::is_saved_game(json) {
        return crate::foreign::read_saved_game(json).map_err(OpenError::Foreign);
    }
    let table = Record::from_json(json)?.table;
    let bounds = Bounds::of(crate::by_id(&table.game)?, &table)?;
    bounds.confine(|| {
        let mut record = Record::from_json(json)?;
        for (step, frame) in (0..).zip(&mut record.frames) {
            frame.view = bounds.rules.unpack(&frame.view).map_err(RecordError::from)?;
            let misplaced = (frame.step != step).then_some("is missing or out of order");
            if let Some(fault) = misplaced.or_else(|| bounds.fault(&frame.view)) {
                return Err(OpenError::Step { step, fault });
            }
        }
        Ok(record)
    })
}

impl dyn Rules {
    /// Checks that what a server sent of a table of this game names nothing that its map or the
    /// table lacks. The frames' views are as they were received.
    pub fn check_received(
        &'static self,
        table: &TableInfo,
        you: Option<&You>,
        turn: Option<&Turn>,
        frames: &[Frame],
    ) -> Result<(), String> {
        let bounds = Bounds::of(self, table).map_err(|error| error.to_string())?;
        bounds.confine(|| {
            read_again(&table.ending)?;
            you.map_or(Ok(()), read_again)?;
            turn.map_or(Ok(()), read_again)?;
            for Frame { step, viewer, view, report, .. } in frames {
                read_again(viewer)?;
                read_again(report)?;
                let view = self.unpack(view).map_err(|error| error.to_string())?;
                if let Some(fault) = bounds.fault(&view) {
                    return Err(format!("step {step} {fault}"));
                }
            }
            Ok(())
        })
    }

    /// The same for a seat's deals.
    pub fn check_pacts(&'static self, table: &TableInfo, pacts: &[Pact]) -> Result<(), String> {
        let bounds = Bounds::of(self, table).map_err(|error| error.to_string())?;
        bounds.confine(|| pacts.iter().try_for_each(read_again))
    }
}

/// Ids are checked where they are parsed, however deep that is.
fn read_again<T: Serialize + DeserializeOwned>(value: &T) -> Result<(), String> {
    let read = serde_json::to_value(value).and_then(serde_json::from_value::<T>);
    read.map(drop).map_err(|error| error.to_string())
}

/// What one table's game can name.
struct Bounds {
    rules: &'static dyn Rules,
    map: Option<&'static Map>,
    seats: usize,
}

impl Bounds {
    fn of(rules: &'static dyn Rules, table: &TableInfo) -> Result<Self, SetupError> {
        let setup = Setup {
            options: Options::default(),
            players: rules.info().usual_players,
            seeds: Seeds::from_number(0),
        };
        let board = rules.board_in(&rules.start(&setup)?.view(Viewer::Public));
        let map = board.and_then(|board| brink_maps::by_id(&board.map));
        Ok(Self { rules, map, seats: table.seats.len() })
    }

    fn confine<T>(&self, read: impl FnOnce() -> T) -> T {
        SeatId::confine(self.seats, || match self.map {
            Some(map) => map.confine(read),
            None => read(),
        })
    }

    /// What is wrong with an unpacked view, beyond the ids in it.
    fn fault(&self, view: &Payload) -> Option<&'static str> {
        let board = self.rules.board_in(view);
        if board.as_ref().map(|board| board.map.as_str()) != self.map.map(Map::id) {
            Some("is on another game's map")
        } else if !self.rules.is_whole_in(view, self.seats) {
            Some("has other players or cities than its table")
        } else {
            None
        }
    }
}
