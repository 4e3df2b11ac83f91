//! What `client/web/relayed.js` calls.

use brink_protocol::{Link, limits};
use iroh::endpoint::{RecvStream, SendStream};
use js_sys::futures::future_to_promise;
use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::{Tunnel, TunnelError};

/// Carries messages until the connection ends. `next()` promises the next to send, or nothing to
/// hang up, and `heard(message)` is given each that comes. If it cannot connect, the promise is
/// broken with an error, which has the name `Damaged` if trying again is of no use.
#[wasm_bindgen]
pub fn converse(link: String, next: Function, heard: Function) -> Promise {
    future_to_promise(async move {
        let link: Link = link.parse().map_err(|_| thrown(TunnelError::Damaged))?;
        let Tunnel { endpoint, connection, send, recv } =
            Tunnel::open(&link).await.map_err(thrown)?;
        n0_future::future::race(speak(send, &next), listen(recv, &heard)).await;
        connection.close(0_u8.into(), b"");
        n0_future::task::spawn(async move { endpoint.close().await });
        Ok(JsValue::UNDEFINED)
    })
}

fn thrown(error: TunnelError) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    if error == TunnelError::Damaged {
        thrown.set_name("Damaged");
    }
    thrown.into()
}

async fn speak(mut stream: SendStream, next: &Function) -> Option<()> {
    loop {
        let promised: Promise = next.call0(&JsValue::NULL).ok()?.dyn_into().ok()?;
        let message: Uint8Array = promised.await.ok()?.dyn_into().ok()?;
        let framed = [&message.length().to_be_bytes()[..], &message.to_vec()].concat();
        stream.write_all(&framed).await.ok()?;
    }
}

async fn listen(mut stream: RecvStream, heard: &Function) -> Option<()> {
    loop {
        let mut length = [0; 4];
        stream.read_exact(&mut length).await.ok()?;
        let size = Some(u32::from_be_bytes(length) as usize);
        let mut message = vec![0; size.filter(|&size| size <= limits::UPDATE_BYTES)?];
        stream.read_exact(&mut message).await.ok()?;
        heard.call1(&JsValue::NULL, &Uint8Array::from(&message[..])).ok()?;
    }
}
