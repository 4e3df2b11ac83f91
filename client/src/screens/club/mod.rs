//! The lobby's pages that are about people: its chat, tournaments, leaders and the moderators' desk.

mod asking;
mod desk;
pub(super) mod door;
mod leaders;
mod sheet;
mod talk;
mod tournaments;

pub(super) use self::asking::Asking;
pub(super) use self::desk::Desk;
pub(crate) use self::door::invitations;
pub(super) use self::leaders::Leaders;
pub(super) use self::talk::Talk;
pub(super) use self::tournaments::Tournaments;
