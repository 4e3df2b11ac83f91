//! A secret as text that a person can carry to another computer.

use brink_protocol::Secret;
use sha2::{Digest, Sha256};

const DIGITS: usize = 70;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecoveryError {
    #[error("a recovery code has {DIGITS} digits and letters, but this has {0}")]
    Length(usize),
    #[error("that recovery code is mistyped, or is for another server")]
    Mismatch,
}

/// Covers the server too, so that one server's secret is never sent to another.
fn check(server: &str, secret: &Secret) -> [u8; 3] {
    let hash = Sha256::new().chain_update(server).chain_update(secret.0).finalize();
    [hash[0], hash[1], hash[2]]
}

pub(crate) fn write(server: &str, secret: &Secret) -> String {
    let digits = hex::encode([&secret.0[..], &check(server, secret)].concat());
    let groups: Vec<&str> = (0..DIGITS).step_by(7).map(|at| &digits[at..at + 7]).collect();
    groups.join("-")
}

pub(crate) fn read(server: &str, code: &str) -> Result<Secret, RecoveryError> {
    let digits: String = code.chars().filter(|c| c.is_alphanumeric()).collect();
    if digits.chars().count() != DIGITS {
        return Err(RecoveryError::Length(digits.chars().count()));
    }
    let bytes = hex::decode(digits).map_err(|_| RecoveryError::Mismatch)?;
    let (secret, rest) = bytes.split_first_chunk().ok_or(RecoveryError::Mismatch)?;
    let secret = Secret(*secret);
    if rest == check(server, &secret) { Ok(secret) } else { Err(RecoveryError::Mismatch) }
}
