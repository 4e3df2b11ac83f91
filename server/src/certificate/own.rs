//! The key that the server makes for itself, which links pin.

use std::path::Path;

use super::pair::{Pair, fault_in};
use super::{Fault, new_key};
use crate::{StartError, folder};

/// Holds the certificate and its key together, so that neither can be lost without the other.
pub(super) const FILE: &str = "server.pem";

/// Written in the file once the key has been served alone. The first release set the key aside
/// when it got a real certificate, so without this line the players may all have unpinned links.
const IN_USE: &str = "Links pin this key.\n";

pub(super) struct OwnKey {
    pub pair: Pair,
    pub in_use: bool,
}

impl OwnKey {
    pub fn find(data: &Path) -> Result<Option<Self>, StartError> {
        let path = data.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let in_use = std::fs::read_to_string(&path).is_ok_and(|text| text.contains(IN_USE));
        Ok(Some(Self { pair: Pair::read(&path, &path)?, in_use }))
    }

    /// For a server with no other certificate. It is made if need be.
    pub fn put_to_use(data: &Path) -> Result<Pair, StartError> {
        let path = data.join(FILE);
        let text = match Self::find(data)? {
            Some(Self { pair, in_use: true }) => return Ok(pair),
            Some(_) => std::fs::read_to_string(&path).map_err(Fault::from),
            None => make(),
        };
        let marked = text.map(|text| format!("{}\n{IN_USE}", text.trim_end()));
        let written = marked.and_then(|text| Ok(folder::write_private(&path, text.as_bytes())?));
        written.map_err(fault_in(&path))?;
        Pair::read(&path, &path)
    }
}

fn make() -> Result<String, Fault> {
    let key = new_key()?;
    let certificate = rcgen::CertificateParams::new(["localhost".to_owned()])?.self_signed(&key)?;
    Ok(certificate.pem() + &key.serialize_pem())
}
