//! `brink-server serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use brink_server::{Config, Server};

/// Where a server keeps its files.
#[derive(clap::Args)]
pub struct Home {
    /// The folder for the database and the server's key [default: brink-data]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// A TOML file of settings; flags override it
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
}

impl Home {
    pub fn config(self) -> anyhow::Result<Config> {
        let mut config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        config.data = self.data.unwrap_or(config.data);
        Ok(config)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    home: Home,
    /// The address and port for both WebSocket and QUIC; port 0 picks a free one [default: 0.0.0.0:7413]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,
    /// The host name or address that the link gives, with a port if it differs
    #[arg(long, value_name = "HOST")]
    public_address: Option<String>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.replace("localhost:", "127.0.0.1:")
        .parse()
        .map_err(|_| "give an address and a port, such as 0.0.0.0:7413 or [::]:7413")
}

#[tokio::main]
pub async fn run(args: Args) -> anyhow::Result<()> {
    let mut config = args.home.config()?;
    config.listen = args.listen.unwrap_or(config.listen);
    config.public_address = args.public_address.or(config.public_address);
    let told_to_stop = told_to_stop()?;
    let server = Server::start(config).await?;
    println!("{}", server.link());
    told_to_stop.await;
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}

#[cfg(unix)]
fn told_to_stop() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn told_to_stop() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
