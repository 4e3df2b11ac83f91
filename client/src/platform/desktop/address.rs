//! A window has a title, but no address and no server of its own.

use brink_protocol::Link;
use egui::{Context, ViewportCommand};

pub(crate) fn own_server() -> Option<Link> {
    None
}

pub(crate) fn current() -> Option<String> {
    None
}

pub(crate) fn set(_: &str, _: bool) {}

pub(crate) fn set_title(ctx: &Context, title: &str) {
    ctx.send_viewport_cmd(ViewportCommand::Title(title.to_owned()));
}

pub(crate) fn look_for_update() {}
