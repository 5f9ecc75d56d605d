//! JSON-RPC over HTTP and WebSocket, written by hand because it must break the rules of both.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, LazyLock};
use std::thread;

use serde_json::{Value, json};
use tungstenite::Message;

const HEADERS: &str = "connection: close\r\ncontent-type: application/json\r\n\
    access-control-allow-origin: *\r\naccess-control-allow-headers: *\r\n\
    access-control-expose-headers: *\r\naccess-control-max-age: 600";

/// Each connection's buffers are zeroed a byte at a time in a debug build, so they are kept small.
static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
    let config = ureq::Agent::config_builder().input_buffer_size(8_192).output_buffer_size(8_192);
    config
        .proxy(None)
        .max_idle_connections(100)
        .max_idle_connections_per_host(20)
        .build()
        .new_agent()
});

/// What to do with a request.
pub enum Reply {
    /// Pass it to the devnet, and its answer back. With no devnet, hang up.
    Forward,
    /// Hang up without an answer.
    HangUp,
    /// Say nothing until the other side hangs up.
    Hang,
    /// Answer with this.
    Json(Value),
    /// Answer with this status and text.
    Http(u16, &'static str),
    /// Answer with HTTP 429, and perhaps the seconds to wait.
    RateLimit(Option<u64>),
}

impl Reply {
    /// A JSON-RPC error for `request`.
    pub fn error(request: &Value, error: Value) -> Self {
        Self::Json(json!({ "jsonrpc": "2.0", "id": request["id"], "error": error }))
    }

    /// A JSON-RPC result for `request`.
    pub fn result(request: &Value, result: Value) -> Self {
        Self::Json(json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }))
    }

    /// The status, any more headers, and the body.
    fn into_http(self) -> Option<(u16, String, String)> {
        match self {
            Self::Json(answer) => Some((200, String::new(), answer.to_string())),
            Self::Http(status, body) => Some((status, String::new(), body.to_owned())),
            Self::RateLimit(wait) => {
                let header = wait.map(|seconds| format!("\r\nretry-after: {seconds}"));
                Some((429, header.unwrap_or_default(), "Too Many Requests".to_owned()))
            }
            Self::Forward | Self::HangUp | Self::Hang => None,
        }
    }
}

/// Posts JSON, and returns the JSON that answers it.
pub fn post(url: &str, body: &Value) -> Value {
    try_post(url, body).unwrap_or_else(|| panic!("no JSON from {url}"))
}

pub(crate) fn try_post(url: &str, body: &Value) -> Option<Value> {
    json_in(AGENT.post(url).content_type("application/json").send(body.to_string()).ok()?)
}

/// `None` unless the status is a success.
pub(crate) fn try_get(url: &str) -> Option<Value> {
    json_in(AGENT.get(url).call().ok()?)
}

fn json_in(response: ureq::http::Response<ureq::Body>) -> Option<Value> {
    let mut body = Vec::new();
    response.into_body().into_reader().read_to_end(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// Answers by `rule` on a free loopback port until the process ends, and returns the URL.
pub fn serve(rule: impl Fn(&Value) -> Reply + Send + Sync + 'static) -> String {
    serve_with_pages(rule, |_| Reply::HangUp)
}

/// As [`serve`], and `page` answers a plain `GET` by its path.
pub(crate) fn serve_with_pages(
    rule: impl Fn(&Value) -> Reply + Send + Sync + 'static,
    page: impl Fn(&str) -> Reply + Send + Sync + 'static,
) -> String {
    let (listener, rules) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new((rule, page)));
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let rules = Arc::clone(&rules);
            thread::spawn(move || converse(stream, &rules.0, &rules.1));
        }
    });
    url
}

/// `None` is a hang-up, by either side.
fn converse(
    mut stream: TcpStream,
    rule: &dyn Fn(&Value) -> Reply,
    page: &dyn Fn(&str) -> Reply,
) -> Option<()> {
    let mut start = [0; 2_048];
    let length = stream.peek(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start[..length]).to_lowercase();
    let reply = match start.split(' ').collect::<Vec<_>>()[..] {
        ["get", ..] if start.contains("upgrade: websocket") => {
            return converse_by_socket(stream, rule);
        }
        ["get", path, ..] => read_body(&stream).map(|_| page(path))?,
        ["options", ..] => read_body(&stream).map(|_| Reply::Http(204, ""))?,
        ["post", ..] => rule(&serde_json::from_slice(&read_body(&stream)?).ok()?),
        _ => return None,
    };
    if matches!(reply, Reply::Hang) {
        stream.read_to_end(&mut Vec::new()).ok()?;
    }
    let (status, more, body) = reply.into_http()?;
    let head = format!("HTTP/1.1 {status} X\r\n{HEADERS}{more}\r\ncontent-length: {}", body.len());
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).ok()
}

fn converse_by_socket(stream: TcpStream, rule: &dyn Fn(&Value) -> Reply) -> Option<()> {
    let mut socket = tungstenite::accept(stream).ok()?;
    loop {
        if let Message::Text(request) = socket.read().ok()? {
            let request = serde_json::from_str(&request).ok()?;
            let reply = match rule(&request) {
                Reply::RateLimit(_) => {
                    Reply::error(&request, json!({ "code": 429, "message": "Too Many Requests" }))
                }
                Reply::Http(..) => Reply::HangUp,
                Reply::Hang => continue,
                reply => reply,
            };
            socket.send(reply.into_http()?.2.into()).ok()?;
        }
    }
}

fn read_body(stream: &TcpStream) -> Option<Vec<u8>> {
    let mut reader = BufReader::new(stream);
    let head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let lengths =
        head.filter_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; lengths.last().unwrap_or(0)];
    reader.read_exact(&mut body).ok()?;
    Some(body)
}
