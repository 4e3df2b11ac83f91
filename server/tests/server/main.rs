//! A real server on loopback, and bare connections to it.

mod abuse;
mod authority;
mod backups;
mod certificates;
mod clocks;
mod connections;
mod evening;
mod formats;
mod identities;
mod journal;
mod judge;
mod layers;
mod limits;
mod lobby;
mod monitoring;
mod operators;
mod pages;
mod real_certificates;
mod recording;
mod rig;
mod router;
mod settings;
mod storage;
mod sweeps;
mod webhooks;
mod websocket;
