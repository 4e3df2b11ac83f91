//! Small typed ids, and the server's clock.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A place at a table, counted from 0. A seat can hold several powers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SeatId(#[serde(deserialize_with = "existing_seat")] pub u8);

thread_local! {
    /// How many seats there are. serde passes no context down, hence the thread-local.
    static SEATS: Cell<usize> = const { Cell::new(usize::MAX) };
}

fn existing_seat<'de, D: serde::Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    let seat = u8::deserialize(from)?;
    if usize::from(seat) >= SEATS.get() {
        let fault = format_args!("{seat} is a seat that the table does not have");
        return Err(serde::de::Error::custom(fault));
    }
    Ok(seat)
}

impl SeatId {
    /// Runs `read`, during which a seat beyond the first `count` fails to parse.
    pub fn confine<T>(count: usize, read: impl FnOnce() -> T) -> T {
        struct Restore(usize);
        impl Drop for Restore {
            fn drop(&mut self) {
                SEATS.set(self.0);
            }
        }
        let _restore = Restore(SEATS.replace(count));
        read()
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The seats of a table of that size.
    pub fn all(count: usize) -> impl Iterator<Item = SeatId> + Clone {
        (0..=u8::MAX).take(count).map(SeatId)
    }
}

/// One phase or prompt at one table. Never reused, so late orders cannot land in the next one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DecisionId(pub u64);

/// A chat message. Ids are not in sequence, since a gap would betray a private message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MessageId(pub u64);

/// A moment on the server's clock, in milliseconds since 1970 UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Time(pub u64);

impl Time {
    /// How long after `earlier` this is; zero if it is not after.
    pub fn since(self, earlier: Time) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

impl std::ops::Add<Duration> for Time {
    type Output = Time;

    fn add(self, span: Duration) -> Time {
        Time(self.0.saturating_add(span.as_millis().try_into().unwrap_or(u64::MAX)))
    }
}

/// A table's part of a link: ten letters and digits. It cannot be guessed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub struct TableId([u8; 10]);

impl TableId {
    /// Leaves out `i`, `l`, `o` and `u`, which are misread.
    const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

    /// The id that some unguessable bytes stand for.
    pub fn derive(entropy: &[u8]) -> Self {
        let hash = Sha256::digest(entropy);
        Self(std::array::from_fn(|i| Self::ALPHABET[usize::from(hash[i] % 32)]))
    }
}

impl FromStr for TableId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = <[u8; 10]>::try_from(text.to_ascii_lowercase().as_bytes()).ok();
        id.filter(|id| id.iter().all(|byte| Self::ALPHABET.contains(byte)))
            .map(Self)
            .ok_or_else(|| "a table's id is ten letters and digits".to_owned())
    }
}

impl TryFrom<String> for TableId {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TableId> for String {
    fn from(id: TableId) -> String {
        id.to_string()
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Debug for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What proves an identity to one server: 32 random bytes, sent as hex. It never prints.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Secret(
    #[serde(with = "hex")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Hex32"))]
    pub [u8; 32],
);

impl Secret {
    /// What the server stores.
    pub fn hash(&self) -> [u8; 32] {
        Sha256::digest(self.0).into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// The SHA-256 of a server's public key (its DER `SubjectPublicKeyInfo`). Prints as hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] pub [u8; 32]);

impl Fingerprint {
    pub fn of_public_key(der: &[u8]) -> Self {
        Self(Sha256::digest(der).into())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
