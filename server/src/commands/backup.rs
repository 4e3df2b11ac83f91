//! `brink-server backup` and `brink-server restore`.

use std::path::PathBuf;

use brink_server::backup;

use super::serve::Home;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    home: Home,
    /// The backup
    file: PathBuf,
}

pub fn save(args: Args) -> anyhow::Result<()> {
    let data = args.home.config()?.data;
    backup::save(&data, &args.file)?;
    eprintln!("Backed up {} to {}", data.display(), args.file.display());
    Ok(())
}

pub fn restore(args: Args) -> anyhow::Result<()> {
    let data = args.home.config()?.data;
    backup::restore(&args.file, &data)?;
    eprintln!("Restored {} into {}", args.file.display(), data.display());
    Ok(())
}
