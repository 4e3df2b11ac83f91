//! Runs the application on the page's canvas.

use std::cell::RefCell;

use brink_remote::ProfileFolder;
use egui::Context;
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::page;

thread_local! {
    static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) };
}

/// For what the page starts between frames.
pub(super) fn context() -> Option<Context> {
    CONTEXT.with_borrow(Clone::clone)
}

/// The promise is broken only if the canvas cannot be drawn on.
pub(crate) fn run<A: eframe::App + 'static>(
    canvas: HtmlCanvasElement,
    make: fn(&Context, ProfileFolder) -> A,
) -> js_sys::Promise {
    // The runner's own hook writes to the console, stops the client, and then calls this one.
    std::panic::set_hook(Box::new(|panic| page::crashed(&panic.to_string())));
    if let Err(error) = page::server().parse::<brink_protocol::Link>() {
        page::bad_link(&error.to_string());
        return js_sys::Promise::resolve(&JsValue::UNDEFINED);
    }
    let create: eframe::AppCreator = Box::new(move |creation| {
        CONTEXT.set(Some(creation.egui_ctx.clone()));
        Ok(Box::new(make(&creation.egui_ctx, ProfileFolder::open(None)?)))
    });
    js_sys::futures::future_to_promise(async move {
        eframe::WebRunner::new().start(canvas, Default::default(), create).await?;
        Ok(JsValue::UNDEFINED)
    })
}
