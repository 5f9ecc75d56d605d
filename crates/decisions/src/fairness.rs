//! Whether a game's outcomes can be foreseen, and so whether to take a player's money for it.

use dungeon_miners_chain::dev;
use dungeon_miners_drand::{DEV, QUICKNET};
use dungeon_miners_engine::Entropy;

/// How far a game's outcomes can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fairness {
    /// They come from drand's quicknet, or the money is a dev chain's.
    Fair,
    /// They come from each mint's own work.
    Instant,
    /// They come from block hashes.
    Sealed,
    /// They come from a beacon whose signer is not known.
    UnknownBeacon,
    /// They come from the devnet's beacon, whose secret key is public.
    PublicBeaconKey,
}

impl Fairness {
    /// `beacon_key` is the public key of the game's beacon, if it has one.
    pub fn of(chain_id: u64, entropy: Entropy, beacon_key: Option<&[u8]>) -> Self {
        match (entropy, beacon_key) {
            _ if chain_id == dev::CHAIN_ID => Self::Fair,
            (_, Some(key)) if key == DEV.key => Self::PublicBeaconKey,
            (Entropy::Instant, _) => Self::Instant,
            (Entropy::Sealed, _) => Self::Sealed,
            (_, Some(key)) if key == QUICKNET.key => Self::Fair,
            _ => Self::UnknownBeacon,
        }
    }

    /// Whether no client lets a player pay.
    pub fn refuses_payment(self) -> bool {
        self == Self::PublicBeaconKey
    }

    /// What a player should know before paying, as a sentence.
    pub fn warning(self) -> Option<&'static str> {
        Some(match self {
            Self::Fair => return None,
            Self::Instant => {
                "This is an instant game, in which whoever mints can choose what every Miner meets \
                 next, and so take the pot."
            }
            Self::Sealed => {
                "This is a sealed game, whose outcomes come from block hashes that the chain's \
                 sequencer or a well-timed player can steer."
            }
            Self::UnknownBeacon => {
                "This game's beacon is not drand's quicknet, and whoever holds its key can foresee \
                 every outcome."
            }
            Self::PublicBeaconKey => {
                "This game's beacon has the devnet's key, whose secret is public, so anyone can \
                 foresee every outcome and take the pot."
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_devnets_key_off_a_dev_chain_stops_payment() {
        for (entropy, key, wanted) in [
            (Entropy::Beacon, Some(&QUICKNET.key[..]), Fairness::Fair),
            (Entropy::Beacon, Some(&DEV.key), Fairness::PublicBeaconKey),
            (Entropy::Beacon, Some(&[1; 96]), Fairness::UnknownBeacon),
            (Entropy::Instant, Some(&QUICKNET.key), Fairness::Instant),
            (Entropy::Instant, Some(&DEV.key), Fairness::PublicBeaconKey),
            (Entropy::Sealed, None, Fairness::Sealed),
        ] {
            let found = Fairness::of(42_161, entropy, key);
            assert_eq!((found, found.refuses_payment()), (wanted, key == Some(&DEV.key)));
            assert_eq!(found.warning().is_none(), wanted == Fairness::Fair);
            assert_eq!(Fairness::of(dev::CHAIN_ID, entropy, key), Fairness::Fair);
        }
    }
}
