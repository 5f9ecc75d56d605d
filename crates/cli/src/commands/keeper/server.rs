//! `/health` and `/metrics`, on loopback.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::any;
use dungeon_miners_devnet::rpc::serve;
use prometheus_client::encoding::prometheus_text;
use tokio::net::TcpListener;

use super::status::Status;

/// How long an idle connection may hold a file descriptor.
const HEADER_TIME: Duration = Duration::from_secs(30);

/// Serves until the process ends, and returns its URL.
pub async fn start(port: u16, status: Arc<Status>) -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    let url = format!("http://{}", listener.local_addr()?);
    let routes = Router::new()
        .route("/health", any(health))
        .route("/metrics", any(metrics))
        .fallback((StatusCode::NOT_FOUND, "Try /health or /metrics.\n"));
    tokio::spawn(serve(listener, routes.with_state(status), HEADER_TIME));
    Ok(url)
}

async fn health(State(status): State<Arc<Status>>) -> impl IntoResponse {
    let (is_healthy, body) = status.health();
    let code = if is_healthy { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (code, [(CONTENT_TYPE, "application/json")], body.to_string())
}

async fn metrics(State(status): State<Arc<Status>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, prometheus_text::CONTENT_TYPE)], status.metrics_text())
}
