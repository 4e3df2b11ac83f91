//! One of the page's WebSockets, from dialling to its end. The browser checks the certificate. For a
//! link through a relay, `client/web/relayed.js` gives something that behaves as one.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use brink_protocol::codec::{self, CodecError, Encoding};
use brink_protocol::{Call, Hello, Link};
use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, CloseEvent, MessageEvent, WebSocket, Window};

use super::events::Listener;
use crate::machine::Event;
use crate::remote::Shared;
use crate::{Transport, greeting};

const RELOAD: &str = "reload this page to get the new version";
/// The code of a close after which trying again is of no use.
const FOR_GOOD: u16 = 1008;

#[wasm_bindgen(raw_module = "./relayed.js")]
extern "C" {
    #[wasm_bindgen(js_name = throughRelay)]
    fn through_relay(link: &str) -> WebSocket;
}

/// Dropping it closes the connection, and nothing more is heard of it.
pub(super) struct Socket {
    socket: WebSocket,
    _listeners: [Listener; 3],
}

impl Socket {
    pub(super) fn dial(window: &Window, link: &Link, shared: &Arc<Shared>) -> Result<Self, String> {
        let (address, relayed) = (link.authority(), link.relay().is_some());
        let socket =
            if relayed { through_relay(&link.to_string()) } else { open(window, &address)? };
        shared.handle([Event::Relayed(relayed)]);

        let greeted = Rc::new(Cell::new(false));
        let opened = {
            let socket = socket.clone();
            move |_| drop(socket.send_with_u8_array(&Encoding::Binary.encode_hello(Hello::OURS)))
        };
        let heard = {
            let (shared, greeted) = (shared.clone(), greeted.clone());
            move |event: web_sys::Event| {
                let data = event.unchecked_into::<MessageEvent>().data();
                let Ok(buffer) = data.dyn_into::<ArrayBuffer>() else { return };
                let bytes = Uint8Array::new(&buffer).to_vec();
                shared.handle(if greeted.replace(true) {
                    update(&bytes)
                } else {
                    Some(greet(&bytes))
                });
                shared.poke();
            }
        };
        // A browser never tells a page why, and follows every error with a close.
        let closed = {
            let shared = shared.clone();
            move |event: web_sys::Event| {
                let event = event.unchecked_into::<CloseEvent>();
                shared.handle([match (greeted.get(), relayed) {
                    (true, _) => Event::Lost("the connection closed".to_owned()),
                    (false, true) if event.code() == FOR_GOOD => Event::TurnedAway(event.reason()),
                    (false, true) => Event::Lost(event.reason()),
                    (false, false) => Event::Lost(format!(
                        "cannot reach {address}; the server or your network is down"
                    )),
                }]);
                shared.poke();
            }
        };
        let listeners = [
            Listener::new(&socket, "open", opened),
            Listener::new(&socket, "message", heard),
            Listener::new(&socket, "close", closed),
        ];
        Ok(Self { socket, _listeners: listeners })
    }

    /// A socket that has failed says so by closing.
    pub(super) fn send(&self, call: &Call) {
        let _ = self.socket.send_with_u8_array(&Encoding::Binary.encode_call(call));
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}

fn open(window: &Window, address: &str) -> Result<WebSocket, String> {
    let plain = window.location().protocol().is_ok_and(|protocol| protocol == "http:");
    let url = format!("{}://{address}{}", if plain { "ws" } else { "wss" }, codec::WEBSOCKET_PATH);
    let socket = WebSocket::new_with_str(&url, Encoding::Binary.subprotocol()).map_err(|_| {
        format!("this page may not connect to {address}; open that server's link in a new tab")
    })?;
    socket.set_binary_type(BinaryType::Arraybuffer);
    Ok(socket)
}

fn greet(bytes: &[u8]) -> Event {
    match Encoding::Binary.decode_greeting(bytes).map(|it| greeting::agreed(it, RELOAD)) {
        Ok(Ok(version)) => {
            Event::Connected { by: Transport::WebSocket, version, credentials: None }
        }
        Ok(Err(reason)) => Event::TurnedAway(format!("the server turned this page away: {reason}")),
        Err(error) => Event::Lost(error.to_string()),
    }
}

fn update(bytes: &[u8]) -> Option<Event> {
    match Encoding::Binary.decode_update(bytes) {
        Ok(update) => Some(Event::Update(update)),
        Err(CodecError::UnknownKind { .. }) => None,
        Err(error) => Some(Event::Lost(error.to_string())),
    }
}
