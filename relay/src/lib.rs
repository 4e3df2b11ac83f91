//! Reaching a server that has no open port, with iroh. Host and guest meet at a relay, and go direct
//! where their routers allow it. Either way the connection is QUIC, encrypted to the host's key.
//!
//! It asks nothing of any service but the relay that it is given: no directory, and no router. In a
//! browser it is a program of its own, which only a link through a relay loads.

#[cfg(target_arch = "wasm32")]
mod browser;
mod endpoint;
mod tunnel;

pub use endpoint::{bind, is_direct, public_relays, waiting_at};
pub use iroh;
pub use tunnel::{Tunnel, TunnelError};
