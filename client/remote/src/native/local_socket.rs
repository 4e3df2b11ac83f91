//! How two programs of one user find each other, by a path in a folder that only that user enters.

use std::io;
use std::path::Path;

use interprocess::local_socket::{GenericFilePath, Name, ToFsName};
use sha2::{Digest, Sha256};

/// A Unix socket at that path, or on Windows a pipe named after it. Other users may not write to
/// such a pipe. The path's folder must exist.
#[doc(hidden)]
pub fn local_socket(path: &Path) -> io::Result<Name<'static>> {
    if !cfg!(windows) {
        return path.to_owned().to_fs_name::<GenericFilePath>();
    }
    let whole = path.with_file_name(".").canonicalize()?.join(path.file_name().unwrap_or_default());
    let hash = hex::encode(Sha256::digest(whole.as_os_str().as_encoded_bytes()));
    format!(r"\\.\pipe\brink-{hash}").to_fs_name::<GenericFilePath>()
}
