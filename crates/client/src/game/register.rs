//! Every token of a game, of which the old ones are read once and kept in the data folder.
//!
//! Only an old token's owner can change. So the owners that a caller needs are asked for, and one
//! account's list is proved whole: each Miner on it is the account's, and there are as many as its
//! balance. No transfer is missed, whatever logs the endpoint gives.

use alloy_primitives::{Address, Bytes};
use dungeon_miners_abi::IDungeonMiners::balanceOfCall;
use dungeon_miners_engine::{Choices, Class, Gender, Item, LAST_CHAMBER};
use serde::{Deserialize, Serialize};

use super::few::{arrivals, ids_in};
use crate::kept::Kept;
use crate::{Game, Result, Snapshot, Token, Tokens};

const FILE: &str = "tokens.json";

/// Fewer old tokens are read as quickly as a file of them is checked.
const WORTH_KEEPING: u64 = 200;

/// A search of the logs saves reading every token again, so it may take a call for each so many.
const TOKENS_PER_SEARCH_STEP: usize = 250;

/// An owner, a hash, and the ids of three choices.
const TOKEN_BYTES: usize = 20 + 32 + 3;

#[derive(Default, Serialize, Deserialize)]
struct KeptTokens {
    /// From the first on.
    tokens: Bytes,
    /// How many chambers each of the first Miners cleared, where its run is over.
    ends: Bytes,
    /// No owner is older than this block.
    owners_block: u64,
}

pub(super) struct Register<'a> {
    game: &'a Game,
    at: &'a Snapshot,
    file: Kept,
    pub tokens: Tokens,
    /// So many of them came from the file, with the owners that they had then.
    recalled: u64,
    owners_block: u64,
    has_changed: bool,
}

impl<'a> Register<'a> {
    pub fn is_kept(game: &Game) -> bool {
        game.kept().path(FILE).is_some_and(|path| path.exists())
    }

    pub async fn read(game: &'a Game, at: &'a Snapshot) -> Result<Self> {
        let (file, kept): (Kept, KeptTokens) = match settled(at) {
            ..WORTH_KEEPING => Default::default(),
            _ => Kept::open(game.node(), &game.kept(), FILE, at.block).await?,
        };
        let packed = kept.tokens.as_chunks().0.iter().take(settled(at) as usize);
        let old = Vec::from_iter((1..).zip(packed).map_while(|(id, bytes)| unpack(id, bytes)));
        let recalled = old.len() as u64;
        let ends = kept.ends.iter().copied().take(old.len()).collect();
        let tokens = game.tokens(at, recalled + 1..=at.supply).await?.after(old, ends);
        let owners_block = if recalled == 0 { at.block } else { kept.owners_block };
        let has_changed = recalled < settled(at);
        Ok(Self { game, at, file, tokens, recalled, owners_block, has_changed })
    }

    /// Asks who holds those of `ids` that came from the file.
    pub async fn ask_owners(&mut self, ids: impl IntoIterator<Item = u64>) -> Result<()> {
        let mut ids = Vec::from_iter(ids.into_iter().filter(|&id| id <= self.recalled));
        ids.sort_unstable();
        ids.dedup();
        let owners = self.game.owners(self.at, &ids).await?;
        if owners.len() != ids.len() {
            return Err(self.game.contract.unrecognised());
        }
        owners.into_iter().for_each(|(id, owner)| self.has_changed |= self.tokens.give(id, owner));
        Ok(())
    }

    /// Makes `owner`'s tokens just those that it holds.
    pub async fn find_all_of(&mut self, owner: Address) -> Result<()> {
        // The game refuses to count the tokens of the zero address, which has none.
        if self.recalled == 0 || owner.is_zero() {
            return Ok(());
        }
        let (game, block) = (self.game, self.at.block);
        let balance = game.contract.view(balanceOfCall { owner }, block.into()).await?;
        let is_whole = |it: &Self| it.held_by(owner).count() >= balance.saturating_to();
        self.ask_owners(Vec::from_iter(self.held_by(owner))).await?;

        let steps = (self.recalled as usize).div_ceil(TOKENS_PER_SEARCH_STEP) as u32;
        let (mut search, mut last) = (arrivals(game, owner).within(steps), block);
        while !is_whole(self)
            && last > self.owners_block
            && let Ok((logs, first)) = search.last_of(self.owners_block + 1..=last).await
        {
            let is_others = |&id: &u64| self.tokens.get(id).is_some_and(|it| it.owner != owner);
            self.ask_owners(Vec::from_iter(ids_in(&logs).filter(is_others))).await?;
            last = first - 1;
        }
        if !is_whole(self) {
            for token in
                super::pages::stored_tokens(&game.contract, 1..=self.recalled, block.into()).await?
            {
                self.tokens.give(token.id, token.owner);
            }
            (self.owners_block, self.has_changed) = (block, true);
        }
        Ok(())
    }

    fn held_by(&self, owner: Address) -> impl Iterator<Item = u64> {
        self.tokens.all().iter().filter(move |token| token.owner == owner).map(|token| token.id)
    }

    /// Replays the old runs that no earlier reading has.
    pub fn note_ends(&mut self) {
        self.has_changed |= self.tokens.note_ends(settled(self.at));
    }

    /// Keeps what is new.
    pub fn close(self) -> Tokens {
        if self.has_changed {
            let old = self.tokens.all().iter().take(settled(self.at) as usize);
            self.file.save(&KeptTokens {
                tokens: old.map_while(pack).flatten().collect(),
                ends: Bytes::copy_from_slice(&self.tokens.ends),
                owners_block: self.owners_block,
            });
        }
        self.tokens
    }
}

/// The newest token whose whole run the chain has stored, in any kind of game.
fn settled(at: &Snapshot) -> u64 {
    at.sealed_supply().saturating_sub(u64::from(LAST_CHAMBER) + 1)
}

fn pack(&Token { owner, hash, choices, .. }: &Token) -> Option<Vec<u8>> {
    let choices = [choices.class.id(), choices.gender.id(), choices.item.id()];
    Some([owner.as_slice(), &hash?, &choices].concat())
}

fn unpack(id: u64, bytes: &[u8; TOKEN_BYTES]) -> Option<Token> {
    let (owner, rest) = bytes.split_first_chunk::<20>()?;
    let (hash, &[class, gender, item]) = rest.split_first_chunk::<32>()? else { return None };
    let choices = Choices {
        class: Class::from_id(class)?,
        gender: Gender::from_id(gender)?,
        item: Item::from_id(item)?,
    };
    Some(Token { id, owner: owner.into(), hash: Some(*hash), choices })
}
