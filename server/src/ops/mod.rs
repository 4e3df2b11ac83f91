//! What an operator deals with: the data folder, backups, admin commands, health and the router.

pub mod admin;
pub mod backup;
pub(crate) mod folder;
pub(crate) mod open_files;
pub mod router;
pub(crate) mod upkeep;
pub(crate) mod vitals;
