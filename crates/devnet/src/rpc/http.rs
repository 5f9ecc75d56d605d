//! JSON-RPC over HTTP, with CORS and limits on what a client may send.

use std::{convert::Infallible, sync::Arc, time::Duration};

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Body, Bytes, Incoming},
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::Value;
use tokio::{net::TcpStream, task, time::timeout};

use super::{api::Api, error::Error, relay};

const MAX_BODY_BYTES: usize = 5 << 20;
const BODY_TIME: Duration = Duration::from_secs(10);
/// Also how long an idle connection stays open.
const HEADER_TIME: Duration = Duration::from_secs(120);
const ANSWER_TIME: Duration = Duration::from_secs(60);

type Reply = Response<Full<Bytes>>;

pub(super) async fn serve_connection(api: Arc<Api>, stream: TcpStream) {
    let service = service_fn(|request| serve_request(Arc::clone(&api), request));
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).half_close(true);
    // Either fails only if the client has gone or speaks no HTTP, which leaves nobody to tell.
    stream.set_nodelay(true).ok();
    builder.serve_connection(TokioIo::new(stream), service).await.ok();
}

async fn serve_request(api: Arc<Api>, request: Request<Incoming>) -> Result<Reply, Infallible> {
    let answer = match *request.method() {
        Method::OPTIONS => Ok(None),
        Method::POST => post(api, request.into_body()).await,
        Method::GET if relay::serves(request.uri().path()) => {
            relay::answer(request.uri().path(), api.state().node.chain.clock()).map(Some)
        }
        _ => Err((StatusCode::METHOD_NOT_ALLOWED, Error::bad_request("send JSON-RPC with POST"))),
    };
    let (status, body) = match answer {
        Ok(Some(body)) => (StatusCode::OK, body),
        Ok(None) => (StatusCode::NO_CONTENT, String::new()),
        Err((status, error)) => (status, error.reply(&Value::Null).to_string()),
    };
    let mut reply = Response::new(Full::from(body));
    *reply.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, OPTIONS"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "*"),
        (header::ACCESS_CONTROL_MAX_AGE, "600"),
    ];
    reply.headers_mut().extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    Ok(reply)
}

async fn post(api: Arc<Api>, body: Incoming) -> Result<Option<String>, (StatusCode, Error)> {
    let body = read(body).await?;
    match timeout(ANSWER_TIME, task::spawn_blocking(move || api.respond(&body))).await {
        Ok(Ok(answer)) => Ok(answer),
        Ok(Err(panic)) => Err((StatusCode::INTERNAL_SERVER_ERROR, Error::internal(panic))),
        Err(_) => {
            Err((StatusCode::SERVICE_UNAVAILABLE, Error::over_limit("no answer in 60 seconds")))
        }
    }
}

async fn read(mut body: Incoming) -> Result<Bytes, (StatusCode, Error)> {
    if body.size_hint().lower() <= MAX_BODY_BYTES as u64 {
        match timeout(BODY_TIME, Limited::new(&mut body, MAX_BODY_BYTES).collect()).await {
            Ok(Ok(whole)) => return Ok(whole.to_bytes()),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {}
            Ok(Err(error)) => return Err((StatusCode::BAD_REQUEST, Error::bad_request(error))),
            Err(_) => {
                let error = Error::over_limit("the request did not end within 10 seconds");
                return Err((StatusCode::REQUEST_TIMEOUT, error));
            }
        }
    }
    // Closing on a client that is still sending would reset the connection before it read why.
    task::spawn(timeout(BODY_TIME, async move { while let Some(Ok(_)) = body.frame().await {} }));
    Err((StatusCode::PAYLOAD_TOO_LARGE, Error::over_limit("a request may be 5 MiB long")))
}
