//! Messages to bytes and back, always under a size limit. Nothing else names bincode.
//!
//! A WebSocket message carries one of ours. On QUIC they share one stream, which the client
//! opens, each behind a big-endian `u32` length.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::{Call, Greeting, Hello, Request, TableId, Update, limits};

pub const WEBSOCKET_PATH: &str = "/play";
pub const QUIC_ALPN: &[u8] = b"brink";

/// Starts a binary `Hello`, so that a stray client is told apart from an old one.
const MAGIC: [u8; 4] = *b"BRNK";

/// bincode's limit counts decoded bytes, and a one-byte number may decode to eight.
const DECODED: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Binary,
    /// For bots in any language. WebSocket only, in text messages.
    Json,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CodecError {
    #[error("a message of {size} bytes is over the limit of {limit}")]
    TooLarge { size: usize, limit: usize },
    #[error("malformed message: {0}")]
    Malformed(String),
    /// From a newer peer: pass over it. `id` is that of the request, or of the request answered.
    #[error("this kind of message is unknown to this version")]
    UnknownKind { id: Option<Uuid> },
}

impl From<serde_json::Error> for CodecError {
    fn from(error: serde_json::Error) -> Self {
        malformed(error)
    }
}

fn malformed(cause: impl ToString) -> CodecError {
    CodecError::Malformed(cause.to_string().chars().take(300).collect())
}

/// An enum whose variants have explicit numbers on the wire.
pub(crate) trait Kinds {
    const NUMBERS: &[u16];
    const NAMES: &[&str];
}

/// Declares such an enum. In binary a value is its kind, then its fields; in JSON it is
/// `{"kind_name": {fields}}`.
macro_rules! kinds {
    ($(#[$doc:meta])* pub enum $name:ident {
        $($(#[$about:meta])* $number:literal $variant:ident { $($field:ident: $type:ty),* },)*
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "schema", schemars(!remote))]
        #[serde(remote = "Self", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $variant { $($field: $type),* },)*
        }

        impl $name {
            /// The number of every kind.
            pub const KINDS: &[u16] = &[$($number),*];

            /// This value's number on the wire.
            pub fn kind(&self) -> u16 {
                match self {
                    $(Self::$variant { .. } => $number,)*
                }
            }
        }

        impl $crate::codec::Kinds for $name {
            const NUMBERS: &[u16] = Self::KINDS;
            const NAMES: &[&str] = &[$(stringify!($variant)),*];
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                if out.is_human_readable() {
                    return Self::serialize(self, out);
                }
                match self {
                    $(Self::$variant { $($field),* } => (self.kind(), ($($field,)*)).serialize(out),)*
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use serde::de::{Error, SeqAccess, Visitor};

                struct ByKind;

                impl<'de> Visitor<'de> for ByKind {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("a kind and its fields")
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                        let short = || A::Error::custom("it ends too soon");
                        match seq.next_element::<u16>()?.ok_or_else(short)? {
                            $($number => {
                                let ($($field,)*): ($($type,)*) =
                                    seq.next_element()?.ok_or_else(short)?;
                                Ok($name::$variant { $($field),* })
                            })*
                            kind => Err(A::Error::custom(format!("unknown kind {kind}"))),
                        }
                    }
                }

                if input.is_human_readable() {
                    Self::deserialize(input)
                } else {
                    input.deserialize_tuple(2, ByKind)
                }
            }
        }
    };
}
pub(crate) use kinds;

impl Encoding {
    /// The WebSocket subprotocol that asks for this encoding.
    pub fn subprotocol(self) -> &'static str {
        match self {
            Self::Binary => "brink.bin",
            Self::Json => "brink.json",
        }
    }

    pub fn encode_hello(self, hello: Hello) -> Vec<u8> {
        match self {
            Self::Binary => to_bytes(&(MAGIC, hello)),
            Self::Json => self.encode(&hello),
        }
    }

    pub fn decode_hello(self, bytes: &[u8]) -> Result<Hello, CodecError> {
        match self {
            Self::Binary => {
                let rest = bytes.strip_prefix(&MAGIC);
                from_call_bytes(
                    rest.ok_or_else(|| malformed("a Brinkmanship client says hello first"))?,
                )
            }
            Self::Json => from_json_value(&serde_json::from_slice(bytes)?),
        }
    }

    pub fn encode_greeting(self, greeting: &Greeting) -> Vec<u8> {
        self.encode(greeting)
    }

    pub fn decode_greeting(self, bytes: &[u8]) -> Result<Greeting, CodecError> {
        match self {
            Self::Binary => from_call_bytes(bytes),
            Self::Json => from_json_value(&serde_json::from_slice(bytes)?),
        }
    }

    /// The caller keeps the result under `limits::CALL_BYTES`.
    pub fn encode_call(self, call: &Call) -> Vec<u8> {
        self.encode(call)
    }

    pub fn decode_call(self, bytes: &[u8]) -> Result<Call, CodecError> {
        within(bytes, limits::CALL_BYTES)?;
        match self {
            Self::Binary => from_call_bytes(bytes).map_err(|error| {
                match peek::<(Uuid, Option<TableId>, u16)>(bytes) {
                    Some((id, _, kind)) if !Request::NUMBERS.contains(&kind) => unknown(Some(id)),
                    _ => error,
                }
            }),
            Self::Json => {
                let value: Value = serde_json::from_slice(bytes)?;
                from_json_value(&value).map_err(|error| match Uuid::deserialize(&value["id"]) {
                    Ok(id) if names_unknown::<Request>(&value["request"]) => unknown(Some(id)),
                    _ => error,
                })
            }
        }
    }

    pub fn encode_update(self, update: &Update) -> Vec<u8> {
        self.encode(update)
    }

    pub fn decode_update(self, bytes: &[u8]) -> Result<Update, CodecError> {
        within(bytes, limits::UPDATE_BYTES)?;
        match self {
            Self::Binary => from_update_bytes(bytes).map_err(|error| match peek::<u16>(bytes) {
                Some(kind) if !Update::NUMBERS.contains(&kind) => unknown(None),
                _ => error,
            }),
            Self::Json => {
                let value: Value = serde_json::from_slice(bytes)?;
                from_json_value(&value).map_err(|error| {
                    if names_unknown::<Update>(&value) { unknown(None) } else { error }
                })
            }
        }
    }

    fn encode<T: Serialize>(self, message: &T) -> Vec<u8> {
        match self {
            Self::Binary => to_bytes(message),
            Self::Json => serde_json::to_vec(message).expect("wire types have JSON forms"),
        }
    }
}

fn unknown(id: Option<Uuid>) -> CodecError {
    CodecError::UnknownKind { id }
}

fn names_unknown<K: Kinds>(value: &Value) -> bool {
    let mut keys = value.as_object().into_iter().flat_map(|object| object.keys());
    keys.next().is_some_and(|key| {
        !K::NAMES.iter().any(|name| name.eq_ignore_ascii_case(&key.replace('_', "")))
    })
}

fn within(bytes: &[u8], limit: usize) -> Result<(), CodecError> {
    if bytes.len() > limit {
        Err(CodecError::TooLarge { size: bytes.len(), limit })
    } else {
        Ok(())
    }
}

pub(crate) fn to_bytes<T: Serialize>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard())
        .expect("wire types have binary forms")
}

fn front<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Result<(T, usize), CodecError> {
    bincode::serde::decode_from_slice(bytes, bincode::config::standard().with_limit::<LIMIT>())
        .map_err(|error| match error {
            bincode::error::DecodeError::UnexpectedEnd { .. } => malformed("it ends too soon"),
            bincode::error::DecodeError::LimitExceeded => malformed("it claims too great a length"),
            bincode::error::DecodeError::OtherString(cause) => malformed(cause),
            other => malformed(other),
        })
}

fn whole<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Result<T, CodecError> {
    match front::<T, LIMIT>(bytes)? {
        (value, length) if length == bytes.len() => Ok(value),
        (_, length) => Err(malformed(format!("{} bytes are left over", bytes.len() - length))),
    }
}

fn peek<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    front::<T, { limits::CALL_BYTES }>(bytes).ok().map(|(value, _)| value)
}

fn from_call_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    whole::<T, { limits::CALL_BYTES * DECODED }>(bytes)
}

pub(crate) fn from_update_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    whole::<T, { limits::UPDATE_BYTES * DECODED }>(bytes)
}

/// The error names the field at fault.
pub(crate) fn from_json_value<T: DeserializeOwned>(value: &Value) -> Result<T, CodecError> {
    serde_path_to_error::deserialize(value).map_err(malformed)
}
