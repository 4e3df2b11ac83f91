//! The services, on Linux, Windows and macOS.

pub(super) mod address;
pub(super) mod alerts;
pub(crate) mod files;
pub(super) mod hosting;
pub(super) mod work;

mod dialogs;
mod notification;
mod speaker;

pub(super) mod outlines {
    pub(crate) use brink_maps::shapes as of;
}
