//! Which relays to ask for a beacon's rounds, and what to make of their silence. None is trusted: the
//! chain checks each signature.

mod backlog;

use alloy_primitives::{Bytes, FixedBytes};
use dungeon_miners_drand::{DEV, QUICKNET, Schedule, with_y};
use serde::Deserialize;

pub use self::backlog::{Backlog, BacklogStep};

/// Short, as the next relay is waiting.
pub const RELAY_TIMEOUT_MS: u64 = 4_000;

/// How many seconds after its time a round may take to reach a relay.
pub const RELAY_LAG_SECONDS: u64 = 10;

/// While the chain's clock stands still, the relays are asked for their newest round this often.
pub const NEWEST_ROUND_POLL_MS: u64 = 1_000;

/// Twenty times what a round takes.
pub const MAX_RELAY_ANSWER_BYTES: usize = 4_096;

/// The relays of a beacon with this key, for a game that names none. A devnet serves its own at the
/// `origin` of its endpoint.
pub fn usual_relays(key: &[u8], origin: &str) -> Vec<String> {
    if key == QUICKNET.key {
        QUICKNET.relays.iter().map(|host| format!("{host}/{}", QUICKNET.chain_hash)).collect()
    } else if key == DEV.key {
        let origin = origin.strip_prefix("ws").map_or(origin.into(), |rest| format!("http{rest}"));
        vec![format!("{origin}/{}", DEV.chain_hash)]
    } else {
        Vec::new()
    }
}

/// A relay's signature in the form that is cheapest to send. Only the beacon of a game with seasons
/// is sure to take its `y`.
pub fn signature_to_send(signature: Bytes, has_seasons: bool) -> Bytes {
    match signature[..].try_into() {
        Ok(signature) if has_seasons => with_y(signature).into(),
        _ => signature,
    }
}

/// The newest round that every relay should have by `time`. One up to it that none gives is an outage.
pub fn newest_expected(schedule: Schedule, time: u64) -> u64 {
    schedule.latest_at(time.saturating_sub(RELAY_LAG_SECONDS)).max(1)
}

/// The round and the signature that a relay's answer gives. `asked` is `None` for its newest.
///
/// # Errors
///
/// What is wrong with the answer.
pub fn read_answer(body: &[u8], asked: Option<u64>) -> Result<(u64, Bytes), &'static str> {
    #[derive(Deserialize)]
    struct Answer {
        round: Option<u64>,
        signature: FixedBytes<48>,
    }
    let answer: Answer = serde_json::from_slice(body).or(Err("no signature in its answer"))?;
    match answer.round.or(asked) {
        Some(round) if asked.is_none_or(|asked| asked == round) => {
            Ok((round, answer.signature.into()))
        }
        _ => Err("another round than was asked for"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_devnets_relay_is_on_http_though_its_endpoint_is_a_socket() {
        let relay = format!("http://127.0.0.1:8547/{}", DEV.chain_hash);
        assert_eq!(usual_relays(&DEV.key, "ws://127.0.0.1:8547"), [relay]);
        assert_eq!(usual_relays(&QUICKNET.key, "").len(), QUICKNET.relays.len());
        assert!(usual_relays(&[1; 96], "http://127.0.0.1:8547").is_empty());
    }
}
