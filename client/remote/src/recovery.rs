//! A secret as text that a person can carry to another computer.

use brink_protocol::Secret;
use sha2::{Digest, Sha256};

const DIGITS: usize = 70;
/// With a second check, for a server that is known both by a name and by a key.
const LONG_DIGITS: usize = 76;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecoveryError {
    #[error("a recovery code has {DIGITS} or {LONG_DIGITS} digits and letters, but this has {0}")]
    Length(usize),
    #[error("that recovery code is mistyped, or is for another server")]
    Mismatch,
}

/// Covers the server too, so that one server's secret is never sent to another.
fn check(server: &str, secret: &Secret) -> [u8; 3] {
    let hash = Sha256::new().chain_update(server).chain_update(secret.0).finalize();
    [hash[0], hash[1], hash[2]]
}

pub(crate) fn write(servers: impl Iterator<Item = String>, secret: &Secret) -> String {
    let checks = servers.flat_map(|server| check(&server, secret));
    let digits = hex::encode(secret.0.into_iter().chain(checks).collect::<Vec<u8>>());
    let groups: Vec<_> = digits.as_bytes().chunks(7).map(String::from_utf8_lossy).collect();
    groups.join("-")
}

pub(crate) struct Code {
    pub secret: Secret,
    checks: Vec<u8>,
}

impl Code {
    pub(crate) fn is_for(&self, server: &str) -> bool {
        self.checks.chunks(3).any(|it| it == check(server, &self.secret))
    }
}

pub(crate) fn read(code: &str) -> Result<Code, RecoveryError> {
    let digits: String = code.chars().filter(|c| c.is_alphanumeric()).collect();
    if ![DIGITS, LONG_DIGITS].contains(&digits.chars().count()) {
        return Err(RecoveryError::Length(digits.chars().count()));
    }
    let bytes = hex::decode(digits).map_err(|_| RecoveryError::Mismatch)?;
    let (secret, checks) = bytes.split_first_chunk().ok_or(RecoveryError::Mismatch)?;
    Ok(Code { secret: Secret(*secret), checks: checks.to_vec() })
}
