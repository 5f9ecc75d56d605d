//! JSON-RPC over HTTP, with CORS and limits on what a client may send.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    body::{Body, Bytes, HttpBody},
    extract::{Request, State},
    http::{Method, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::post,
    serve::Listener,
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, task, time::timeout};

use super::{
    api::Api,
    error::{Error, Refusal},
    relay,
};

const MAX_BODY_BYTES: usize = 5 << 20;
const BODY_TIME: Duration = Duration::from_secs(10);
const ANSWER_TIME: Duration = Duration::from_secs(60);

/// As `axum::serve`, but it closes a connection that sends no whole header for `header_time`, and
/// still answers a client that has closed its own half. axum has no setting for either.
pub async fn serve(mut listener: TcpListener, routes: Router, header_time: Duration) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(header_time).half_close(true);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // Either fails only if the client has gone or speaks no HTTP, which leaves nobody to tell.
        stream.set_nodelay(true).ok();
        let service = TowerToHyperService::new(routes.clone());
        task::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}

pub(super) fn routes(api: Arc<Api>) -> Router {
    let only_post = async || {
        Refusal(StatusCode::METHOD_NOT_ALLOWED, Error::bad_request("send JSON-RPC with POST"))
    };
    Router::new()
        .nest(&relay::url(""), relay::routes())
        .fallback(post(answer).fallback(only_post))
        .layer(middleware::from_fn(json_for_any_origin))
        .with_state(api)
}

async fn json_for_any_origin(request: Request, next: Next) -> impl IntoResponse {
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, OPTIONS"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "*"),
        (header::ACCESS_CONTROL_MAX_AGE, "600"),
    ];
    match *request.method() {
        Method::OPTIONS => (headers, StatusCode::NO_CONTENT.into_response()),
        _ => (headers, next.run(request).await),
    }
}

async fn answer(State(api): State<Arc<Api>>, body: Body) -> Result<Response, Refusal> {
    let body = read(body).await?;
    let late = Error::over_limit("no answer in 60 seconds");
    let answer = timeout(ANSWER_TIME, task::spawn_blocking(move || api.respond(&body)))
        .await
        .map_err(|_| Refusal(StatusCode::SERVICE_UNAVAILABLE, late))?
        .map_err(|panic| Refusal(StatusCode::INTERNAL_SERVER_ERROR, Error::internal(panic)))?;
    Ok(answer.ok_or(StatusCode::NO_CONTENT).into_response())
}

async fn read(mut body: Body) -> Result<Bytes, Refusal> {
    if body.size_hint().lower() <= MAX_BODY_BYTES as u64 {
        match timeout(BODY_TIME, Limited::new(&mut body, MAX_BODY_BYTES).collect()).await {
            Ok(Ok(whole)) => return Ok(whole.to_bytes()),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {}
            Ok(Err(why)) => return Err(Refusal(StatusCode::BAD_REQUEST, Error::bad_request(why))),
            Err(_) => {
                let error = Error::over_limit("the request did not end within 10 seconds");
                return Err(Refusal(StatusCode::REQUEST_TIMEOUT, error));
            }
        }
    }
    // Closing on a client that is still sending would reset the connection before it read why.
    task::spawn(timeout(BODY_TIME, async move { while let Some(Ok(_)) = body.frame().await {} }));
    Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, Error::over_limit("a request may be 5 MiB long")))
}
