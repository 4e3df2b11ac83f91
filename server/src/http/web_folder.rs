//! The folder that holds the browser's client, outside which nothing is read.

use std::path::{Path, PathBuf};

use crate::ConfigError;

pub(super) const PAGE: &str = "index.html";

#[derive(Clone)]
pub(crate) struct WebFolder(PathBuf);

impl WebFolder {
    /// The folder that the operator named, or else one installed with the program.
    pub fn find(named: Option<&Path>) -> Result<Option<Self>, ConfigError> {
        let Some(folder) = named else { return Ok(Self::installed()) };
        let cannot = |cause| {
            ConfigError::Setting(format!(
                "cannot read {PAGE} in the web folder {}: {cause}; name the `web` folder of a \
                 release, or the target/web that scripts/build-web makes",
                folder.display()
            ))
        };
        std::fs::read(folder.join(PAGE)).map_err(cannot)?;
        Ok(Some(Self(folder.into())))
    }

    fn installed() -> Option<Self> {
        let program = std::env::current_exe().and_then(std::fs::canonicalize).ok()?;
        // An archive or Windows, an installed server, a Linux package, and a Mac's application.
        let places = ["web", "../share/brink/web", "../lib/brink/web", "../Resources/web"];
        let places = places.map(|place| program.with_file_name(place));
        places.into_iter().find(|folder| folder.join(PAGE).is_file()).map(Self)
    }

    /// The file at that path, if it and its compressed twins are all plain files in the folder.
    pub(super) async fn file(&self, path: &str) -> Option<PathBuf> {
        // The build writes only plain names, so nothing is decoded and nothing hidden is served.
        let plain = |name: &str| {
            !name.is_empty()
                && !name.starts_with('.')
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        };
        if !path.split('/').all(plain) {
            return None;
        }
        let (folder, file) = (self.0.clone(), self.0.join(path));
        let look = move || {
            // Each time, since the folder may itself be a link that an upgrade moves.
            let folder = folder.canonicalize().ok()?;
            let inside = |real: PathBuf| real.starts_with(&folder) && real.is_file();
            let twins = ["br", "gz"].map(|twin| file.with_added_extension(twin).canonicalize());
            let safe = inside(file.canonicalize().ok()?) && twins.into_iter().flatten().all(inside);
            safe.then_some(file)
        };
        tokio::task::spawn_blocking(look).await.ok()?
    }

    pub(super) async fn text(&self, path: &str) -> Option<String> {
        tokio::fs::read_to_string(self.file(path).await?).await.ok()
    }
}
