//! Reading a game's movements, and reading them again where they don't add up.

use alloy_primitives::U256;
use tokio::time::sleep;

use super::audit::{Holdings, Mismatch};
use super::movement::mints;
use super::pages::{Audited, PAGE_MOVEMENTS, Pages};
use super::{Movement, Statement};
use crate::node::{BlockTimes, LAG_BLOCKS, LogSearch, lag_pause};
use crate::{Error, Game, Notice, Result, health};

/// The most readings in one call. Each but the first follows a reorg, or a doubt.
const MAX_READINGS: u32 = 8;

/// How often the blocks near a mismatch are asked for, before more is read again.
const MAX_MISSES: u32 = 6;

/// What has been read is kept after this many requests for logs.
const STEPS_TO_KEEP: u32 = 50;

/// The blocks of one answer that get their times together, between two notices of progress.
const BLOCKS_AT_ONCE: usize = 500;

struct Reader<'a> {
    game: &'a Game,
    search: LogSearch<'a>,
    times: BlockTimes<'a>,
    pages: Pages,
}

pub(super) async fn read(game: &Game) -> Result<Statement> {
    let node = game.node();
    let search = LogSearch::new(node, Movement::filter(game.address())).unhurried();
    let pages = Pages::recall(game);
    let mut reader = Reader { game, search, times: BlockTimes::new(node), pages };
    let mut holdings = Holdings::read(game).await?;
    let (mut again_from, mut last_outcome) = (u64::MAX, None);
    for _ in 0..MAX_READINGS {
        reader.resume(&holdings, again_from).await?;
        let outcome = reader.read_and_audit(&holdings).await?;
        // Nothing but the lack of another cause shows that ETH was forced in, so it takes two readings.
        let is_sure = last_outcome == Some(outcome);
        let forced_in =
            outcome.ok().filter(|&wei| is_sure || wei == reader.pages.audited.forced_in);
        if let Some(forced_in) = forced_in {
            reader.pages.audited = Audited { next: reader.pages.next, forced_in };
        }
        if !reader.pages.keep(node, &holdings).await? {
            (holdings, again_from, last_outcome) = (Holdings::read(game).await?, u64::MAX, None);
            continue;
        } else if let Some(forced_in) = forced_in {
            let Holdings { at, time, balance, .. } = holdings;
            let movements = reader.pages.movements;
            return Ok(Statement { block: at.block, time, balance, forced_in, movements });
        }
        match (last_outcome, outcome) {
            (Some(Err(_)), Err(mismatch)) => return Err(disagreement(game, mismatch)),
            (_, Err(_)) => holdings = Holdings::read(game).await?,
            (_, Ok(_)) => node.turn_to_next(),
        }
        (again_from, last_outcome) = (reader.pages.audited.next, Some(outcome));
    }
    Err(disagreement(game, "they change each time that they are read"))
}

fn disagreement(game: &Game, cause: impl ToString) -> Error {
    Error::LogsDisagree { endpoint: game.node().endpoint().clone(), cause: cause.to_string() }
}

impl Reader<'_> {
    /// Forgets what the chain has replaced, and all from the block `again_from` on.
    async fn resume(&mut self, holdings: &Holdings, again_from: u64) -> Result<()> {
        let (game, head) = (self.game, holdings.at.block);
        if again_from > 0 && self.pages.drop_replaced(game.node(), head).await? {
            self.pages.forget_from(again_from);
        } else {
            let listed = Some(game.deployment().block).filter(|&block| block <= head).unwrap_or(0);
            let created = health::creation_block(game.node(), game.address(), listed).await?;
            self.pages.start_over(created.unwrap_or(listed).min(head));
        }
        Ok(())
    }

    /// Gives the wei that was forced in. A node that lags leaves out the newest logs, and one that
    /// cuts its answers short leaves a gap in the mints, so those blocks are asked for again.
    async fn read_and_audit(&mut self, holdings: &Holdings) -> Result<Result<U256, Mismatch>> {
        let (mut misses, mut furthest) = (0, 0);
        loop {
            self.read_on(holdings).await?;
            let (id, from_block) = match holdings
                .audit(&self.pages.movements, self.pages.audited.forced_in)
            {
                Err(Mismatch::Mint { id, from_block }) if misses < MAX_MISSES => (id, from_block),
                Err(_) if misses < MAX_MISSES => (0, holdings.at.block.saturating_sub(LAG_BLOCKS)),
                outcome => return Ok(outcome),
            };
            (misses, furthest) = if id > furthest { (0, id) } else { (misses + 1, furthest) };
            self.pages.forget_from(from_block.max(self.pages.audited.next));
            self.game.node().turn_to_next();
            sleep(lag_pause(misses)).await;
        }
    }

    /// Reads up to the block of `holdings`, or to a gap in the mints.
    async fn read_on(&mut self, holdings: &Holdings) -> Result<()> {
        let (node, head) = (self.game.node(), holdings.at.block);
        let (mut minted, mut steps) = (mints(&self.pages.movements).count() as u64, 0);
        while self.pages.next <= head {
            let (found, covered) = self.step(holdings).await?;
            let blocks = Vec::from_iter(found.chunk_by(|a, b| a.block == b.block));
            for blocks in blocks.chunks(BLOCKS_AT_ONCE) {
                let movements = self.with_times(blocks).await?;
                minted += mints(&movements).count() as u64;
                let has_gap =
                    mints(&movements).next_back().is_some_and(|it| it.token != Some(minted));
                self.pages.next = movements[movements.len() - 1].block + 1;
                self.pages.movements.extend(movements);
                if has_gap {
                    return Ok(());
                } else if self.pages.unkept_movements() >= PAGE_MOVEMENTS {
                    self.pages.keep(node, holdings).await?;
                }
                if blocks.len() == BLOCKS_AT_ONCE {
                    node.notify(Notice::SearchingLogs { blocks_left: head + 1 - self.pages.next });
                }
            }
            (self.pages.next, steps) = (covered + 1, steps + 1);
            if steps % STEPS_TO_KEEP == 0 {
                self.pages.keep(node, holdings).await?;
            }
        }
        Ok(())
    }

    /// The movements of the next blocks in order, and the last block that they cover. A log that
    /// can't be read is as good as missing, which the audit notices.
    async fn step(&mut self, holdings: &Holdings) -> Result<(Vec<Movement>, u64)> {
        let (first, game) = (self.pages.next, self.game.address());
        let (mut logs, covered) = self.search.first_of(first..=holdings.at.block).await?;
        logs.retain(|log| !log.removed && log.address() == game);
        logs.sort_by_key(|log| (log.block_number, log.transaction_index, log.log_index));
        logs.dedup();
        let found =
            logs.iter().filter_map(|log| Movement::in_log(log, holdings.at.price)).flatten();
        Ok((found.filter(|it| (first..=covered).contains(&it.block)).collect(), covered))
    }

    async fn with_times(&mut self, blocks: &[&[Movement]]) -> Result<Vec<Movement>> {
        let mut movements = blocks.concat();
        self.times.fill(movements.iter_mut().map(|it| (it.block, &mut it.time))).await?;
        Ok(movements)
    }
}
