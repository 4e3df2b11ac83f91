//! Posts deadlines to Discord, Slack or ntfy, and only to hosts that the operator lists.

use std::net::IpAddr;
use std::time::Duration;

use brink_protocol::Refused;
use brink_table::Reminder;
use serde_json::json;
use ureq::http::Uri;
use ureq::tls::RootCerts;

/// The address, if a table may post to it. It holds a secret token, so no message repeats it.
pub(crate) fn permitted(url: &str, hosts: &[String]) -> Result<Uri, Refused> {
    let malformed = || Refused::invalid("The webhook must be an address that starts with https://");
    let uri: Uri = url.trim().parse().ok().filter(|_| url.len() <= 500).ok_or_else(malformed)?;
    let authority = uri.authority().ok_or_else(malformed)?;
    if !hosts.iter().any(|host| host.eq_ignore_ascii_case(authority.as_str())) {
        return Err(Refused::forbidden(match hosts {
            [] => "This server's operator has not allowed any webhooks".to_owned(),
            _ => format!("This server calls webhooks only at {}", hosts.join(", ")),
        }));
    }
    let on_this_machine = authority
        .host()
        .trim_matches(['[', ']'])
        .parse::<IpAddr>()
        .is_ok_and(|ip| ip.is_loopback());
    match uri.scheme_str() {
        Some("https") => Ok(uri),
        Some("http") if on_this_machine => Ok(uri),
        _ => Err(malformed()),
    }
}

/// The content type and body for the service that a path belongs to. A table's name must not be
/// able to mention anyone or make a link there.
fn body(path: &str, text: &str) -> (&'static str, String) {
    if path.starts_with("/api/") && path.contains("/webhooks/") {
        let escaped = |c: char| "\\*_~`|>#[]<".contains(c).then_some('\\').into_iter().chain([c]);
        let content: String = text.chars().flat_map(escaped).collect();
        (
            "application/json",
            json!({"content": content, "allowed_mentions": {"parse": []}}).to_string(),
        )
    } else if path.starts_with("/services/") {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        ("application/json", json!({"text": text, "mrkdwn": false}).to_string())
    } else {
        ("text/plain; charset=utf-8", text.to_owned())
    }
}

/// Posts once, in the background. A failure is logged and holds up nothing.
pub(crate) fn post(reminder: Reminder, hosts: &[String]) {
    // The operator's list may have changed since the table opened.
    let Ok(uri) = permitted(&reminder.url, hosts) else { return };
    tokio::task::spawn_blocking(move || {
        let agent = crate::calling::agent(RootCerts::WebPki, Duration::from_secs(10));
        let (content_type, body) = body(uri.path(), &reminder.text);
        let status = agent
            .post(&uri)
            .content_type(content_type)
            .send(body)
            .ok()
            .map(|response| response.status());
        if !status.is_some_and(|status| status.is_success()) {
            tracing::warn!(host = uri.host(), ?status, "a webhook was not delivered");
        }
    });
}
