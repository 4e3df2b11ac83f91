//! A page cannot listen for connections.

use anyhow::{Result, bail};
use brink_remote::ProfileFolder;

use crate::platform::hosting::{Hosting, Purpose};

pub(crate) fn start(_: &egui::Context, _: &ProfileFolder, _: Purpose) -> Result<Box<dyn Hosting>> {
    bail!("a browser cannot run a server; the desktop client can")
}

pub(crate) fn has_played_solo(_: &ProfileFolder) -> bool {
    false
}

pub(crate) fn has_hosted(_: &ProfileFolder) -> bool {
    false
}

pub(crate) fn join_site(_: Option<&str>) -> Option<String> {
    Some(super::page::site())
}
