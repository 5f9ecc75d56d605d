//! Replays. Claims, views and pictures all go through the one here, so they cannot disagree.

use alloc::vec::Vec;
use core::ops::Range;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::PageTooLarge;
use dungeon_miners_abi::{self as abi, MAX_MINERS_PAGE, MAX_TOKENS_PAGE};
use dungeon_miners_base::Result;
use dungeon_miners_engine::{Encounter, LAST_CHAMBER, Miner, Run};

use crate::packed::Record;
use crate::{DungeonMiners, keccak};

impl DungeonMiners {
    /// Replays a token up to chamber `until`, or as far as it got, showing `visit` each chamber.
    ///
    /// It reads no seed past the run's end, so its cost does not depend on the supply.
    pub(crate) fn replay(
        &self,
        token_id: U256,
        until: u8,
        visit: &mut dyn FnMut(Encounter, &Miner),
    ) -> Result<Miner> {
        let (id, record @ Record { choices, .. }) = self.find(token_id)?;
        let state = self.state();
        let mut hashes = self.hashes_for(&record, &state);
        let Some(hash) = hashes.get(id) else {
            return Ok(Miner::arriving(choices));
        };

        let mut run = Run::spawn(keccak, hash, choices, state.curve);
        let mut next = id + 1;
        while !run.is_over()
            && run.miner().chamber < until
            && let Some(later) = hashes.chamber(next)
            && let Some(encounter) = run.enter(&later)
        {
            visit(encounter, run.miner());
            next += 1;
        }
        Ok(*run.miner())
    }

    /// A Miner as it stands now.
    pub(crate) fn miner(&self, token_id: U256) -> Result<Miner> {
        self.replay(token_id, LAST_CHAMBER, &mut |_, _| {})
    }

    pub(crate) fn chambers(&self, token_id: U256) -> Result<Vec<abi::Chamber>> {
        let mut chambers = Vec::with_capacity(LAST_CHAMBER.into());
        self.replay(token_id, LAST_CHAMBER, &mut |encounter, miner| {
            chambers.push(abi::Chamber { encounter: encounter.id(), miner: miner.into() });
        })?;
        Ok(chambers)
    }

    pub(crate) fn miners_page(&self, first_id: U256, count: U256) -> Result<Vec<abi::Miner>> {
        let mut miners = Vec::with_capacity(MAX_MINERS_PAGE.into());
        for id in self.page(first_id, count, MAX_MINERS_PAGE)? {
            miners.push((&self.miner(U256::from(id))?).into());
        }
        Ok(miners)
    }

    pub(crate) fn tokens_page(&self, first_id: U256, count: U256) -> Result<Vec<abi::Token>> {
        let state = self.state();
        let mut hashes = self.hashes(&state);
        let mut tokens = Vec::new();
        for id in self.page(first_id, count, MAX_TOKENS_PAGE)? {
            let (_, Record { owner, choices, .. }) = self.find(U256::from(id))?;
            tokens.push(abi::Token {
                owner,
                hash: hashes.get(id).unwrap_or_default().into(),
                classId: choices.class.id(),
                gender: choices.gender.id(),
                item: choices.item.id(),
            });
        }
        Ok(tokens)
    }

    /// The ids on a page, which starts at an existing token and stops at the newest.
    pub(crate) fn page(&self, first_id: U256, count: U256, limit: u16) -> Result<Range<u64>> {
        let (first, _) = self.find(first_id)?;
        page_after(U256::from(first - 1), count, limit, self.state().counts.supply)
    }
}

/// Up to `count` of the numbers from 1 to `last`, after the first `skip`.
pub(crate) fn page_after(skip: U256, count: U256, limit: u16, last: u64) -> Result<Range<u64>> {
    let skip = skip.saturating_to::<u64>().min(last);
    match u64::try_from(count) {
        Ok(count) if count <= limit.into() => Ok(skip + 1..(skip + count).min(last) + 1),
        _ => Err(PageTooLarge { count, limit: U256::from(limit) }.into()),
    }
}
