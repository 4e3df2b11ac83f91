//! Where a profile's files are kept: a folder, or a browser's storage under the same names.

use std::any::Any;
use std::io;
use std::panic::RefUnwindSafe;
use std::path::PathBuf;

use brink_protocol::Fingerprint;

#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(dead_code, reason = "each platform makes only its own")]
pub(crate) enum Home {
    Disk,
    /// A page served by `host`, which says that its own key is `key`. A browser checks names and
    /// never keys, and its player has no other folder to turn to.
    Page {
        host: String,
        key: Option<Fingerprint>,
    },
}

/// Held until it is dropped.
pub(crate) type Lock = Box<dyn Any>;

/// Names are relative, with `/` between folders.
pub(crate) trait Storage: Send + Sync + RefUnwindSafe {
    fn home(&self) -> Home;

    /// Where a person would look for it.
    fn path(&self, name: &str) -> PathBuf;

    /// Keeps other clients out, where that can be done.
    fn lock(&self, _name: &str) -> io::Result<Lock> {
        Ok(Box::new(()))
    }

    /// The names in a folder, without the folder's own.
    fn list(&self, folder: &str) -> Vec<String>;

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    fn write(&self, name: &str, text: &str) -> io::Result<()>;

    /// A write that outlasts a power cut, and is slower for it.
    fn write_durably(&self, name: &str, text: &str) -> io::Result<()> {
        self.write(name, text)
    }

    fn remove(&self, name: &str) -> io::Result<()>;

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &String::from_utf8_lossy(&self.read(from)?.unwrap_or_default()))?;
        self.remove(from)
    }

    /// Moves a damaged file to the first of the names from 1 up that is free, and says which.
    fn set_aside(&self, name: &str, numbered: &dyn Fn(u32) -> String) -> io::Result<PathBuf> {
        let mut number = 1;
        while self.read(&numbered(number))?.is_some() {
            number += 1;
        }
        self.rename(name, &numbered(number))?;
        Ok(self.path(&numbered(number)))
    }
}

#[cfg(test)]
pub(crate) mod memory {
    use std::collections::BTreeMap;
    use std::io::ErrorKind;
    use std::sync::{Arc, Mutex};

    use super::*;

    /// Storage that a test can share between tabs, fill up and block.
    pub(crate) struct Memory {
        home: Home,
        pub(crate) files: Mutex<BTreeMap<String, String>>,
        fault: Mutex<Option<ErrorKind>>,
    }

    impl Memory {
        pub(crate) fn at(home: Home) -> Arc<Self> {
            Arc::new(Self { home, files: Mutex::default(), fault: Mutex::default() })
        }

        pub(crate) fn page(key: Option<Fingerprint>) -> Arc<Self> {
            Self::at(Home::Page { host: "a.example".into(), key })
        }

        /// A full store can still be read. Any other fault stops everything.
        pub(crate) fn spoil(&self, fault: Option<ErrorKind>) {
            *self.fault.lock().unwrap() = fault;
        }

        fn check(&self, writing: bool) -> io::Result<()> {
            let fault = *self.fault.lock().unwrap();
            let fault = fault.filter(|&fault| writing || fault != ErrorKind::StorageFull);
            fault.map_or(Ok(()), |fault| Err(fault.into()))
        }
    }

    impl Storage for Memory {
        fn home(&self) -> Home {
            self.home.clone()
        }

        fn path(&self, name: &str) -> PathBuf {
            name.into()
        }

        fn list(&self, folder: &str) -> Vec<String> {
            let (files, folder) = (self.files.lock().unwrap(), format!("{folder}/"));
            files.keys().filter_map(|name| Some(name.strip_prefix(&folder)?.to_owned())).collect()
        }

        fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
            self.check(false)?;
            Ok(self.files.lock().unwrap().get(name).map(|text| text.clone().into_bytes()))
        }

        fn write(&self, name: &str, text: &str) -> io::Result<()> {
            self.check(true)?;
            self.files.lock().unwrap().insert(name.to_owned(), text.to_owned());
            Ok(())
        }

        fn remove(&self, name: &str) -> io::Result<()> {
            self.check(false)?;
            self.files.lock().unwrap().remove(name);
            Ok(())
        }
    }
}
