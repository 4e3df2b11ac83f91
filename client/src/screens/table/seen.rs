//! A table as its screens need it.

use brink_protocol::{Request, Role, TableId, TableInfo, TableSettings};
use brink_remote::OpenTable;

use crate::model::{ServerContext, Then};

/// A table that the server has described.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub id: TableId,
    pub info: &'a TableInfo,
    pub open: &'a OpenTable,
    pub settings: &'a TableSettings,
}

impl Seen<'_> {
    pub fn host(&self) -> bool {
        self.open.you.as_ref().is_some_and(|you| you.host)
    }

    /// Whether the viewer sits at the table, and so sees it live.
    pub fn seated(&self) -> bool {
        matches!(self.open.role(), Role::Guest(_) | Role::Player(_))
    }

    pub fn rematch(&self, server: &mut ServerContext) {
        let then = match self.open.role() {
            Role::Player(_) => Then::Sit,
            _ => Then::Nothing,
        };
        server.queue(server.request(self.id, Request::Rematch {}, then));
    }
}
