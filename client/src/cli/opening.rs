//! Links and exported games that come from outside the window: from the command line, from a later
//! start of the program on the same profile, and on macOS from the system.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use brink_protocol::{Link, Record};
use brink_remote::{ProfileFolder, local_socket};
use egui::Context;
use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{ListenerOptions, Stream};

use crate::platform::files;

const SOCKET: &str = "window.socket";
const MOST_BYTES: u64 = 16 << 10;

pub(super) enum Opening {
    Link(Link),
    Record(Box<Record>),
}

/// A Linux desktop gives a file as a `file://` address.
fn path_in(target: &str) -> Option<PathBuf> {
    match target.split_once("://") {
        None => Some(target.into()),
        Some(("file", _)) => url::Url::parse(target).ok()?.to_file_path().ok(),
        Some(_) => None,
    }
}

impl Opening {
    pub fn read(target: &str) -> Result<Self> {
        Ok(match path_in(target) {
            Some(path) => Self::Record(Box::new(files::read_record(&path)?)),
            None => Self::Link(target.parse()?),
        })
    }
}

/// Gives it to the window that is open on this profile. Fails if there is none.
pub(super) fn hand_over(target: &str, profile: &ProfileFolder) -> io::Result<()> {
    // That window's folder is not this one's.
    let path = path_in(target).map(std::path::absolute).transpose()?;
    let target = path.as_deref().map_or(target.into(), Path::to_string_lossy);
    let mut stream = Stream::connect(local_socket(&profile.path().join(SOCKET))?)?;
    writeln!(stream, "{}", serde_json::to_string(&target)?)?;
    stream.read_exact(&mut [0])
}

/// What is handed to this window.
pub(super) struct Inbox {
    arrivals: Receiver<Result<Opening>>,
    ctx: Arc<OnceLock<Context>>,
}

impl Inbox {
    pub fn open(profile: &ProfileFolder, first: Option<Result<Opening>>) -> Self {
        let ((arrived, arrivals), ctx) = (mpsc::channel(), Arc::new(OnceLock::<Context>::new()));
        first.map(|first| arrived.send(first));
        let window = ctx.clone();
        let deliver = move |target: &str| {
            arrived.send(Opening::read(target)).ok();
            window.get().map(Context::request_repaint);
        };
        #[cfg(target_os = "macos")]
        {
            let (deliver, window) = (deliver.clone(), ctx.clone());
            brink_macos::listen(move |wish| match (wish, window.get()) {
                (brink_macos::Wish::Open(target), _) => deliver(&target),
                (_, Some(ctx)) => ctx.send_viewport_cmd(egui::ViewportCommand::Close),
                (_, None) => {}
            });
        }
        if let Err(error) = listen(&profile.path().join(SOCKET), deliver) {
            tracing::debug!(%error, "links will not come to this window");
        }
        Self { arrivals, ctx }
    }

    pub fn take(&self, ctx: &Context) -> Option<Result<Opening>> {
        self.ctx.get_or_init(|| ctx.clone());
        self.arrivals.try_recv().ok()
    }
}

fn listen(path: &Path, deliver: impl Fn(&str) + Send + 'static) -> io::Result<()> {
    // A socket that nobody answers is a closed window's.
    if Stream::connect(local_socket(path)?).is_err() {
        std::fs::remove_file(path).ok();
    }
    let listener = ListenerOptions::new().name(local_socket(path)?).create_sync()?;
    let hear = move |mut stream: Stream| {
        let mut line = String::new();
        BufReader::new((&mut stream).take(MOST_BYTES)).read_line(&mut line)?;
        deliver(&serde_json::from_str::<String>(&line)?);
        stream.write_all(b"\n")
    };
    let serve = move || listener.incoming().map_while(Result::ok).for_each(|it| drop(hear(it)));
    std::thread::Builder::new().name("links".to_owned()).spawn(serve).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_on_a_profile_gets_links_and_hears_of_bad_ones() {
        let (folder, ctx) = (tempfile::tempdir().unwrap(), Context::default());
        let profile = ProfileFolder::open(Some(folder.path().into())).unwrap();
        assert!(hand_over("brink://a.example", &profile).is_err());
        std::fs::write(folder.path().join(SOCKET), "left by a crash").unwrap();
        let (first, second) = (Inbox::open(&profile, None), Inbox::open(&profile, None));

        hand_over("brink://a.example", &profile).unwrap();
        assert!(matches!(first.take(&ctx), Some(Ok(Opening::Link(it))) if it.host == "a.example"));
        let missing = url::Url::from_file_path(folder.path().join("no such.brink")).unwrap();
        for (target, cause) in [("brink://a/#12", "cut short"), (missing.as_str(), "no such.brink")]
        {
            hand_over(target, &profile).unwrap();
            assert!(first.take(&ctx).unwrap().err().unwrap().to_string().contains(cause));
        }
        assert!(second.take(&ctx).is_none());
    }
}
