//! The Brinkmanship client, for a desktop or a browser.
//!
//! Each folder uses only those after it: `cli`, `app`, `screens`, `play`, `games`, `board`,
//! `model`, `platform`, `ui`.

// The unit tests' build leaves `released` out, which proves that nothing here uses it. What only
// that module names is then unused.
#![cfg_attr(test, allow(dead_code, unused_imports))]

pub mod board;
pub mod games;
pub mod play;

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod model;
mod platform;
#[cfg(not(test))]
mod released;
mod screens;
mod ui;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
#[cfg(not(test))]
pub use released::root::*;

/// The whole of the program in a browser. `client/web/loader.js` calls it.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start(canvas: web_sys::HtmlCanvasElement) -> js_sys::Promise {
    platform::web::canvas::run(canvas, |ctx, profile| {
        ui::theme::install(ctx);
        App::new(ctx, profile).with_devices()
    })
}
