//! The whole client against real servers on loopback.

mod alerts;
mod deals;
mod desk;
mod files;
mod guide;
mod home;
mod idle;
mod lobby;
mod profile;
mod reconnection;
mod seats;
mod server;
mod settings;
mod talk;
mod unsent;
mod years;
