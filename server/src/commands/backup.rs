//! `brink-server backup` and `brink-server restore`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use brink_server::backup;

use super::serve::Home;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    home: Home,
    /// The backup, or - for standard output or input
    file: PathBuf,
}

/// A backup is a database, which cannot be read or written as a stream, so `-` goes by a file.
fn scratch() -> anyhow::Result<(tempfile::TempDir, PathBuf)> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let file = folder.path().join("backup");
    Ok((folder, file))
}

pub fn save(args: Args) -> anyhow::Result<()> {
    let data = args.home.config()?.data;
    if args.file.as_os_str() == "-" {
        ensure!(!io::stdout().is_terminal(), "a backup is not text; add > FILE, and -T in Docker");
        let (_folder, file) = scratch()?;
        backup::save(&data, &file)?;
        // Unlike other output, a backup that its reader cut short is a failure.
        io::copy(&mut File::open(file)?, &mut io::stdout().lock())
            .and_then(|_| io::Write::flush(&mut io::stdout()))
            .map_err(|cause| anyhow::anyhow!("cannot write the backup: {cause}"))?;
    } else {
        backup::save(&data, &args.file)?;
    }
    eprintln!("Backed up {} to {}", data.display(), args.file.display());
    Ok(())
}

pub fn restore(args: Args) -> anyhow::Result<()> {
    let data = args.home.config()?.data;
    if args.file.as_os_str() == "-" {
        let (_folder, file) = scratch()?;
        io::copy(&mut io::stdin(), &mut File::create(&file)?).context("cannot read the backup")?;
        backup::restore(&file, &data)?;
    } else {
        backup::restore(&args.file, &data)?;
    }
    eprintln!("Restored {} into {}", args.file.display(), data.display());
    Ok(())
}
