//! A table as its screens need it.

use brink_bots::Level;
use brink_protocol::{Occupant, Press, Request, Role, SeatId, TableId, TableInfo, TableSettings};
use brink_remote::OpenTable;

use crate::model::{ServerContext, Then};

/// A table that the server has described.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub id: TableId,
    pub info: &'a TableInfo,
    pub open: &'a OpenTable,
    pub settings: &'a TableSettings,
    /// Whether the server is one whose bots can speak.
    pub has_envoys: bool,
    /// Whether there is a game master who can be written to.
    pub master_listens: bool,
}

impl Seen<'_> {
    pub fn host(&self) -> bool {
        self.open.you.as_ref().is_some_and(|you| you.host)
    }

    /// Whether the viewer sits at the table, and so sees it live.
    pub fn seated(&self) -> bool {
        matches!(self.open.role(), Role::Guest(_) | Role::Player(_))
    }

    /// Whether a stranger may ask for it.
    pub fn is_open(&self, seat: &brink_protocol::Seat) -> bool {
        let is_a_bots = matches!(seat.occupant, Some(Occupant::Bot { .. }));
        !seat.eliminated && (seat.minded || (is_a_bots && self.settings.latecomers))
    }

    /// Whether a bot in that seat speaks and answers.
    pub fn bot_talks(&self, seat: SeatId) -> bool {
        let occupant = self.info.seats.get(seat.index()).and_then(|it| it.occupant.as_ref());
        let Some(Occupant::Bot { level }) = occupant else { return false };
        self.has_envoys
            && self.settings.press == Press::Full
            && level.parse().is_ok_and(Level::talks)
    }

    /// What follows the opening of a rematch.
    pub fn after_rematch(&self) -> Then {
        if self.open.seat().is_some() { Then::Sit } else { Then::Nothing }
    }

    pub fn rematch(&self, server: &mut ServerContext) {
        server.queue(server.request(self.id, Request::Rematch {}, self.after_rematch()));
    }
}
