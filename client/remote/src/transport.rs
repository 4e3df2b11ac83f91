//! The ways to reach a server. A browser has only the first.

use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    WebSocket,
    Quic,
}

impl FromStr for Transport {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "ws" | "wss" | "websocket" => Ok(Self::WebSocket),
            "quic" => Ok(Self::Quic),
            _ => Err("the transports are ws and quic".to_owned()),
        }
    }
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WebSocket => "WebSocket",
            Self::Quic => "QUIC",
        })
    }
}
