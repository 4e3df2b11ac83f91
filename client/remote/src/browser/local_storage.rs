//! A profile's files as items of `localStorage`, which the tabs of one site share.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use brink_protocol::Fingerprint;
use wasm_bindgen::JsValue;

use crate::ProfileError;
use crate::storage::{Home, Storage};

const PREFIX: &str = "brink/";

struct LocalStorage(Home);

/// A page has no folders, so none is used and none is given for exports.
pub(crate) fn open_storage(
    _folder: Option<PathBuf>,
) -> Result<(Arc<dyn Storage>, PathBuf), ProfileError> {
    let host = web_sys::window().and_then(|window| window.location().hostname().ok());
    let host = host.unwrap_or_default().trim_matches(['[', ']']).to_owned();
    Ok((Arc::new(LocalStorage(Home::Page { host, key: own_key() })), PathBuf::new()))
}

/// What the server wrote into the page.
fn own_key() -> Option<Fingerprint> {
    let meta = web_sys::window()?.document()?.query_selector("meta[name=brink-key]").ok()??;
    hex::FromHex::from_hex(meta.get_attribute("content")?).ok().map(Fingerprint)
}

fn items() -> io::Result<web_sys::Storage> {
    let items = web_sys::window().and_then(|window| window.local_storage().ok()?);
    items.ok_or_else(|| ErrorKind::PermissionDenied.into())
}

fn fault(thrown: JsValue) -> io::Error {
    let name = js_sys::Reflect::get(&thrown, &"name".into()).ok().and_then(|it| it.as_string());
    match name.as_deref() {
        Some("QuotaExceededError") => ErrorKind::StorageFull.into(),
        _ => ErrorKind::PermissionDenied.into(),
    }
}

fn key(name: &str) -> String {
    format!("{PREFIX}{name}")
}

impl Storage for LocalStorage {
    fn home(&self) -> Home {
        self.0.clone()
    }

    fn path(&self, name: &str) -> PathBuf {
        key(name).into()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(items) = items() else { return Vec::new() };
        let folder = key(folder) + "/";
        let keys = (0..items.length().unwrap_or(0)).filter_map(|index| items.key(index).ok()?);
        keys.filter_map(|key| Some(key.strip_prefix(&folder)?.to_owned())).collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(items()?.get_item(&key(name)).map_err(fault)?.map(String::into_bytes))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        items()?.set_item(&key(name), text).map_err(fault)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        items()?.remove_item(&key(name)).map_err(fault)
    }
}
