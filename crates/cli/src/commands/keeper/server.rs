//! `/health` and `/metrics`, on loopback.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode, http};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};

use super::status::Status;

/// Serves until the process ends, and returns its URL.
pub async fn start(port: u16, status: Arc<Status>) -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    let url = format!("http://{}", listener.local_addr()?);
    tokio::spawn(async move {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => drop(tokio::spawn(serve(stream, Arc::clone(&status)))),
                // Out of file descriptors, most likely, until a connection closes.
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    });
    Ok(url)
}

async fn serve(stream: TcpStream, status: Arc<Status>) -> hyper::Result<()> {
    let service = service_fn(|request| std::future::ready(answer(request.uri().path(), &status)));
    http1::Builder::new()
        .timer(TokioTimer::new())
        .serve_connection(TokioIo::new(stream), service)
        .await
}

fn answer(path: &str, status: &Status) -> http::Result<Response<Full<Bytes>>> {
    let (code, kind, body) = match (path, status.health()) {
        ("/health", (true, body)) => (StatusCode::OK, "application/json", body.to_string()),
        ("/health", (_, body)) => {
            (StatusCode::SERVICE_UNAVAILABLE, "application/json", body.to_string())
        }
        ("/metrics", _) => (StatusCode::OK, "text/plain; version=0.0.4", status.metrics()),
        _ => (StatusCode::NOT_FOUND, "text/plain", "Try /health or /metrics.\n".to_owned()),
    };
    Response::builder().status(code).header(CONTENT_TYPE, kind).body(body.into())
}
