//! The address bar and the tab's title.

use brink_protocol::Link;
use egui::Context;

use super::page;

pub(crate) fn own_server() -> Option<Link> {
    page::server().parse().ok()
}

pub(crate) fn current() -> Option<String> {
    Some(page::address())
}

pub(crate) fn set(address: &str, replace: bool) {
    page::set_address(address, replace);
}

pub(crate) fn set_title(_: &Context, title: &str) {
    page::set_title(title);
}

pub(crate) fn look_for_update() {
    page::look_for_update();
}
