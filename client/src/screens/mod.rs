//! The screens. Each draws from what it is given, and queues commands for the rest.

pub(crate) mod club;
pub(crate) mod dialogs;
pub(crate) mod server_bar;
pub(crate) mod table;

mod backdrop;
mod home;
mod invite;
mod lesson;
mod lobby;
mod new_table;
mod option_form;
mod replay;
mod schedule;
mod sign_in;
mod studio;
mod summary;
mod welcome;
mod workshop;

pub(crate) use home::Home;
pub(crate) use lesson::LessonScreen;
pub(crate) use lobby::Lobby;
pub(crate) use new_table::NewTableForm;
pub(crate) use replay::Replay;
pub(crate) use sign_in::SignIn;
pub(crate) use studio::Studio;
pub(crate) use welcome::Welcome;
pub(crate) use workshop::Workshop;
