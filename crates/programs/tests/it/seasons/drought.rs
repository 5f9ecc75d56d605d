//! A long run of Miners with no escape, which `DROUGHT_MINERS` sizes (10,000).

use super::{holder, wins};
use crate::support::*;

/// How many tokens share a round.
const BATCH: u64 = 50;

/// A game, and those of its Miners that are still exploring.
#[derive(Clone)]
struct Drought {
    game: Game,
    living: Vec<(u64, TrackedMiner)>,
}

impl Drought {
    /// Mints a batch in a round under which just `escapees` get out. Returns the seal's gas.
    fn batch(&mut self, escapees: &[u64]) -> u64 {
        let (game, choices) = (&mut self.game, Choices::default());
        let (supply, newest_hash) = (game.supply(), game.newest_hash());
        let survivors_under = |round| {
            let (mut living, mut hash, mut escaped) =
                (self.living.clone(), newest_hash, Vec::new());
            let randomness = randomness(round);
            for id in supply + 1..=supply + BATCH {
                hash = hash_from(&hash, randomness, id);
                living.iter_mut().for_each(|(_, run)| run.enter(&hash));
                let are_out =
                    living.iter().filter(|(_, run)| run.miner().status == Status::Escaped);
                escaped.extend(are_out.map(|(id, _)| *id));
                living.retain(|(_, run)| run.is_exploring());
                living.push((id, TrackedMiner::spawn(game, hash, choices)));
            }
            // The next round might be unable to stop a Miner that is nearly out.
            (escaped == escapees && living[0].1.miner().chamber < 40).then_some((round, living))
        };
        let found = (game.next_round()..).take(5_000).find_map(survivors_under);
        let (round, living) = found.expect("no round suits");
        self.living = living;

        game.wait_until(time_of(round) - 15);
        (0..BATCH).for_each(|_| _ = game.mint(ALICE, choices));
        game.seal_oldest().gas_used
    }

    /// Frees the next Miner to be minted, and has it paid. Returns the gas of the seal and the claim.
    fn end(mut self) -> [u64; 2] {
        let id = self.game.supply() + 1;
        let (seal, game) = (self.batch(&[id]), &mut self.game);
        let [win] = wins(game).try_into().unwrap();
        let prize = SHARE * u128::from(id + 46);
        assert_eq!((win.tokenId, win.first + win.second), (uint(id), uint(prize)));

        game.give(id, holder(id));
        let claim = game.act(BOB, &claim_for(id)).gas_used;
        assert_eq!(ether(game, holder(id)), prize / 10 * 9);
        [seal, claim]
    }
}

/// I4.
#[test]
fn after_ten_thousand_miners_die_the_next_escapee_is_paid_for_the_same_gas() {
    let mut drought = Drought { game: game_at(0), living: Vec::new() };
    drought.batch(&[]);
    let [early_seal, early_claim] = drought.clone().end();
    while drought.game.supply() < setting("DROUGHT_MINERS", 10_000) {
        drought.batch(&[]);
    }
    let [seal, claim] = drought.end();
    println!("the seal: {early_seal}, then {seal}; the claim: {early_claim}, then {claim}");
    assert!(claim.abs_diff(early_claim) < 100, "{early_claim}, then {claim}");
    // A seal replays 50 runs, whose lengths are luck.
    assert!(seal < early_seal + early_seal / 10, "{early_seal}, then {seal}");
}
