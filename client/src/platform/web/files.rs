//! Files leave as downloads, and come in by the browser's chooser or by being dropped.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use brink_protocol::Record;
use brink_remote::ProfileFolder;
use egui::Context;
use js_sys::futures::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::File;

use super::page;
use crate::platform::files::{Chosen, Download, record_from};

/// A file is read whole, and a page that runs out of memory cannot say why.
const MOST_MEGABYTES: f64 = 256.0;

thread_local! {
    static ARRIVED: RefCell<Option<Result<Record>>> = const { RefCell::new(None) };
}

/// The browser shows its own.
pub(crate) enum Dialogs {}

impl Dialogs {
    pub fn new() -> Option<Self> {
        None
    }

    pub fn open(&self, _: &Context, _: &ProfileFolder) {}

    pub fn save(&self, _: &Context, _: Download, _: &ProfileFolder) {}

    pub fn chosen(&self) -> Option<Chosen> {
        None
    }
}

pub(crate) fn save(download: &Download, _: &ProfileFolder) -> Result<Option<PathBuf>> {
    page::save(&format!("{}.{}", download.stem(), download.extension), &download.bytes);
    Ok(None)
}

pub(crate) fn browse(ctx: &Context, _: &ProfileFolder) -> Option<Vec<PathBuf>> {
    let (choice, ctx) = (page::choose_file(), ctx.clone());
    spawn_local(async move {
        if let Ok(file) = choice.await.and_then(JsCast::dyn_into) {
            receive(ctx, file).await;
        }
    });
    None
}

pub(crate) fn arrived(ctx: &Context) -> Option<Result<Record>> {
    if let Some(file) = ctx.input(|input| input.raw.dropped_files.first()?.web_file().cloned()) {
        spawn_local(receive(ctx.clone(), file));
    }
    ARRIVED.take()
}

pub(crate) fn read_record(path: &Path) -> Result<Record> {
    bail!("a page cannot open {} by its path; drop the file here", path.display())
}

async fn receive(ctx: Context, file: File) {
    let record = read(&file).await.with_context(|| format!("cannot open {}", file.name()));
    ARRIVED.set(Some(record));
    ctx.request_repaint();
}

async fn read(file: &File) -> Result<Record> {
    ensure!(
        file.size() <= MOST_MEGABYTES * 1e6,
        "it is over {MOST_MEGABYTES} MB; if it is an exported game, use the desktop client"
    );
    let buffer = file.array_buffer().await.map_err(|thrown| anyhow!(page::reason(&thrown)))?;
    record_from(&js_sys::Uint8Array::new(&buffer).to_vec())
}
