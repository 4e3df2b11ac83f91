//! The system's dialogs for opening and saving. Each waits on a thread, so that the game goes on.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::Context as _;
use brink_remote::ProfileFolder;
use egui::Context;
use rfd::FileDialog;

use crate::platform::files::{Chosen, Download};

/// A Linux with no desktop portal and no zenity answers as if the player had cancelled, but sooner
/// than a player could.
const UNSEEN: Duration = Duration::from_millis(500);

pub(crate) struct Dialogs {
    answer: Sender<Chosen>,
    answers: Receiver<Chosen>,
}

impl Dialogs {
    pub fn new() -> Option<Self> {
        let (answer, answers) = mpsc::channel();
        Some(Self { answer, answers })
    }

    pub fn open(&self, ctx: &Context, profile: &ProfileFolder) {
        let dialog = FileDialog::new()
            .set_title("Open an exported game")
            .set_directory(profile.exports())
            .add_filter("Exported games", &["brink", "json"]);
        self.show(ctx, None, || dialog.pick_file());
    }

    pub fn save(&self, ctx: &Context, download: Download, profile: &ProfileFolder) {
        fs::create_dir_all(profile.exports()).ok();
        let dialog = FileDialog::new()
            .set_directory(profile.exports())
            .set_file_name(format!("{}.{}", download.stem(), download.extension))
            .add_filter(download.extension, &[download.extension]);
        self.show(ctx, Some(download), || dialog.save_file());
    }

    pub fn chosen(&self) -> Option<Chosen> {
        self.answers.try_recv().ok()
    }

    fn show(
        &self,
        ctx: &Context,
        download: Option<Download>,
        ask: impl FnOnce() -> Option<PathBuf> + Send + 'static,
    ) {
        let (answer, ctx, began) = (self.answer.clone(), ctx.clone(), Instant::now());
        std::thread::spawn(move || {
            let chosen = match (ask(), download) {
                (Some(path), None) => Chosen::Open(path),
                (Some(path), Some(download)) => {
                    let written = fs::write(&path, download.bytes);
                    let written =
                        written.with_context(|| format!("cannot save {}", path.display()));
                    Chosen::Saved(written.map(|()| path))
                }
                (None, download) if began.elapsed() < UNSEEN => Chosen::NoDialog(download),
                (None, _) => return,
            };
            answer.send(chosen).ok();
            ctx.request_repaint();
        });
    }
}
