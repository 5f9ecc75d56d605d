//! The errors of the game and its beacon, each as a sentence that says what to do.

use dungeon_miners_abi::IBeacon::IBeaconErrors;
use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors as Error;
use dungeon_miners_client::earlier::IOrderedGame::IOrderedGameErrors;
use dungeon_miners_engine::Status;

use crate::text::format::eth;
use crate::text::seasons::countdown;

/// What went wrong, and what to do about it.
pub type Advice = (String, &'static str);

/// For an error that our contracts would never give it.
pub const UPDATE: &str = "Check with `dungeon-miners doctor` that the game is of a known release";

/// Makes an [`Advice`].
macro_rules! because {
    ($($cause:expr),+ => $advice:expr) => { (format!($($cause),+), $advice) };
}
pub(super) use because;

pub fn false_signature(round: u64) -> Advice {
    because!("that is not the signature of round {round}" => "Ask another relay with --relay")
}

/// The errors of an earlier release's beacon game.
pub fn ordered_game(error: &IOrderedGameErrors) -> Advice {
    match error {
        IOrderedGameErrors::RoundOverdue(e) => {
            because!("mints have stopped until round {} is sealed", e.round
            => "Run `dungeon-miners seal`, with a --relay that has that round")
        }
        IOrderedGameErrors::EarlierPrizeUnpaid(e) => {
            because!("Miner #{} escaped before #{}, and must be paid first", e.earlierId, e.tokenId
                => "Claim again, which pays both")
        }
    }
}

pub fn beacon(error: &IBeaconErrors) -> Advice {
    match error {
        IBeaconErrors::InvalidBeaconSettings(_) => {
            because!("the beacon's key or period is malformed"
            => "Deploy it with scripts/deploy.sh")
        }
        IBeaconErrors::InvalidBatch(e) => {
            because!("the beacon cannot read {} bytes as rounds", e.length => UPDATE)
        }
        IBeaconErrors::InvalidSignature(e) => false_signature(e.round),
        IBeaconErrors::PrecompileFailed(e) => because!("the precompile at {} failed", e.precompile
            => "A beacon needs ArbOS 50 or later"),
    }
}

/// `now` is the chain's time, if that is known.
pub fn game(error: &Error, now: Option<u64>) -> Advice {
    const REDEPLOY: &str = "Deploy again with a valid one";
    match error {
        Error::ERC721InvalidOwner(e) => because!("{} cannot own Miners", e.owner
            => "Name another address"),
        Error::ERC721NonexistentToken(e) => because!("Miner #{} does not exist", e.tokenId
            => "`dungeon-miners stats` shows how many do"),
        Error::ERC721IncorrectOwner(e) => {
            because!("Miner #{} belongs to {}, not to {}", e.tokenId, e.owner, e.sender
                => "Use its owner's key")
        }
        Error::ERC721InvalidReceiver(e) => because!("{} does not accept Miners", e.receiver
            => "Choose a wallet, or a contract that takes ERC-721 tokens"),
        Error::ERC721InsufficientApproval(e) => {
            because!("{} neither owns Miner #{} nor is approved for it", e.operator, e.tokenId
                => "Use its owner's key")
        }
        Error::ERC721InvalidApprover(e) => because!("{} may not approve for this Miner", e.approver
            => "Use its owner's key"),
        Error::ERC721InvalidOperator(e) => because!("{} cannot be an operator", e.operator
            => "Name another address"),

        Error::InvalidTreasury(e) => because!("{} cannot be the treasury", e.treasury => REDEPLOY),
        Error::InvalidRenderer(e) => {
            because!("the renderer {} holds no code", e.renderer => REDEPLOY)
        }
        Error::InvalidPrice(e) => {
            because!("a price of {} wei is not a whole number of gwei below 2^64", e.price
                => REDEPLOY)
        }
        Error::InvalidDifficulty(e) => because!("the difficulty is {}", e.difficulty => REDEPLOY),
        Error::InvalidCurve(e) => because!("there is no curve {}", e.curve => REDEPLOY),
        Error::InvalidEntropy(e) => because!("there is no entropy mode {}", e.entropy => REDEPLOY),
        Error::InvalidLull(e) => {
            because!("a lull of {} seconds is not from a minute to 30 days", e.lull => REDEPLOY)
        }
        Error::NotConstructed(_) => because!("this game's constructor never ran"
            => "Deploy it again with scripts/deploy.sh"),

        Error::InvalidClass(e) => because!("the game has no class {}", e.classId => UPDATE),
        Error::InvalidGender(e) => because!("the game has no gender {}", e.gender => UPDATE),
        Error::InvalidItem(e) => because!("the game has no item {}", e.item => UPDATE),
        Error::WrongPayment(e) => {
            because!("the mint costs {}, not {}", eth(e.required), eth(e.sent)
            => "Send exactly that")
        }
        Error::InvalidNonce(e) => {
            because!("nonce {} is stale, or was mined for another address", e.nonce
                => "Mine a new one")
        }
        Error::NotSealed(e) => because!("Miner #{} has no hash yet", e.tokenId
            => "Wait a moment, and run `dungeon-miners seal`"),
        Error::BlockReadFailed(e) => because!("the game could not read a block from {}", e.source
            => "Try again, or try another endpoint"),
        Error::PageTooLarge(e) => {
            because!("a page of {} tokens is over the game's limit of {}", e.count, e.limit
                => UPDATE)
        }
        Error::RendererFailed(e) => because!("the renderer at {} gave no picture", e.renderer
            => "It may have expired: run `dungeon-miners doctor`"),

        Error::InvalidBeacon(e) => because!("{} is not a beacon", e.beacon => "Check --beacon"),
        Error::BeaconFailed(e) => because!("the beacon at {} gave no answer", e.beacon
            => "It may have expired: run `dungeon-miners doctor`"),
        Error::InvalidSignature(e) => false_signature(e.round),
        Error::UseMineAt(_) => because!("a beacon game mints with `mineAt`" => UPDATE),
        Error::WrongTurn(e) => {
            because!("the nonce is for this account's turn {}, and it is at turn {}", e.turn, e.current
                => "Something else mints with this key: see `dungeon-miners list` before you mint again")
        }
        Error::InvalidSeals(e) => {
            because!("a call cannot carry {} rounds with {} signatures", e.rounds, e.signatures => UPDATE)
        }

        Error::BeaconGameOnly(_) => {
            because!("an instant game has no seasons, gifts or refunds" => "Those need a beacon game")
        }
        Error::GameShutDown(_) => because!("the game has been shut down for good"
            => "`dungeon-miners claim` collects prizes and refunds"),
        Error::EmptySeason(_) => because!("the open season has no Miner yet"
            => "It begins with the next mint"),
        Error::NothingAwaited(_) => {
            because!("it waits for no round, so nothing shows that its beacon has stopped"
            => "If that has, `dungeon-miners close --no-wait` begins the 90 days")
        }
        Error::TooEarly(e) => {
            let when = match now {
                Some(now) => format!("in {}", countdown(e.allowedAt.saturating_sub(now))),
                None => format!("from Unix time {}", e.allowedAt),
            };
            because!("it is too early, and will be allowed {when}"
                => "`dungeon-miners stats` shows how the season stands")
        }
        Error::InvalidGift(e) => because!("the game takes no gift of {}", eth(e.amount)
            => "Name an amount above 0, such as 0.5ether"),
        Error::OwnerMustClaim(e) => {
            because!("Miner #{} belongs to {}, a contract that may not expect ETH", e.tokenId, e.owner
                => "The money stays with the token, until that owner or a later one claims it")
        }

        Error::NotEscaped(e) if e.status == Status::Dead.id() => {
            because!("Miner #{} died in the dungeon, and holds no prize", e.tokenId
                => "`dungeon-miners list` shows which of yours can claim")
        }
        Error::NotEscaped(e) => because!("Miner #{} has not escaped yet", e.tokenId
            => "`dungeon-miners watch --claim` claims as soon as it does"),
        Error::PrizeTaken(e) if e.tokenId == e.lastClaimed => {
            because!("Miner #{} has already claimed its prize", e.tokenId
                => "If the prize never arrived, `dungeon-miners withdraw` collects it")
        }
        Error::PrizeTaken(e) => {
            because!("Miner #{} escaped later and claimed first, which left #{} nothing",
                e.lastClaimed, e.tokenId
                => "Next time, let `dungeon-miners watch --claim` claim at once")
        }
        Error::InsufficientGas(e) => {
            because!("the claim had {} gas left and needed {} for a payout", e.left, e.required
                => "Claim again")
        }
        Error::NothingOwed(e) => because!("the game owes {} nothing", e.account
            => "For an escaped Miner's prize, use `dungeon-miners claim`"),
        Error::InvalidRecipient(e) => because!("{} cannot be paid", e.to
            => "Name another address with --to"),
        Error::PaymentFailed(e) => {
            because!("{} refused {}, which stays in the game", e.to, eth(e.amount)
            => "It must be an address that accepts payments")
        }
        Error::ReentrantCall(_) => because!("the game was called again while it was paying"
            => "Use a wallet that does not call the game when it is paid"),
    }
}
