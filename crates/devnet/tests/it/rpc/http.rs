//! The server, over real sockets.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    time::Duration,
};

use alloy_primitives::hex;
use dungeon_miners_devnet::rpc::{Config, Server};
use dungeon_miners_drand::{DEV, dev_signer};

use super::*;

fn start(block_time: Option<Duration>) -> Server {
    Server::start(Chain::new(), Config { port: 0, block_time }).unwrap()
}

fn connect(server: &Server, head: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.url().trim_start_matches("http://")).unwrap();
    write!(stream, "{head}\r\nHost: localhost\r\n\r\n").unwrap();
    stream
}

/// A response's head, and its body as JSON.
fn response(stream: TcpStream) -> (String, Value) {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        assert_ne!(reader.read_line(&mut head).unwrap(), 0, "closed after {head:?}");
    }
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
    let body = reader.take(length.map_or(0, |length| length.parse().unwrap()));
    (head, serde_json::from_reader(body).unwrap_or_default())
}

fn post(server: &Server, body: &str) -> (String, Value) {
    let mut stream = connect(server, &format!("POST / HTTP/1.1\r\nContent-Length: {}", body.len()));
    stream.write_all(body.as_bytes()).unwrap();
    response(stream)
}

fn ask(server: &Server, method: &str, params: Value) -> Value {
    post(server, &json!({ "id": 1, "method": method, "params": params }).to_string()).1["result"]
        .take()
}

#[track_caller]
fn assert_refused_and_still_serving(server: &Server, (head, body): (String, Value), status: &str) {
    assert!(head.starts_with(&format!("HTTP/1.1 {status}")), "{head}");
    assert!(body["error"]["code"].is_i64(), "{body}");
    assert_eq!(ask(server, "eth_chainId", json!([])), "0x64aba");
}

#[test]
fn a_page_on_any_origin_may_ask() {
    let server = start(None);
    let (preflight, _) =
        response(connect(&server, "OPTIONS / HTTP/1.1\r\nOrigin: http://localhost:5173"));
    assert!(preflight.starts_with("HTTP/1.1 204"), "{preflight}");
    assert!(preflight.contains("access-control-allow-headers: *"), "{preflight}");
    assert!(post(&server, "{").0.contains("access-control-allow-origin: *"));
}

#[test]
fn a_get_is_told_to_post() {
    let server = start(None);
    assert_refused_and_still_serving(&server, response(connect(&server, "GET / HTTP/1.1")), "405");
}

#[test]
fn the_relay_gives_a_round_only_once_it_is_due() {
    let server =
        Server::start(Chain::starting_now(), Config { port: 0, block_time: None }).unwrap();
    let relay = server.beacon_url().replace(&server.url(), "");
    let get = |path: &str| response(connect(&server, &format!("GET {relay}/{path} HTTP/1.1")));
    let info = get("info").1;
    assert_eq!(json!([info["public_key"], info["period"]]), json!([hex::encode(DEV.key), 3]));
    let round = get("public/latest").1["round"].as_u64().unwrap() + 100;
    assert_refused_and_still_serving(&server, get(&format!("public/{round}")), "425");
    ask(&server, "evm_increaseTime", json!([300]));
    let (due, signature) = (get(&format!("public/{round}")).1, dev_signer::sign(round));
    assert_eq!(json!([due["round"], due["signature"]]), json!([round, hex::encode(signature)]));
    for unknown in ["public/next", "chains"] {
        assert_refused_and_still_serving(&server, get(unknown), "404");
    }
}

#[test]
fn an_oversized_request_is_refused() {
    let server = start(None);
    assert_refused_and_still_serving(&server, post(&server, &" ".repeat((5 << 20) + 1)), "413");

    let announced = connect(&server, "POST / HTTP/1.1\r\nContent-Length: 999999999999");
    assert_refused_and_still_serving(&server, response(announced), "413");

    let mut chunked = connect(&server, "POST / HTTP/1.1\r\nTransfer-Encoding: chunked");
    let chunk = format!("100000\r\n{}\r\n", " ".repeat(1 << 20));
    chunked.write_all(chunk.repeat(6).as_bytes()).unwrap();
    assert_refused_and_still_serving(&server, response(chunked), "413");
}

#[test]
fn a_request_that_never_ends_is_timed_out_and_holds_nobody_up() {
    let server = start(None);
    let stalled = [(); 20].map(|()| connect(&server, "POST / HTTP/1.1\r\nContent-Length: 10"));
    assert_eq!(ask(&server, "eth_blockNumber", json!([])), "0x0");
    for stream in stalled {
        assert_refused_and_still_serving(&server, response(stream), "408");
    }
}

#[test]
fn with_a_block_time_blocks_come_by_themselves() {
    let server = start(Some(Duration::from_millis(10)));
    let hash = ask(&server, "eth_sendTransaction", json!([request(STRANGER, &[])]));
    let sent_by = server.with_chain(|chain| chain.block_number());
    let has_moved_on = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        server.with_chain(|chain| chain.block_number()) > sent_by + 2
    });
    assert!(has_moved_on);
    assert_eq!(ask(&server, "eth_getTransactionReceipt", json!([hash]))["status"], "0x1");
}

#[test]
fn a_port_is_taken_until_its_server_is_dropped() {
    let server = start(None);
    let port = server.url().rsplit(':').next().unwrap().parse().unwrap();
    let again = || Server::start(Chain::new(), Config { port, block_time: None });
    assert_eq!(again().err().map(|error| error.kind()), Some(std::io::ErrorKind::AddrInUse));
    drop(server);
    assert_eq!(ask(&again().unwrap(), "eth_blockNumber", json!([])), "0x0");
}
