//! Opening an exported game, which may have been damaged or edited since.

use brink_protocol::{Frame, Options, Record, RecordError, SeatId, Viewer};

use crate::{Rules, Seeds, Setup, SetupError};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("update to open this game: {0}")]
    Game(#[from] SetupError),
    #[error("the exported game is damaged: step {step} {fault}")]
    Step { step: u32, fault: &'static str },
}

/// The game with its views decoded, its steps in order, and nothing named that its map or its
/// table lacks.
pub fn open_record(json: &str) -> Result<Record, OpenError> {
    let rules = crate::by_id(&Record::from_json(json)?.table.game)?;
    let setup = Setup {
        options: Options::default(),
        players: rules.info().usual_players,
        seeds: Seeds::from_number(0),
    };
    let board = rules.board_in(&rules.start(&setup)?.view(Viewer::Public));
    let map = board.and_then(|board| brink_maps::by_id(&board.map));
    let read = || {
        let mut record = Record::from_json(json)?;
        for (step, frame) in (0..).zip(&mut record.frames) {
            frame.view = rules.unpack(&frame.view).map_err(RecordError::from)?;
            if let Some(fault) = fault(rules, frame, step, map, record.table.seats.len()) {
                return Err(OpenError::Step { step, fault });
            }
        }
        Ok(record)
    };
    map.map_or_else(read, |map| map.confine(read))
}

fn fault(
    rules: &dyn Rules,
    frame: &Frame,
    step: u32,
    map: Option<&brink_maps::Map>,
    seats: usize,
) -> Option<&'static str> {
    let board = rules.board_in(&frame.view);
    let stranger = |seat: SeatId| seat.index() >= seats;
    if frame.step != step {
        Some("is missing or out of order")
    } else if board.as_ref().map(|board| board.map.as_str()) != map.map(|map| map.id()) {
        Some("is on another game's map")
    } else if board
        .iter()
        .flat_map(|board| &board.powers)
        .filter_map(|power| power.seat)
        .any(stranger)
        || matches!(frame.viewer, Viewer::Seat(seat) if stranger(seat))
    {
        Some("names a seat that the table does not have")
    } else {
        None
    }
}
