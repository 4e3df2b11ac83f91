//! The services, in a browser. The page's own side of them is in `client/web`.

pub(super) mod address;
pub(super) mod alerts;
pub(crate) mod canvas;
pub(super) mod files;
pub(super) mod hosting;
pub(super) mod outlines;
pub(super) mod work;

mod page;
mod widgets;
