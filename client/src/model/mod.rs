//! What screens read, the commands that they queue, and the trait that a game's panel fills.

pub(crate) mod setting;

mod command;
mod company;
mod inspection;
mod open_server;
mod panel;
mod place;
mod play;
mod scene;
mod server_context;
mod standings;

pub(crate) use self::command::{Account, Command, Dialog, HostForm, SeasonReport, Then};
pub(crate) use self::company::{Company, Picking, Plan, Quote, Word};
pub(crate) use self::inspection::inspect;
pub(crate) use self::open_server::{OpenServer, readdress};
pub use self::panel::{Ask, GamePanel, Situation};
pub(crate) use self::place::{Channel, Page, Place};
pub use self::play::{PlayCommand, PlayModel};
pub(crate) use self::play::{frame_at, turn_at};
pub use self::scene::{Icon, Ink, Look, Scene, Stance, Token};
pub(crate) use self::server_context::ServerContext;
pub use self::standings::{Standing, Standings};
pub use crate::ui::tabs::SideTab;
