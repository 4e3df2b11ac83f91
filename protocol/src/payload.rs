//! A game's view in transit: tagged and length-prefixed, so that a peer can pass over a game that
//! it does not know.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::codec::{self, CodecError};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// What one viewer may know of a game. Only the types in [`crate::games`] are views, so a game's
/// full state cannot be sent:
///
/// ```compile_fail,E0277
/// #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct State {
///     dice_seed: u64,
/// }
/// impl brink_protocol::View for State {}
/// ```
pub trait View:
    sealed::Sealed
    + fmt::Debug
    + Clone
    + PartialEq
    + Serialize
    + DeserializeOwned
    + Send
    + Sync
    + 'static
{
}

trait AnyView: Any + fmt::Debug + Send + Sync {
    fn bytes(&self) -> Vec<u8>;
    fn json(&self) -> serde_json::Result<Value>;
}

impl<V: View> AnyView for V {
    fn bytes(&self) -> Vec<u8> {
        codec::to_bytes(self)
    }

    fn json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }
}

#[derive(Debug, Clone)]
enum Body {
    Built(Arc<dyn AnyView>),
    Binary(Arc<[u8]>),
    Json(Arc<Value>),
}

/// Some game's view. Cloning is cheap.
#[derive(Debug, Clone)]
pub struct Payload {
    game: String,
    body: Body,
}

impl Payload {
    pub fn new<V: View>(game: &str, view: V) -> Self {
        Self { game: game.to_owned(), body: Body::Built(Arc::new(view)) }
    }

    /// The id of the game whose view this is.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The view. It costs nothing for a payload that was built here, and a decoding for one that
    /// was received: `Rules::unpack` turns the second kind into the first.
    pub fn open<V: View>(&self) -> Result<Arc<V>, CodecError> {
        match &self.body {
            Body::Built(view) => (view.clone() as Arc<dyn Any + Send + Sync>)
                .downcast()
                .map_err(|_| CodecError::Malformed(format!("not a view of {}", self.game))),
            Body::Binary(bytes) => codec::from_update_bytes(bytes).map(Arc::new),
            Body::Json(value) => codec::from_json_value(value).map(Arc::new),
        }
    }
}

/// Equal when the views are, if both are in one form or either was built here.
impl PartialEq for Payload {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
            && match (&self.body, &other.body) {
                (Body::Built(a), Body::Built(b)) => a.bytes() == b.bytes(),
                (Body::Built(a), Body::Binary(b)) | (Body::Binary(b), Body::Built(a)) => {
                    a.bytes() == **b
                }
                (Body::Built(a), Body::Json(b)) | (Body::Json(b), Body::Built(a)) => {
                    a.json().is_ok_and(|a| a == **b)
                }
                (Body::Binary(a), Body::Binary(b)) => a == b,
                (Body::Json(a), Body::Json(b)) => a == b,
                (Body::Binary(_), Body::Json(_)) | (Body::Json(_), Body::Binary(_)) => false,
            }
    }
}

#[derive(Serialize, Deserialize)]
struct Tagged<G, D> {
    game: G,
    data: D,
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let game = &self.game;
        match (&self.body, out.is_human_readable()) {
            (Body::Built(view), true) => {
                Tagged { game, data: view.json().map_err(S::Error::custom)? }.serialize(out)
            }
            (Body::Built(view), false) => Tagged { game, data: view.bytes() }.serialize(out),
            (Body::Json(data), true) => Tagged { game, data }.serialize(out),
            (Body::Binary(data), false) => Tagged { game, data }.serialize(out),
            _ => Err(S::Error::custom("unpack a received view before encoding it another way")),
        }
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            let Tagged { game, data } = Tagged::deserialize(input)?;
            Ok(Self { game, body: Body::Json(data) })
        } else {
            let Tagged { game, data } = Tagged::deserialize(input)?;
            Ok(Self { game, body: Body::Binary(data) })
        }
    }
}
