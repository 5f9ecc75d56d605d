//! The demo's game: its players, and what they do on the chain.

use alloy_primitives::{Address, U256, keccak256};
use alloy_sol_types::SolCall;
use anyhow::{Result, ensure};
use console::Color;
use dungeon_miners_abi::IDungeonMiners::{hashOfCall, sponsorCall};
use dungeon_miners_chain::dev::CHAIN_ID;
use dungeon_miners_client::{Payout, Round, Step, Token, Tokens};
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, Tx};
use dungeon_miners_engine::{Choices, Class, Entropy, Hash, Item, Status, hashes};
use dungeon_miners_programs::{Settings, devnet};

use crate::local_game::{self, LocalGame};

/// The best item. With it about one Miner in 14 escapes, so the chance that a demo needs 400
/// mints is below one in ten billion, and that many still take only seconds.
pub const ITEM: Item = Item::AncientBlessing;

/// What a sponsor gives before the first mint: 1 ETH.
const GIFT: u64 = 1_000_000_000_000_000_000;

/// The sponsor, who also does what anybody may.
const BYSTANDER: Address = DEV_ACCOUNTS[5].address;

/// A player.
pub struct House {
    pub name: &'static str,
    pub class: Class,
    pub colour: Color,
    pub address: Address,
}

pub const HOUSES: [House; 4] = [
    house(1, "Ironhand", Class::Warrior, Color::Yellow),
    house(2, "Starfall", Class::Mage, Color::Blue),
    house(3, "Greenbough", Class::Ranger, Color::Green),
    house(4, "Nightshade", Class::Assassin, Color::Magenta),
];

const fn house(account: usize, name: &'static str, class: Class, colour: Color) -> House {
    House { name, class, colour, address: DEV_ACCOUNTS[account].address }
}

/// One mint.
pub struct Turn {
    pub token: Token,
    pub hashes: u64,
    /// What it did to the Miners ahead.
    pub steps: Vec<Step>,
}

/// A game in progress.
pub struct Playthrough {
    chain: Chain,
    game: LocalGame,
    rng: fastrand::Rng,
    mint_gas: u64,
    /// The round of the newest Miner, which the next mint carries, as a player's would.
    unsealed: Option<Round>,
    pub settings: Settings,
    pub tokens: Tokens,
    pub hashes: u64,
    pub gift: U256,
}

impl Playthrough {
    pub fn start(seed: u64, entropy: Entropy) -> Result<Self> {
        let (mut chain, operator) = (Chain::new(), DEV_ACCOUNTS[0].address);
        let settings = Settings { entropy, ..Settings::dev(operator) };
        let contracts = devnet::deploy(&mut chain, operator, &settings)?;
        let game = LocalGame::at(&chain, contracts.game)?;
        let gift = game.lull.map_or(U256::ZERO, |_| U256::from(GIFT));
        if !gift.is_zero() {
            let tx = Tx::call(BYSTANDER, game.address, sponsorCall.abi_encode()).value(gift);
            ensure!(chain.send(tx).is_success(), "the game refused the gift");
        }
        Ok(Self {
            chain,
            game,
            rng: fastrand::Rng::with_seed(seed),
            mint_gas: 0,
            unsealed: None,
            tokens: Tokens::new(settings.curve, Vec::new()),
            settings,
            hashes: 0,
            gift,
        })
    }

    /// One of the houses mines a nonce and mints.
    pub fn mint(&mut self) -> Result<Turn> {
        let House { address: owner, class, .. } = HOUSES[usize::from(self.rng.u8(..4))];
        let choices = Choices { class, item: ITEM, ..local_game::random_choices(&mut self.rng) };
        let challenge = self.game.challenge(&self.chain, owner)?;
        let solution = local_game::solve(owner, &challenge, self.rng.u64(..))?;
        let (work, carried) = ((&challenge, &solution), self.unsealed.as_slice());
        let (id, gas_used) = self.game.mint(&mut self.chain, owner, work, choices, carried)?;
        self.unsealed = self.game.await_round(&mut self.chain)?;

        let token = Token { id, owner, hash: Some(self.newest_hash(id)?), choices };
        self.tokens.push(token);
        self.mint_gas += gas_used;
        self.hashes += solution.counter + 1;
        Ok(Turn { token, hashes: solution.counter + 1, steps: self.tokens.steps(id) })
    }

    /// Once a token's round is out, anyone can work out the hash that the chain is going to store.
    fn newest_hash(&self, id: u64) -> Result<Hash> {
        let Some(round) = &self.unsealed else {
            return Ok(self.view(&hashOfCall { tokenId: U256::from(id) })?.0.0);
        };
        let keccak = |bytes: &[u8]| keccak256(bytes).0;
        let prev = self.tokens.all().last().and_then(|token| token.hash);
        let prev = prev.unwrap_or(hashes::genesis(&keccak, CHAIN_ID, &self.game.address.0.0));
        Ok(hashes::token_hash(&keccak, &hashes::seed(&keccak, &prev, &round.randomness), id))
    }

    /// Seals all that waits, since no mint is coming to carry its round.
    pub fn seal(&mut self) -> Result<()> {
        self.unsealed = None;
        self.game.seal_all(&mut self.chain, BYSTANDER).map(drop)
    }

    /// Sends a call that anybody may make.
    pub fn send(&mut self, call: &impl SolCall) -> Result<()> {
        self.game.send(&mut self.chain, BYSTANDER, call).map(drop)
    }

    pub fn wait(&mut self, seconds: u64) {
        self.chain.advance_time(seconds);
    }

    pub fn has_seasons(&self) -> bool {
        self.game.lull.is_some()
    }

    pub fn address(&self) -> Address {
        self.game.address
    }

    pub fn balance(&self, account: Address) -> U256 {
        self.chain.balance(account)
    }

    /// Claims, and checks that the ETH that the game reports has really arrived.
    pub fn claim(&mut self, token: &Token) -> Result<(Payout, u64)> {
        let before = HOUSES.map(|house| self.chain.balance(house.address));
        let (claimed, gas_used) = self.game.claim(&mut self.chain, token.owner, token.id)?;
        for (house, before) in HOUSES.iter().zip(before) {
            let parts = [(claimed.winner, claimed.first), (claimed.second_winner, claimed.second)];
            let due: U256 =
                parts.iter().filter(|(to, _)| *to == house.address).map(|(_, wei)| wei).sum();
            ensure!(
                self.chain.balance(house.address) == before + due,
                "{} was mispaid",
                house.name
            );
        }
        Ok((claimed, gas_used))
    }

    /// Calls a view, and gives the gas that it used.
    pub fn view<C: SolCall>(&self, call: &C) -> Result<(C::Return, u64)> {
        self.game.measured_view(&self.chain, call)
    }

    /// Of the Miners with this status, the newest of those that got furthest.
    pub fn deepest(&self, status: Status) -> Option<&Token> {
        let miners = self.tokens.all().iter().map(|token| (token, self.tokens.miner(token)));
        let deepest =
            miners.filter(|(_, miner)| miner.status == status).max_by_key(|(_, m)| m.chamber);
        deepest.map(|(token, _)| token)
    }

    pub fn mean_mint_gas(&self) -> u64 {
        self.mint_gas.checked_div(self.tokens.all().len() as u64).unwrap_or_default()
    }
}
