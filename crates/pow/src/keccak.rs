//! Keccak-f\[1600\], written once for every kind of register.
//!
//! Everything here is `#[inline(always)]` and free of closures, so that it is compiled inside each
//! kernel's entry point, with that kernel's instruction set and with constant rotations.

/// One 64-bit lane of each of `N` independent Keccak states.
pub(crate) trait Lane<const N: usize>: Copy {
    fn from_words(words: [u64; N]) -> Self;

    fn to_words(self) -> [u64; N];

    fn xor(self, other: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// `bits` is from 0 to 63, and a constant once inlined.
    fn rotate_left(self, bits: u32) -> Self;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::from_words([word; N])
    }

    /// Reads a lane of a state. A kernel may override this and `store` to pin states in memory.
    #[inline(always)]
    fn load(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn store(&mut self, lane: Self) {
        *self = lane;
    }
}

/// The 25 lanes, as `state[y][x]`.
pub(crate) type State<L> = [[L; 5]; 5];

/// ρ's rotation for each lane, as `[y][x]`.
const ROTATIONS: State<u32> = [
    [0, 1, 62, 28, 27],
    [36, 44, 6, 55, 20],
    [3, 10, 43, 25, 39],
    [41, 45, 15, 21, 8],
    [18, 2, 61, 56, 14],
];

/// ι's constant for each round, from the shift register that FIPS 202 defines.
pub(crate) const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let mut register: u8 = 1;
    let mut step = 0;
    while step < 24 * 7 {
        constants[step / 7] |= (register as u64 & 1) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// `[f(0), …, f(4)]`, spelt out so that every index is a constant.
macro_rules! five {
    (|$index:ident| $value:expr) => {
        five!(|$index| $value; 0 1 2 3 4)
    };
    (|$index:ident| $value:expr; $($each:literal)*) => {
        [$({
            let $index: usize = $each;
            $value
        }),*]
    };
}
pub(crate) use five;

/// The XOR of each column.
#[inline(always)]
pub(crate) fn parities<const N: usize, L: Lane<N>>(a: &State<L>) -> [L; 5] {
    five!(|x| a[0][x].xor(a[1][x]).xor(a[2][x]).xor(a[3][x]).xor(a[4][x]))
}

/// What θ adds to each column.
#[inline(always)]
pub(crate) fn theta<const N: usize, L: Lane<N>>(parity: [L; 5]) -> [L; 5] {
    five!(|x| parity[(x + 4) % 5].xor(parity[(x + 1) % 5].rotate_left(1)))
}

/// One round, from `a` into `next`, given `a`'s [`theta`]. Returns that of `next`.
///
/// Going a row at a time, and summing the parities on the way, needs only sixteen registers.
#[inline(always)]
pub(crate) fn round<const N: usize, L: Lane<N>>(
    a: &State<L>,
    effect: [L; 5],
    constant: u64,
    next: &mut State<L>,
) -> [L; 5] {
    let mut parity = [L::splat(0); 5];
    five!(|y| {
        let row = five!(|x| rho_pi(a, &effect, x, y));
        five!(|x| {
            let mut lane = chi(row[x], row[(x + 1) % 5], row[(x + 2) % 5]);
            if (x, y) == (0, 0) {
                lane = lane.xor(L::splat(constant));
            }
            parity[x] = parity[x].xor(lane);
            next[y][x].store(lane);
        })
    });
    theta(parity)
}

/// The first lane of the last round, which takes three lanes of `a` instead of 25.
#[inline(always)]
pub(crate) fn last_round_head<const N: usize, L: Lane<N>>(a: &State<L>, effect: [L; 5]) -> L {
    chi(rho_pi(a, &effect, 0, 0), rho_pi(a, &effect, 1, 0), rho_pi(a, &effect, 2, 0))
        .xor(L::splat(ROUND_CONSTANTS[23]))
}

/// The lane that θ, ρ and π bring to `(x, y)`.
#[inline(always)]
fn rho_pi<const N: usize, L: Lane<N>>(a: &State<L>, effect: &[L; 5], x: usize, y: usize) -> L {
    let (row, column) = (x, (x + 3 * y) % 5);
    a[row][column].load().xor(effect[column]).rotate_left(ROTATIONS[row][column])
}

#[inline(always)]
fn chi<const N: usize, L: Lane<N>>(lane: L, next: L, after_next: L) -> L {
    lane.xor(after_next.and_not(next))
}
