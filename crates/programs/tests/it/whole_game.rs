//! A whole game, checked after every mint against the engine and against sums done by hand (I1, I3).

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use dungeon_miners_chain::dev::CHAIN_ID;
use dungeon_miners_engine::Run;

use crate::support::*;

const PLAYERS: [Address; 3] = [ALICE, BOB, CAROL];
const PRICE: u128 = 80_000_000_000_000_000;
const SHARE: u128 = PRICE / 4 * 3;
const ITEM_PRICES: [u128; 8] = [0, 50, 50, 50, 50, 75, 75, 100];
const ITEM_UNIT: u128 = 100_000_000_000_000;

type Hasher = fn(&[u8]) -> [u8; 32];

/// The game as the rules say it should stand, derived without reading the contract.
struct Books {
    game: Game,
    prev: B256,
    runs: Vec<Run<Hasher>>,
    balances: BTreeMap<Address, U256>,
    paid: u128,
}

impl Books {
    fn open(entropy: Entropy, curve: Curve) -> Self {
        let difficulty = NonZeroU64::new(200).unwrap();
        let game = Game::with(Settings { entropy, curve, difficulty, ..Settings::dev(TREASURY) });
        let accounts = PLAYERS.into_iter().chain([TREASURY, game.contracts.game]);
        Self {
            prev: keccak256((uint(CHAIN_ID), game.contracts.game).abi_encode_packed()),
            runs: Vec::new(),
            balances: accounts.map(|account| (account, game.chain.balance(account))).collect(),
            paid: 0,
            game,
        }
    }

    fn owner(id: u64) -> Address {
        PLAYERS[id as usize % PLAYERS.len()]
    }

    fn pot(&self) -> u128 {
        SHARE * self.runs.len() as u128 - self.paid
    }

    fn record(&mut self, from: Address, to: Address, wei: u128) {
        *self.balances.get_mut(&from).unwrap() -= uint(wei);
        *self.balances.get_mut(&to).unwrap() += uint(wei);
    }

    fn mint(&mut self) {
        let id = self.runs.len() as u64 + 1;
        let n = id as usize;
        let choices = Choices {
            class: Class::ALL[n % 4],
            gender: Gender::ALL[n / 4 % 2],
            item: if n % 3 == 1 { Item::ALL[n % 8] } else { Item::AncientBlessing },
        };
        let (player, game) = (Self::owner(id), &mut self.game);
        let (nonce, round) = (game.mint_call(player, choices).nonce, game.next_round());
        assert_eq!(game.mint(player, choices), id);
        game.seal_all();

        let entropy =
            if game.is_instant() { work(player, self.prev, nonce) } else { randomness(round) };
        let seed = keccak256([self.prev, entropy].concat());
        self.prev = keccak256([&seed[..8], &uint(id).abi_encode()].concat());
        assert_eq!(game.hash(id), self.prev.0);

        for run in &mut self.runs {
            run.enter(&self.prev.0);
        }
        self.runs.push(Run::spawn(keccak, self.prev.0, choices, game.settings.curve));
        let cost = PRICE + ITEM_PRICES[choices.item as usize] * ITEM_UNIT;
        self.record(player, self.game.contracts.game, cost);
    }

    fn claim(&mut self, id: u64) {
        let prize = SHARE * u128::from(id + 46) - self.paid;
        let (first, second) = (prize - prize / 10, prize / 10);
        let drawn = drawn(&self.game, id, first);
        let is_whole = self.game.is_instant() || drawn == id;
        assert_eq!(claimable(&self.game, id), if is_whole { prize } else { first });

        let receipt = self.game.send(Self::owner(id), &claimCall { tokenId: uint(id) });
        let claimed = Claimed {
            tokenId: uint(id),
            winner: Self::owner(id),
            first: uint(first),
            secondTokenId: uint(drawn),
            secondWinner: Self::owner(drawn),
            second: uint(second),
        };
        assert_eq!(events::<Claimed>(&receipt), [claimed]);
        self.paid += prize;
        self.record(self.game.contracts.game, Self::owner(id), first);
        self.record(self.game.contracts.game, Self::owner(drawn), second);

        let again = self.game.send(Self::owner(id), &claimCall { tokenId: uint(id) });
        assert_reverts(&again, PrizeTaken { tokenId: uint(id), lastClaimed: uint(id) });
    }

    fn sweep(&mut self) {
        let surplus = self.balances[&self.game.contracts.game].to::<u128>() - self.pot();
        returned::<withdrawTreasuryCall>(&self.game.send(BOB, &withdrawTreasuryCall));
        self.record(self.game.contracts.game, TREASURY, surplus);
    }

    fn check(&self) {
        for (id, run) in (1..).zip(&self.runs) {
            assert_eq!(self.game.miner(id), *run.miner(), "token {id} of {}", self.runs.len());
        }
        for (&account, &balance) in &self.balances {
            assert_eq!(self.game.chain.balance(account), balance, "{account}");
        }
        assert_eq!(self.game.view(&prizePotCall), uint(self.pot()));
    }
}

fn play_to_two_prizes(entropy: Entropy) {
    let mut books = Books::open(entropy, Curve::Standard);
    let mut prizes = 0;
    while prizes < 2 {
        books.mint();
        books.check();
        if let Some(index) = books.runs.len().checked_sub(47)
            && books.runs[index].miner().status == Status::Escaped
        {
            let id = index as u64 + 1;
            assert_eq!(books.game.replay(id).miner(), books.runs[index].miner());
            books.claim(id);
            books.check();
            books.sweep();
            books.check();
            prizes += 1;
        }
    }
    assert_eq!(books.game.chain.balance(books.game.contracts.game), U256::ZERO);
}

#[test]
fn a_classic_game_matches_the_engine() {
    let mut books = Books::open(Entropy::Beacon, Curve::Classic);
    (0..50).for_each(|_| books.mint());
    books.check();
}

#[test]
fn an_instant_game_matches_the_engine_and_accounts_for_every_wei() {
    play_to_two_prizes(Entropy::Instant);
}

#[test]
fn a_beacon_game_matches_the_engine_and_accounts_for_every_wei() {
    play_to_two_prizes(Entropy::Beacon);
}
