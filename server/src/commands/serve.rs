//! `brink-server serve`.

use std::io::{IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use brink_server::{Config, LogFormat, RelayState, Server};
use tokio::sync::watch;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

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
    /// The address and port for both WebSocket and QUIC; port 0 picks a free one [default: [::]:7413, which is IPv6 and IPv4]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,
    /// The host name or address that the link gives, with a port if it differs
    #[arg(long, value_name = "HOST")]
    public_address: Option<String>,
    /// The browser's client, as scripts/build-web makes it [default: `web` beside this program]
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// Also take guests through a relay, with no open port: `public`, or the address of your own
    #[arg(long, value_name = "public|URL")]
    relay: Option<String>,
    /// Print the settings as read, without the password, and exit
    #[arg(long)]
    check: bool,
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
    config.web = args.web.or(config.web);
    config.relay = args.relay.or(config.relay);
    if args.check {
        config.check()?;
        return Ok(write!(std::io::stdout(), "{}", toml::to_string(&config)?)?);
    }
    start_logs(config.log_format);
    // Renewal hooks send this by habit. The files are read again without it.
    #[cfg(unix)]
    if config.certificate.is_some() {
        drop(tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?);
    }
    let mut told_to_stop = std::pin::pin!(told_to_stop()?);
    let data = config.data.display().to_string();
    let site = config.join_site().map(str::to_owned);
    let server = tokio::select! {
        server = Server::start(config) => server?,
        () = &mut told_to_stop => return Ok(()),
    };
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        address = %server.address(),
        metrics = server.metrics_address().map(tracing::field::display),
        data,
        "listening"
    );
    let web_url = server.web_url().map(|url| url + "\n").unwrap_or_else(|| {
        tracing::info!("no browser can play here; to let them, give --web the client's folder");
        String::new()
    });
    // In one write, since a script may stop reading after the first line.
    std::io::stdout().write_all(format!("{}\n{web_url}", server.link()).as_bytes())?;
    tokio::spawn(print_relay_links(server.relay(), site));
    told_to_stop.await;
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}

async fn print_relay_links(
    relay: Option<watch::Receiver<RelayState>>,
    site: Option<String>,
) -> Option<()> {
    let link = relay?.wait_for(|state| state.link.is_some()).await.ok()?.link.clone()?;
    let on_page = site.and_then(|site| link.on_page(&site)).map(|url| url + "\n");
    if on_page.is_none() {
        tracing::info!("guests by the relay need the desktop client; for browsers, set join_page");
    }
    let lines = format!("{link}\n{}", on_page.unwrap_or_default());
    std::io::stdout().write_all(lines.as_bytes()).ok()
}

/// The level is fixed: below it, libraries log the bytes of messages.
pub fn start_logs(format: LogFormat) {
    // iroh and its parts warn of each packet that a guest or a network gets wrong.
    let chatty = ["iroh", "n0_", "netwatch", "netlink", "noq"].map(|name| (name, LevelFilter::OFF));
    let wanted = Targets::new().with_default(LevelFilter::INFO).with_targets(chatty);
    let logs = tracing_subscriber::fmt().with_writer(std::io::stderr).log_internal_errors(false);
    match format {
        LogFormat::Json => logs.json().flatten_event(true).finish().with(wanted).init(),
        _ => logs.with_ansi(std::io::stderr().is_terminal()).finish().with(wanted).init(),
    }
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
