//! Standard games that begin or end up somewhere else: a position, a pasted turn, a saved game.

mod layout;
mod saved_game;
mod turn;

use brink_protocol::{Frame, Options, Report, Seat, Stage, TableId, TableInfo, Time, Viewer};

pub use self::layout::{Layout, POSITION};
pub use self::saved_game::write_saved_game;
pub(crate) use self::saved_game::{is_saved_game, read_saved_game};
pub use self::turn::PastedTurn;
use crate::Game;
use crate::board::{Board, Seating};
use crate::standard::Standard;

/// A table of seven that no server holds.
pub fn table(name: &str) -> TableInfo {
    let (map, options) = (brink_maps::europe(), Options::default());
    let seat = |title| Seat { title, occupant: None, minded: false, eliminated: false };
    TableInfo {
        id: TableId::derive(name.as_bytes()),
        name: name.to_owned(),
        game: Standard::INFO.id.to_owned(),
        seats: Seating::new(map, &options, 7).titles(map).into_iter().map(seat).collect(),
        options: options.settle(Standard::INFO.options).unwrap_or_default(),
        has_password: false,
        has_game_master: false,
        stage: Stage::Finished,
        guests: Vec::new(),
        pause: None,
        ending: None,
        rematch: None,
    }
}

fn frame(board: &Board, step: u32, report: Report) -> Frame {
    let viewer = Viewer::Everything;
    Frame {
        step,
        at: Time(0),
        viewer,
        phase: board.phase.to_string(),
        title: board.phase.title(),
        phases_played: step,
        over: board.ending.is_some(),
        view: brink_protocol::Payload::new(Standard::INFO.id, Standard::view(board, viewer)),
        report,
    }
}
