//! The whole client against real servers on loopback.

mod alerts;
mod broadcast;
mod club;
mod deals;
mod desk;
mod evening;
mod files;
mod finger;
mod home;
mod idle;
mod lessons;
mod links;
mod lobby;
mod phone;
mod plans;
mod profile;
mod reconnection;
mod relay;
mod seats;
mod server;
mod settings;
mod talk;
mod unsent;
mod years;
