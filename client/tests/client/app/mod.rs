//! The whole client against real servers on loopback.

mod desk;
mod files;
mod home;
mod lobby;
mod profile;
mod reconnection;
mod seats;
mod server;
mod talk;
