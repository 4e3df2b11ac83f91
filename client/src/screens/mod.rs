//! The screens away from a table. Each draws from what it is given, and asks for the rest.

mod backdrop;
mod home;
pub(crate) mod invite;
mod lobby;
mod new_table;
mod option_form;
mod replay;
mod sign_in;

pub(crate) use home::Home;
pub(crate) use lobby::Lobby;
pub(crate) use new_table::{NewTableForm, solo_options};
pub(crate) use replay::Replay;
pub(crate) use sign_in::SignIn;
