//! An endpoint on loopback that misbehaves as a test tells it to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::served::{ServedGame, post};

/// What to do with a request.
pub enum Reply {
    /// Pass it to the devnet, and its answer back.
    Forward,
    /// Hang up without an answer.
    HangUp,
    Json(Value),
    Http(u16, &'static str),
}

impl Reply {
    /// A JSON-RPC error for `request`.
    pub fn error(request: &Value, error: Value) -> Self {
        Self::Json(json!({ "jsonrpc": "2.0", "id": request["id"], "error": error }))
    }

    pub fn result(request: &Value, result: Value) -> Self {
        Self::Json(json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }))
    }
}

/// Serves HTTP and WebSocket, one request at a time, until the tests end.
pub struct Proxy {
    pub url: String,
}

type Rule = Arc<Mutex<dyn FnMut(&Value) -> Reply + Send>>;

impl Proxy {
    /// Stands in front of a devnet. The rule gets each request, which may be a batch.
    pub fn start(
        devnet: &ServedGame,
        mut rule: impl FnMut(&Value, &ServedGame) -> Reply + Send + 'static,
    ) -> Self {
        let devnet = devnet.clone();
        Self::alone(move |request| match rule(request, &devnet) {
            Reply::Forward => Reply::Json(post(&devnet.url, request)),
            reply => reply,
        })
    }

    /// Answers by its rule, with no devnet behind it.
    pub fn alone(rule: impl FnMut(&Value) -> Reply + Send + 'static) -> Self {
        let (listener, rule) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(rule)));
        let url = format!("http://{}", listener.local_addr().unwrap());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let rule: Rule = rule.clone();
                thread::spawn(move || serve(stream, &rule));
            }
        });
        Self { url }
    }

    pub fn websocket_url(&self) -> String {
        self.url.replacen("http", "ws", 1)
    }
}

/// `None` is a hang-up, by either side.
fn serve(mut stream: TcpStream, rule: &Rule) -> Option<()> {
    let answer = |request: Value| match rule.lock().unwrap()(&request) {
        Reply::Json(answer) => Some((200, answer.to_string())),
        Reply::Http(status, body) => Some((status, body.to_owned())),
        Reply::Forward | Reply::HangUp => None,
    };
    let mut first = [0];
    stream.peek(&mut first).ok()?;
    if first == *b"G" {
        let mut socket = tungstenite::accept(stream).ok()?;
        loop {
            if let Message::Text(request) = socket.read().ok()? {
                let (_, body) = answer(serde_json::from_str(&request).ok()?)?;
                socket.send(body.into()).ok()?;
            }
        }
    }
    let (status, body) = answer(read_request(&stream)?)?;
    let head = format!("HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length");
    stream.write_all(format!("{head}: {}\r\n\r\n{body}", body.len()).as_bytes()).ok()
}

fn read_request(stream: &TcpStream) -> Option<Value> {
    let mut reader = BufReader::new(stream);
    reader.fill_buf().ok().filter(|start| start.starts_with(b"P"))?;
    let head = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let lengths =
        head.filter_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; lengths.last()?];
    reader.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// Whether a request, or any in a batch, calls the function `C`.
pub fn calls<C: alloy_sol_types::SolCall>(request: &Value) -> bool {
    request.to_string().contains(&format!("\"0x{}", alloy_primitives::hex::encode(C::SELECTOR)))
}
