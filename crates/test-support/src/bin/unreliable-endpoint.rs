//! `unreliable-endpoint DEVNET_URL` prints its own URL, and serves until it is killed.

use dungeon_miners_test_support::unreliable::{Faults, Unreliable};

fn main() -> Result<(), &'static str> {
    let devnet = std::env::args().nth(1).ok_or("usage: unreliable-endpoint DEVNET_URL")?;
    println!("{}", Unreliable::start(&devnet, Faults::default()).url);
    loop {
        std::thread::park();
    }
}
