//! The movements that have been read, and their files in the data folder.
//!
//! The files are numbered pages, of which only the last is ever rewritten, whole or not at all. Each
//! names the hash of its last block and of the page before, so it holds for as long as the chain has
//! that block. Whatever is missing, damaged or replaced is read again.

use std::borrow::Cow;

use alloy_primitives::{B256, I256, U256};
use serde::{Deserialize, Serialize};

use super::Movement;
use super::audit::Holdings;
use super::movement::sum;
use crate::store::Store;
use crate::{Game, Node, Result};

/// A page is full with this many movements, or blocks. That bounds what a reorg can cost.
pub(super) const PAGE_MOVEMENTS: usize = 5_000;
const PAGE_BLOCKS: u64 = 1_000_000;

/// The last audit that the movements passed.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Audited {
    /// The first block that it did not cover.
    pub next: u64,
    pub forced_in: U256,
}

/// The blocks of one page.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span {
    first: u64,
    last: u64,
    last_hash: B256,
    audited: Audited,
}

#[derive(Serialize, Deserialize)]
struct Page<'a> {
    follows: Option<B256>,
    span: Span,
    movements: Cow<'a, [Movement]>,
    /// Of their amounts, so that damage is not blamed on the endpoint.
    sum: I256,
}

pub(super) struct Pages {
    folder: Store,
    spans: Vec<Span>,
    /// The block that the game was created in, or one before it.
    first: u64,
    /// The first block that has not been read.
    pub next: u64,
    pub movements: Vec<Movement>,
    pub audited: Audited,
}

impl Pages {
    pub fn recall(game: &Game) -> Self {
        let folder = game.store.within(format!("history/statement-{}", game.address()));
        let (mut spans, mut movements) = (Vec::<Span>::new(), Vec::new());
        while let Some(page) = folder.recall::<Page>(&file_name(spans.len()))
            && page.follows == spans.last().map(|span| span.last_hash)
            && page.sum == sum(&*page.movements)
        {
            spans.push(page.span);
            movements.extend_from_slice(&page.movements);
        }
        let first = spans.first().map_or(0, |span| span.first);
        let (next, audited) = spans
            .last()
            .map_or_else(Default::default, |span| (span.last.saturating_add(1), span.audited));
        Self { folder, spans, first, next, movements, audited }
    }

    /// Keeps only the pages that the chain still has up to `head`, and says whether there are any.
    pub async fn drop_replaced(&mut self, node: &Node, head: u64) -> Result<bool> {
        while let Some(span) = self.spans.last()
            && (span.last > head || !node.has_block(span.last, span.last_hash).await?)
        {
            self.spans.pop();
        }
        self.forget_from(self.unpaged());
        Ok(!self.spans.is_empty())
    }

    pub fn start_over(&mut self, first: u64) {
        (self.first, self.next, self.audited) = (first, first, Audited::default());
        self.spans.clear();
        self.movements.clear();
    }

    pub fn forget_from(&mut self, block: u64) {
        self.next = block.max(self.first).min(self.next);
        self.spans.retain(|span| span.last < self.next);
        self.movements.truncate(self.count_before(self.next));
        if self.audited.next > self.next {
            self.audited = self.spans.last().map(|span| span.audited).unwrap_or_default();
        }
    }

    pub fn unkept_movements(&self) -> usize {
        self.movements.len() - self.count_before(self.unpaged())
    }

    /// Writes what is new. It gives `false` and writes nothing if the chain has lost the block of
    /// `holdings`, as the logs may then be of two chains.
    pub async fn keep(&mut self, node: &Node, holdings: &Holdings) -> Result<bool> {
        let last = self.next.saturating_sub(1);
        let last_hash = match last == holdings.at.block {
            true => Some(holdings.block_hash),
            false => node.header(last).await?.map(|header| header.hash),
        };
        let is_same_chain = node.has_block(holdings.at.block, holdings.block_hash).await?;
        let Some(last_hash) = last_hash.filter(|_| is_same_chain) else { return Ok(false) };

        if self.spans.last().is_some_and(|span| span.last == last || !self.is_full(span)) {
            self.spans.pop();
        }
        let span = Span { first: self.unpaged(), last, last_hash, audited: self.audited };
        let follows = self.spans.last().map(|span| span.last_hash);
        let movements = &self.movements[self.count_before(span.first)..];
        let page = Page { follows, span, movements: movements.into(), sum: sum(movements) };
        // A failure to write costs only time, so it is not told.
        self.folder.write(&file_name(self.spans.len()), &page).ok();
        self.spans.push(span);
        Ok(true)
    }

    fn is_full(&self, span: &Span) -> bool {
        let count = self.count_before(span.last + 1) - self.count_before(span.first);
        count >= PAGE_MOVEMENTS || span.last.saturating_sub(span.first) >= PAGE_BLOCKS
    }

    /// The first block that is in no page.
    fn unpaged(&self) -> u64 {
        self.spans.last().map_or(self.first, |span| span.last + 1)
    }

    fn count_before(&self, block: u64) -> usize {
        self.movements.partition_point(|movement| movement.block < block)
    }
}

fn file_name(page: usize) -> String {
    format!("{page:06}.json")
}
