//! Serves an empty chain, on the port given or on 8547.

use dungeon_miners_devnet::{
    Chain,
    rpc::{Config, Server},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut config = Config::default();
    if let Some(port) = std::env::args().nth(1) {
        config.port = port.parse().map_err(|_| format!("{port:?} is not a port number"))?;
    }
    let server = Server::start(Chain::starting_now(), config)?;
    println!("{}", server.url());
    server.wait()
}
