//! The inner loop: which counters give a hash whose first eight bytes lie in the window?

use std::ops::Range;

use dungeon_miners_engine::mining::Window;

use crate::keccak::{Lane, ROUND_CONSTANTS, State, five, last_round_head, parities, round, theta};

/// The length of `sender ‖ prev ‖ nonce`.
pub(crate) const MESSAGE_BYTES: usize = 84;
/// Keccak-256's block size. The message fits in one block.
const RATE_BYTES: usize = 136;

const COUNTER_ROW: usize = 1;
const COUNTER_COLUMN: usize = 4;
/// Where the counter lies in the message. It fills exactly one lane, little-endian.
pub(crate) const COUNTER_OFFSET: usize = 8 * (5 * COUNTER_ROW + COUNTER_COLUMN);

/// All that a kernel needs of a job.
#[derive(Clone, Debug)]
pub(crate) struct Sieve {
    /// The state after the first θ, with a counter of 0.
    start: State<u64>,
    /// The first eight bytes of the window's low end.
    low: u64,
    /// How far above `low` those of its high end lie.
    span: u64,
}

impl Sieve {
    /// `message` must hold a counter of 0.
    pub(crate) fn new(message: &[u8; MESSAGE_BYTES], window: &Window) -> Self {
        let mut block = [0; 200];
        block[..MESSAGE_BYTES].copy_from_slice(message);
        block[MESSAGE_BYTES] = 0x01;
        block[RATE_BYTES - 1] = 0x80;
        let (lanes, _) = block.as_chunks();
        let state = five!(|y| five!(|x| u64::from_le_bytes(lanes[5 * y + x])));
        let effect = theta(parities(&state));
        let start = five!(|y| five!(|x| state[y][x] ^ effect[x]));

        let [low, high] =
            [window.low, window.high].map(|end| u64::from_be_bytes(end.as_chunks().0[0]));
        Self { start, low, span: high.saturating_sub(low) }
    }

    /// The first counter that may be a solution. No solution is passed over, but a hash that begins
    /// like one of the window's ends may still lie outside it.
    #[inline(always)]
    pub(crate) fn first_candidate<const N: usize, L: Lane<N>>(
        &self,
        counters: Range<u64>,
    ) -> Option<u64> {
        for first in counters.clone().step_by(N) {
            let mut batch = [0; N];
            for (counter, offset) in batch.iter_mut().zip(0..) {
                *counter = first.wrapping_add(offset);
            }
            let heads = self.first_lane(L::from_words(batch)).to_words();
            for (head, offset) in heads.into_iter().zip(0..) {
                if head.swap_bytes().wrapping_sub(self.low) <= self.span {
                    // The last batch can reach past the range.
                    return (offset < counters.end - first).then(|| first + offset);
                }
            }
        }
        None
    }

    /// The first eight bytes of each counter's hash, little-endian.
    #[inline(always)]
    fn first_lane<const N: usize, L: Lane<N>>(&self, counter: L) -> L {
        // θ is linear, so the counter's share can be added afterwards. It reaches the two columns
        // beside its own, which leaves 14 lanes constant until χ.
        let mut state = five!(|y| five!(|x| L::splat(self.start[y][x])));
        state[COUNTER_ROW][COUNTER_COLUMN] = state[COUNTER_ROW][COUNTER_COLUMN].xor(counter);
        let mut effect = theta(five!(|x| if x == COUNTER_COLUMN { counter } else { L::splat(0) }));

        let [first, ref middle @ .., _] = ROUND_CONSTANTS;
        let mut other = [[L::splat(0); 5]; 5];
        effect = round(&state, effect, first, &mut other);
        for &[odd, even] in middle.as_chunks().0 {
            effect = round(&other, effect, odd, &mut state);
            effect = round(&state, effect, even, &mut other);
        }
        last_round_head(&other, effect)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sha3::{Digest, Keccak256};

    use super::*;
    use crate::Kernel;

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

        /// A job checks every candidate, so only here would a sieve that passes too many show.
        #[test]
        fn every_kernel_passes_a_counter_only_on_its_plain_keccak_hash(
            mut message: [u8; MESSAGE_BYTES],
            start in 0..u64::MAX - 16,
            position in 0..16_u64,
        ) {
            let counter = start + position;
            message[COUNTER_OFFSET..][..8].copy_from_slice(&counter.to_le_bytes());
            let hash: [u8; 32] = Keccak256::digest(message).into();
            let mut neighbour = hash;
            neighbour[7] ^= 1;
            message[COUNTER_OFFSET..][..8].fill(0);

            for (end, expected) in [(hash, Some(counter)), (neighbour, None)] {
                let sieve = Sieve::new(&message, &Window { low: end, high: end });
                for kernel in Kernel::available() {
                    prop_assert_eq!(kernel.scan(&sieve, start..start + 16), expected, "{}", kernel);
                }
            }
        }
    }
}
