//! The whole client against real servers on loopback.

mod alerts;
mod deals;
mod desk;
mod files;
mod finger;
mod guide;
mod home;
mod idle;
mod links;
mod lobby;
mod phone;
mod profile;
mod reconnection;
mod relay;
mod seats;
mod server;
mod settings;
mod talk;
mod unsent;
mod years;
