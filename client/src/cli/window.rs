//! The native window round the application.

use anyhow::anyhow;
use eframe::egui::{Context, ViewportBuilder};

use crate::app::App;
use crate::platform::NAME;
use crate::ui::theme;

pub(crate) fn run(make: impl FnOnce(&Context) -> App) -> anyhow::Result<()> {
    let viewport = ViewportBuilder::default()
        .with_app_id("brink")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        theme::install(&creation.egui_ctx);
        Ok(Box::new(make(&creation.egui_ctx).with_devices()))
    });
    eframe::run_native(NAME, options, create).map_err(|error| {
        anyhow!(
            "cannot open a window. Run brink from a desktop with an OpenGL driver (on Debian, \
             libgl1 and libgl1-mesa-dri); `brink bot` needs neither. The cause: {error}"
        )
    })
}
