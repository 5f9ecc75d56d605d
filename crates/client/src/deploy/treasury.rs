//! Whether an account is fit to take a game's income for good.

use std::fmt;

use alloy_primitives::{Address, U256, address, hex};
use alloy_rpc_types_eth::state::StateOverridesBuilder;
use dungeon_miners_abi::IDungeonMiners::totalSupplyCall;
use dungeon_miners_chain::dev::DEV_ACCOUNTS;
use dungeon_miners_engine::prize::ETHER;

use super::quote::PATRON;
use crate::node::{View, request_with};
use crate::{Block, Node, Result};

/// Accounts whose keys are in tools' manuals, besides the devnet's own.
const PUBLIC_ACCOUNTS: [Address; 17] = [
    // The rest of Hardhat's twenty.
    address!("0xa0Ee7A142d267C1f36714E4a8F75612F20a79720"),
    address!("0xBcd4042DE499D14e55001CcbB24a551F3b954096"),
    address!("0x71bE63f3384f5fb98995898A86B02Fb2426c5788"),
    address!("0xFABB0ac9d68B0B445fB7357272Ff202C5651694a"),
    address!("0x1CBd3b2770909D4e10f157cABC84C7264073C9Ec"),
    address!("0xdF3e18d64BC6A983f673Ab319CCaE4f1a57C7097"),
    address!("0xcd3B766CCDd6AE721141F452C550Ca635964ce71"),
    address!("0x2546BcD3c84621e976D8185a91A922aE77ECEc30"),
    address!("0xbDA5747bFD65F08deb54cb465eB87D40e51B197E"),
    address!("0xdD2FD4581271e230360230F9337D5c0430Bf44C0"),
    address!("0x8626f6940E2eb28930eFb4CeF49B2d1F2C9C1199"),
    // The first of Ganache's, of Truffle's, and of the phrase "abandon … about".
    address!("0x90F8bf6A479f320ead074411a4B0e7944Ea8c9C1"),
    address!("0x627306090abaB3A6e1400e9345bC60c78a8BEf57"),
    address!("0x9858EfFD232B4033E47d90003D41EC34EcaEda94"),
    // Those of the keys 1, 2 and 3.
    address!("0x7E5F4552091A69125d5DfCb7b8C2659029395Bdf"),
    address!("0x2B5AD5c4795c026514f8317c7a215E218DcCD6cF"),
    address!("0x6813Eb9362372EEF6200f3b1dbC3f819671cBA69"),
];

/// A key whose address follows a pattern for this many hex digits takes about 2^60 tries to find.
const PATTERN_DIGITS: usize = 15;

/// What is wrong with a treasury, or may be. It reads as the rest of a sentence about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreasuryFlaw {
    /// A trial payment to it failed.
    RefusesEth,
    /// It has no code, and its digits are too regular for anybody to have its key.
    BurnAddress,
    /// Anybody can look up its key.
    PublicKey,
    /// It takes ETH, but is a token's contract.
    Token,
    /// It has no code, no ETH and no transaction on this chain.
    Unused,
}

impl TreasuryFlaw {
    /// Looks at the account, and tries a payment to it in a call that changes nothing.
    ///
    /// # Errors
    ///
    /// The endpoint's failure.
    pub async fn of(node: &Node, treasury: Address) -> Result<Option<Self>> {
        let is_dev = DEV_ACCOUNTS.iter().any(|account| account.address == treasury);
        if is_dev || PUBLIC_ACCOUNTS.contains(&treasury) {
            return Ok(Some(Self::PublicKey));
        }
        if node.code(treasury).await?.is_empty() {
            if is_made_up(treasury) {
                return Ok(Some(Self::BurnAddress));
            }
            let is_unused = node.balance(treasury, Block::Latest).await?.is_zero()
                && node.nonce(treasury, Block::Latest).await? == 0;
            return Ok(is_unused.then_some(Self::Unused));
        }
        match try_payment(node, treasury).await {
            Ok(()) => {}
            Err(error) if error.is_unanswered() => return Err(error),
            // Endpoints word a failed call in many ways. If a plain account can be paid, then it is
            // the treasury that refuses and not the endpoint.
            Err(_) => return try_payment(node, PATRON).await.map(|()| Some(Self::RefusesEth)),
        }
        let views = [View::new(treasury, &totalSupplyCall)];
        Ok(node.read_head(&views, Block::Latest).await?.get(&views[0]).map(|_| Self::Token))
    }

    /// Whether the income would certainly be lost. The other flaws are only doubts.
    pub fn loses_income(self) -> bool {
        matches!(self, Self::RefusesEth | Self::BurnAddress | Self::PublicKey)
    }
}

impl fmt::Display for TreasuryFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RefusesEth => "refuses ETH, so the income could never leave the game",
            Self::BurnAddress => "is a burn address, so the income would be lost for good",
            Self::PublicKey => "has a key that is public, so anybody could take the income",
            Self::Token => "is a token's contract, which may have no way to pass the income on",
            Self::Unused => {
                "has never been used on this chain. Make sure that it is yours here: a Safe on \
                 another chain is not"
            }
        })
    }
}

/// The game pays with no calldata, and with all the gas that it has.
async fn try_payment(node: &Node, to: Address) -> Result<()> {
    let state = StateOverridesBuilder::default().with_balance(PATRON, U256::from(u128::MAX));
    let request = request_with(to, Vec::new()).from(PATRON).value(U256::from(ETHER));
    node.suppose(request, state.build()).await.map(drop)
}

/// Whether a long run of its digits only repeats what came just before.
fn is_made_up(address: Address) -> bool {
    let digits = hex::encode(address).into_bytes();
    (1..=20).any(|period| {
        let mut runs = digits[period..].windows(PATTERN_DIGITS).zip(digits.windows(PATTERN_DIGITS));
        runs.any(|(later, earlier)| later == earlier)
    })
}

#[cfg(test)]
mod tests {
    use alloy_primitives::keccak256;

    use super::*;

    #[test]
    fn burn_addresses_and_placeholders_are_told_from_real_and_vanity_ones() {
        let is_burn = |text: &str| is_made_up(text.parse().unwrap());
        for made_up in [
            "0x000000000000000000000000000000000000dead",
            "0x0000000000000000000000000000000000000001",
            "0xdead000000000000000042069420694206942069",
            "0xdeadbeefdeadbeefdeadbeefdeadbeefdeadbeef",
            "0xeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee",
            "0x1234567890123456789012345678901234567890",
            "0xa4b000000000000000000073657175656e636572",
        ] {
            assert!(is_burn(made_up), "{made_up}");
        }
        assert!(!is_burn("0x00000000000000adc04c56bf30ac9d3c0aaf14dc"));
        let random = |seed: u32| Address::from_word(keccak256(seed.to_be_bytes()));
        assert!(!(0..1_000).map(random).any(is_made_up));
    }
}
