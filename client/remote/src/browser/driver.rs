//! The task that does in the page what the machine says. It never waits for a frame to be painted.

use std::io;
use std::sync::Arc;

use web_sys::{Document, EventTarget, Window};

use super::events::{Listener, Timer};
use super::socket::Socket;
use crate::machine::{Event, Transmit};
use crate::remote::{Next, Shared};

/// The task outlives it until the machine closes.
pub(crate) struct Driver;

impl Driver {
    pub(crate) fn start(shared: Arc<Shared>) -> io::Result<Self> {
        let page = web_sys::window().and_then(|window| Some((window.document()?, window)));
        let (document, window) = page.ok_or_else(|| io::Error::other("there is no page"))?;
        js_sys::futures::spawn_local(drive(shared, window, document));
        Ok(Self)
    }
}

async fn drive(shared: Arc<Shared>, window: Window, document: Document) {
    let rouse = |target: &EventTarget, kind, while_hidden: bool| {
        let (shared, document) = (shared.clone(), document.clone());
        Listener::new(target, kind, move |_| {
            if while_hidden || !document.hidden() {
                shared.handle([Event::Roused]);
                shared.poke();
            }
        })
    };
    let _listeners = [rouse(&document, "visibilitychange", false), rouse(&window, "online", true)];

    let mut socket = None;
    loop {
        match shared.next() {
            Next::Do(Transmit::Dial) => {
                let dialled = Socket::dial(&window, &shared.login().link, &shared);
                socket = dialled.map_err(|reason| shared.handle([Event::TurnedAway(reason)])).ok();
            }
            Next::Do(Transmit::Call(call)) => socket.iter().for_each(|socket| socket.send(&call)),
            Next::Do(Transmit::HangUp) => socket = None,
            Next::Do(Transmit::Close) => return,
            Next::Wait(wait) => {
                // In a hidden tab, a timer that a chain of timers set may fire only once a minute.
                // This one is set afresh after every message, a ping's answer too, so no chain
                // grows.
                let alarm = shared.clone();
                let _timer = wait.map(|wait| Timer::new(&window, wait, move || alarm.poke()));
                shared.poked().await;
            }
        }
    }
}
