//! The browser's client. Its page is checked on every load, and names all else by its content, so
//! no cache can pair an old client with new files.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use brink_protocol::JOIN_PAGE;
use sha2::{Digest, Sha256};
use tower_http::services::ServeFile;

use super::web_folder::PAGE;
use super::{Frontage, health, missing, public, sentence};
use crate::hub::Hub;
use crate::showcase::as_text;

pub(super) const HTML: &str = "text/html; charset=utf-8";
const TITLE: &str = "<title>Brinkmanship</title>";
const HOW_TO_JOIN: &str = include_str!("how_to_join.html");

#[derive(Clone)]
struct Site {
    hub: Arc<Hub>,
    frontage: Frontage,
}

pub(super) fn routes(hub: Arc<Hub>, frontage: Frontage) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/t/", get(page))
        .route("/t/{*table}", get(page))
        .route(&format!("/{JOIN_PAGE}"), get(join_page))
        .route("/manifest.webmanifest", get(manifest))
        .route("/assets/{*file}", get(asset))
        .fallback(missing)
        .with_state(Site { hub: hub.clone(), frontage })
        .merge(public::routes(hub.clone()))
        .merge(Router::new().route("/health", get(health)).with_state(hub))
}

/// One page serves for every table that the lobby does not show, whether or not there is one.
async fn page(State(Site { hub, frontage }): State<Site>, request: Request) -> Response {
    let (request, _) = request.into_parts();
    let page = match &frontage.web {
        Some(web) => web.text(PAGE).await,
        None => Some(HOW_TO_JOIN.to_owned()),
    };
    let Some(page) = page else {
        let text = "This server cannot read its own page just now; try again in a minute";
        return sentence(StatusCode::SERVICE_UNAVAILABLE, text);
    };
    let id = request.uri.path().strip_prefix("/t/").unwrap_or_default();
    let row = public::listed(&hub, id.trim_end_matches('/')).await;
    let name = row.as_ref().map(|row| format!("{} · ", as_text(&row.name))).unwrap_or_default();
    let tags = row.map(|row| public::unfurling(&row, &request.headers)).unwrap_or_default();
    // A script cannot see a certificate, and recovery codes go by the key.
    let alone = if frontage.self_made { " data-self-made" } else { "" };
    let key =
        frontage.own_key.map(|key| format!("<meta name=\"brink-key\" content=\"{key}\"{alone}>"));
    let head = format!("<title>{name}Brinkmanship</title>{tags}{}", key.unwrap_or_default());
    revalidated(&request.headers, HTML, page.replacen(TITLE, &head, 1))
}

/// The one page that may call other sites, since its link can name any relay. It carries its own
/// policy, for static hosts, which leaves only what a page cannot say of itself.
async fn join_page(State(site): State<Site>, headers: HeaderMap) -> Response {
    let Some(web) = site.frontage.web else { return missing().await };
    let Some(page) = web.text(JOIN_PAGE).await else { return missing().await };
    let policy = [(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")];
    (policy, revalidated(&headers, HTML, page)).into_response()
}

async fn manifest(State(site): State<Site>, headers: HeaderMap) -> Response {
    let Some(web) = site.frontage.web else { return missing().await };
    match web.text("manifest.webmanifest").await {
        Some(text) => revalidated(&headers, "application/manifest+json", text),
        None => missing().await,
    }
}

/// Tagged by content and not by date, so that going back to an older release is noticed too.
pub(super) fn revalidated(
    asked: &HeaderMap,
    content_type: &'static str,
    body: impl AsRef<[u8]> + IntoResponse,
) -> Response {
    tagged(asked, content_type, &tag_of(body.as_ref()), body)
}

pub(crate) fn tag_of(body: &[u8]) -> String {
    format!("\"{}\"", hex::encode(&Sha256::digest(body)[..16]))
}

/// As [`revalidated`], for a body whose tag is kept with it.
pub(super) fn tagged(
    asked: &HeaderMap,
    content_type: &'static str,
    tag: &str,
    body: impl IntoResponse,
) -> Response {
    let held = asked.get_all(header::IF_NONE_MATCH).into_iter().flat_map(HeaderValue::to_str);
    let unchanged = held
        .flat_map(|tags| tags.split(','))
        .any(|held| held.trim().trim_start_matches("W/") == tag);
    let headers = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache")];
    if unchanged {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, [(header::CONTENT_TYPE, content_type)], body).into_response()
    }
}

async fn asset(State(site): State<Site>, request: Request) -> Response {
    let path = request.uri().path()[1..].to_owned();
    let Some(web) = site.frontage.web else { return missing().await };
    let Some(file) = web.file(&path).await else { return missing().await };
    let mut file = ServeFile::new(file).precompressed_br().precompressed_gzip();
    let Ok(response) = file.try_call(request).await else {
        return sentence(StatusCode::SERVICE_UNAVAILABLE, "This server cannot read that file");
    };
    let mut response = response.map(Body::new);
    let found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let keep = if found { "public, max-age=31536000, immutable" } else { "no-store" };
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(keep));
    headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    response
}
