//! The native window round the application.

use anyhow::anyhow;
use brink_remote::ProfileFolder;
use egui::{Context, Ui, Vec2, ViewportBuilder, ViewportCommand, vec2};

use super::opening::{Inbox, Opening};
use crate::app::App;
use crate::platform::NAME;
use crate::ui::theme;

/// The profile's setting: `WIDTHxHEIGHT`, and then ` maximised` if it was.
const SHAPE: &str = "window";
const MAXIMISED: &str = " maximised";
const LEAST: Vec2 = vec2(360.0, 360.0);
const ICON: &[u8] = include_bytes!("../../web/icons/icon-192.png");

#[derive(Debug, Clone, Copy, PartialEq)]
struct Shape {
    /// When it is not maximised.
    size: Vec2,
    maximised: bool,
}

impl Shape {
    fn read(saved: Option<&str>) -> Self {
        let saved = saved.unwrap_or_default();
        let side = |text: &str| text.parse::<u16>().ok().map(f32::from);
        let sides = saved.trim_end_matches(MAXIMISED).split_once('x');
        let size = sides.and_then(|(width, height)| Some(vec2(side(width)?, side(height)?)));
        let size = size.unwrap_or(vec2(1440.0, 900.0)).clamp(LEAST, Vec2::splat(8192.0));
        Self { size, maximised: saved.ends_with(MAXIMISED) }
    }

    fn text(self) -> String {
        let state = if self.maximised { MAXIMISED } else { "" };
        format!("{:.0}x{:.0}{state}", self.size.x, self.size.y)
    }

    fn follow(&mut self, ctx: &Context) {
        let window = ctx.input(|input| input.viewport().clone());
        self.maximised = window.maximized == Some(true);
        if !self.maximised && window.fullscreen != Some(true) {
            self.size = ctx.viewport_rect().size() * ctx.zoom_factor();
        }
    }
}

struct Window {
    app: App,
    inbox: Inbox,
    shape: Shape,
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        while let Some(opening) = self.inbox.take(ctx) {
            match opening {
                Ok(Opening::Link(link)) => self.app.join(link),
                Ok(Opening::Record(record)) => self.app.replay(*record),
                Err(error) => self.app.refuse(&error),
            }
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
        }
        self.app.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.shape.follow(ui);
        self.app.ui(ui, frame);
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Err(error) = self.app.profile().set_setting(SHAPE, Some(&self.shape.text())) {
            tracing::warn!(%error, "cannot remember the window's size");
        }
    }
}

pub(super) fn run(profile: ProfileFolder, inbox: Inbox) -> anyhow::Result<()> {
    let shape = Shape::read(profile.setting(SHAPE));
    let viewport = ViewportBuilder::default()
        .with_app_id("brink")
        .with_icon(eframe::icon_data::from_png_bytes(ICON)?)
        .with_inner_size(shape.size)
        .with_maximized(shape.maximised)
        .with_min_inner_size(LEAST);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        theme::install(&creation.egui_ctx);
        let app = App::new(&creation.egui_ctx, profile).with_devices();
        Ok(Box::new(Window { app, inbox, shape }))
    });
    eframe::run_native(NAME, options, create).map_err(|error| {
        anyhow!(
            "cannot open a window. Run brink from a desktop with an OpenGL driver (on Debian, \
             libgl1 and libgl1-mesa-dri); `brink bot` needs neither. The cause: {error}"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_shape_reads_back_and_a_bad_one_gives_a_usable_window() {
        let shape = Shape { size: vec2(800.0, 601.0), maximised: true };
        assert_eq!(Shape::read(Some(&shape.text())), shape);
        for bad in ["", "wide", "NaNx9", "-4x5"] {
            assert_eq!(Shape::read(Some(bad)), Shape::read(None));
        }
        assert_eq!(Shape::read(Some("0x65000")).size, vec2(360.0, 8192.0));
    }
}
