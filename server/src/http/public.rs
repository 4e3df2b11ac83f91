//! Pages for readers with no client: a listed table's steps, and a player's calendar.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use brink_protocol::{LobbyRow, TableId};

use super::pages::{HTML, revalidated, tagged};
use super::{missing, sentence};
use crate::hub::Hub;
use crate::{club, showcase};

const PICTURE: &str = "map.png";

pub(super) fn routes(hub: Arc<Hub>) -> Router {
    let style = async |headers: HeaderMap| {
        revalidated(&headers, "text/css; charset=utf-8", showcase::STYLE)
    };
    Router::new()
        .route("/g/page.css", get(style))
        .route("/g/{*path}", get(step))
        .route("/calendar/{file}", get(calendar))
        .with_state(hub)
}

/// The table, if the lobby shows it to everyone.
pub(super) async fn listed(hub: &Hub, id: &str) -> Option<LobbyRow> {
    // Behind a password, even the lobby is private.
    let id: TableId = id.parse().ok().filter(|_| hub.config.password.is_none())?;
    hub.store.listed_row(id).await.ok()?
}

fn origin(headers: &HeaderMap) -> String {
    let host = headers.get(header::HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok());
    host.map(|host| format!("https://{host}")).unwrap_or_default()
}

/// For the head of the client's page. It costs no drawing until the picture is asked for.
pub(super) fn unfurling(row: &LobbyRow, headers: &HeaderMap) -> String {
    let game = brink_rules::by_id(&row.game).map_or("", |rules| rules.info().name);
    let (description, picture) = match row.phase.is_empty() || row.has_password {
        true => (game.to_owned(), None),
        false => {
            // A chat keeps a picture by its address.
            let phase: String = row.phase.chars().filter(char::is_ascii_alphanumeric).collect();
            (
                format!("{game} · {}", row.phase),
                Some(format!("{}/g/{}/{PICTURE}?{phase}", origin(headers), row.id)),
            )
        }
    };
    showcase::unfurling(&row.name, &description, picture.as_deref())
}

/// A step that is still held back gets the same answer as one that has not been played.
async fn step(
    State(hub): State<Arc<Hub>>,
    Path(path): Path<String>,
    headers: HeaderMap,
) -> Response {
    let mut parts: Vec<&str> = path.trim_end_matches('/').split('/').collect();
    let is_picture = parts.pop_if(|last| *last == PICTURE).is_some();
    let (id, step) = match parts[..] {
        [id] => (id, None),
        [id, step] if step.parse::<u32>().is_ok() => (id, step.parse().ok()),
        _ => return missing().await,
    };
    let Some(row) = listed(&hub, id).await.filter(|row| !row.has_password) else {
        return missing().await;
    };
    if row.phase.is_empty() {
        return sentence(StatusCode::NOT_FOUND, "There is nothing to see at this table yet");
    }
    match showcase::view(&hub, row.id, step).await {
        Ok(Some(it)) if is_picture => {
            let mut picture = tagged(&headers, "image/png", &it.plate.tag, it.plate.png.clone());
            // Forums show it in their own pages.
            picture.headers_mut().insert(
                "cross-origin-resource-policy",
                header::HeaderValue::from_static("cross-origin"),
            );
            picture
        }
        Ok(Some(it)) => revalidated(&headers, HTML, it.page(&row.name, &origin(&headers))),
        Ok(None) => missing().await,
        Err(refused) => sentence(StatusCode::SERVICE_UNAVAILABLE, &refused.reason),
    }
}

async fn calendar(State(hub): State<Arc<Hub>>, Path(file): Path<String>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/calendar; charset=utf-8"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    match club::calendar(&hub, file.trim_end_matches(".ics")).await {
        Ok(Some(text)) => (headers, text).into_response(),
        Ok(None) => missing().await,
        Err(refused) => sentence(StatusCode::SERVICE_UNAVAILABLE, &refused.reason),
    }
}
