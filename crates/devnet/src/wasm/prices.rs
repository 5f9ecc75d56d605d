//! What Nitro charges for activating a program and entering it.

use alloy_primitives::B256;

use super::survey::Survey;

pub(crate) const MIN_INIT_GAS: u64 = 8832;
pub(crate) const MIN_CACHED_GAS: u64 = 352;

/// The WASM stack that one call may use. Rust's own stack, in linear memory, is apart from it.
pub(crate) const STACK_WORDS: u32 = 22_000;

/// Nitro adds four globals to a program, and charges for them.
const ADDED_GLOBALS: u64 = 4;

/// The least that a frame which returns this many bytes costs: what the EVM's memory would.
pub(crate) fn output_floor_gas(bytes: usize) -> u64 {
    let words = bytes.div_ceil(32) as u64;
    3 * words + words * words / 512
}

#[derive(Clone, Copy)]
pub(crate) struct Costs {
    pub init: u64,
    pub cached: u64,
    pub pages: u64,
    /// An estimate of the machine code's size, on which the data fee is charged.
    pub asm_bytes: u64,
    /// The part of an activation's gas that depends on the program.
    pub activation_gas: u64,
    /// In instructions, once it is metered.
    pub longest_function: u64,
}

impl Costs {
    pub(super) fn of(survey: &Survey<'_>) -> Self {
        let functions = survey.functions.len() as u64;
        let types = survey.functions.iter().map(|f| u64::from(f.params + f.results)).sum();
        let instructions = survey.functions.iter().map(|f| f.metered_instructions).sum();
        let bytes = survey.wasm.len() as u64;
        let globals = u64::from(survey.globals) + ADDED_GLOBALS;
        let (segments, pages) = (survey.data_bytes + survey.element_bytes, survey.pages);

        // Rates are in hundred-thousandths, and each term is rounded down alone.
        let sum = |terms: &[(u64, u64)]| terms.iter().map(|(n, rate)| n * rate / 100_000).sum();
        let linear: u64 = sum(&[
            (bytes, 31_733),
            (functions, 17_263),
            (survey.data_bytes, 17_376),
            (survey.element_bytes, 17_376),
            (pages, 221_700_000),
            (instructions, 53_500),
        ]);
        Self {
            init: sum(&[(functions, 825_200), (types, 105_900), (bytes, 12_860)]),
            cached: sum(&[
                (functions, 13_420),
                (types, 89),
                (bytes, 122),
                (globals, 162_800),
                (segments, 75_244),
                (pages, 500_000),
            ]),
            pages,
            asm_bytes: 512_000
                + sum(&[(functions, 99_682_900), (types, 1_141_600), (bytes, 626_280)]),
            activation_gas: 28 * linear,
            longest_function: survey
                .functions
                .iter()
                .map(|f| f.metered_instructions)
                .max()
                .unwrap_or(0),
        }
    }

    pub fn entry_gas(&self, is_cached: bool) -> u64 {
        MIN_CACHED_GAS + self.cached + if is_cached { 0 } else { MIN_INIT_GAS + self.init }
    }
}

/// The code hashes of the programs last called in a block, newest last.
#[derive(Clone, Default)]
pub(crate) struct RecentPrograms(Vec<B256>);

impl RecentPrograms {
    pub const CAPACITY: usize = 32;

    /// Notes a call, and says whether the program was there already.
    pub fn visit(&mut self, code_hash: B256) -> bool {
        let known = self.0.iter().position(|&hash| hash == code_hash);
        if let Some(index) = known.or((self.0.len() == Self::CAPACITY).then_some(0)) {
            self.0.remove(index);
        }
        self.0.push(code_hash);
        known.is_some()
    }
}
