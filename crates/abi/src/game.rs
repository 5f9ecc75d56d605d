//! The declarations of the game and its renderers.

#[cfg(feature = "stylus")]
use stylus_sdk::prelude::AbiType;

alloy_sol_types::sol! {
    #![sol(extra_derives(Debug, PartialEq, Eq))]

    /// A Miner at one point of its run. An arriving one has its choices and zeros.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    #[derive(Default)]
    struct Miner {
        /// 0 exploring, 1 dead, 2 escaped, 3 arriving.
        uint8 status;
        uint8 classId;
        uint8 gender;
        uint8 item;
        /// The last chamber entered, 0 to 46.
        uint8 chamber;
        uint16 baseHp;
        uint16 baseAp;
        uint16 hp;
        uint16 ap;
        uint16 atk;
        uint16 spd;
        uint16 gold;
        /// Headgear, armor, pants, footwear, weapon.
        uint8[5] gear;
        uint8 curse;
        uint8 buff;
        uint8 debuff;
        uint8 revives;
        /// Skin tone, eye colour, eye type, mouth, hair type, hair colour.
        uint8[6] looks;
    }

    /// All that a client needs to replay a token itself.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    struct Token {
        address owner;
        /// Zero while the token is arriving.
        bytes32 hash;
        uint8 classId;
        uint8 gender;
        uint8 item;
    }

    /// One chamber of a run: what it held, and the Miner as it left.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    struct Chamber {
        uint8 encounter;
        Miner miner;
    }

    /// Where a beacon game's queue and pot stand. An instant game has only the first two.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    #[derive(Default)]
    struct Books {
        uint64 supply;
        /// How many tokens have hashes.
        uint64 sealedSupply;
        /// How many seasons have been closed. A mint joins the next.
        uint64 closedSeasons;
        /// How many of them have had their finales.
        uint64 finales;
        /// The time of the open season's newest mint, or 0 while it has none.
        uint64 lastMintAt;
        /// The time from which `shutDown` would succeed, or 0 while nothing waits for a round.
        uint64 shutDownAt;
        bool isShutDown;
        /// The newest token whose share has been won.
        uint64 cutOff;
        /// How many prizes have been won.
        uint64 wins;
        /// What the arriving tokens paid for their items, in thirty-seconds of the price.
        uint64 arrivingExtras;
        /// All the wei that tokens hold: prizes, second prizes and refunds.
        uint256 held;
        /// All the gifts that nobody has won.
        uint256 gifts;
        /// Those of them that the next win takes whatever it is, as their tokens are sealed.
        uint256 sealedGifts;
    }

    /// A token or a finale that waits for its round.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    struct Awaited {
        /// 0 until it has one.
        uint64 round;
        /// 0 for a finale.
        uint64 tokenId;
        /// The wei of the gifts that go with it.
        uint256 gift;
    }

    /// A season that has been closed.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    struct Season {
        /// Its newest token.
        uint64 lastId;
        /// Its finale's round, or 0 until it has one.
        uint64 round;
        bool isPlayed;
        /// Its finale's seed as a big-endian number, once that is played.
        uint64 seed;
    }

    /// A prize that a Miner won, by its escape or in a finale. Amounts are in wei.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    struct Win {
        uint64 tokenId;
        /// The token that drew the second prize.
        uint64 secondTokenId;
        uint256 first;
        uint256 second;
        /// Whether the Miner's own part has been collected, or was 0.
        bool isClaimed;
        /// All that the Miner can collect now.
        uint256 claimable;
        /// All that the drawn token can collect now.
        uint256 secondClaimable;
    }

    /// What a token's metadata says besides its Miner.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    #[derive(Default)]
    struct Standing {
        /// 0 in an instant game.
        uint64 season;
        /// What an unfinished Miner waits for: 0 the next mint to be sealed, 1 its own round, 2 its season's finale, 3 nothing, as the game is shut down.
        uint8 waitsFor;
        /// An arriving token's round, or 0 until it has one.
        uint64 round;
        /// The wei of its own prize, whether or not that has been collected.
        uint128 won;
        /// In an instant game, whether its prize can still be claimed.
        bool claimable;
    }

    /// The game: ERC-721 tokens, the proof-of-work mint, seasons and the prize pot.
    interface IDungeonMiners {
        event Transfer(address indexed from, address indexed to, uint256 indexed tokenId);
        event Approval(address indexed owner, address indexed approved, uint256 indexed tokenId);
        event ApprovalForAll(address indexed owner, address indexed operator, bool approved);
        event BatchMetadataUpdate(uint256 fromTokenId, uint256 toTokenId);
        /// A token was minted.
        event Mined(uint256 indexed tokenId, address indexed minter, uint8 classId, uint8 gender, uint8 item);
        /// A token will get its hash from this round. 0 means the next that `RoundFixed` names.
        event Committed(uint256 indexed tokenId, uint64 round);
        /// Every token and finale that had no round got this one.
        event RoundFixed(uint64 round);
        /// A token's hash was stored for good.
        event Sealed(uint256 indexed tokenId, bytes32 hash);
        /// A season will have its finale on this round. 0 means the next that `RoundFixed` names.
        event SeasonClosed(uint64 indexed season, uint256 lastId, uint64 round);
        /// Every run of a season is over. `seed` is as in `Season`, and a `PrizeWon` follows for each winner.
        event FinalePlayed(uint64 indexed season, uint64 seed);
        /// A gift went into the pot.
        event Sponsored(address indexed sponsor, uint256 amount);
        /// In a beacon game, a Miner won `first`, and a drawn token `second`. Each holds its wei until it is claimed.
        event PrizeWon(uint256 indexed tokenId, uint256 first, uint256 indexed secondTokenId, uint256 second);
        /// The beacon had stopped, and the game has ended for good.
        event ShutDown();
        /// A token's owner was paid the second prizes that it held.
        event SecondPrizesPaid(uint256 indexed tokenId, address indexed owner, uint256 amount);
        /// A token's owner was paid its refund.
        event Refunded(uint256 indexed tokenId, address indexed owner, uint256 amount);
        /// A Miner's own prize was paid. `second` is what this claim delivered to the drawn token's owner: all the second prizes that the token held, or 0.
        event Claimed(uint256 indexed tokenId, address indexed winner, uint256 first, uint256 secondTokenId, address indexed secondWinner, uint256 second);
        /// Follows each `Claimed`, and names the L2 block of the claim before it, or 0.
        event ClaimFollows(uint64 previousBlock);
        /// A recipient refused its part of a prize, which it can now `withdraw`.
        event PaymentDeferred(address indexed account, uint256 amount);
        /// An account withdrew all that it was owed.
        event Withdrawn(address indexed account, address indexed to, uint256 amount);
        /// The treasury was paid.
        event TreasuryWithdrawn(address indexed treasury, uint256 amount);

        error ERC721InvalidOwner(address owner);
        error ERC721NonexistentToken(uint256 tokenId);
        error ERC721IncorrectOwner(address sender, uint256 tokenId, address owner);
        error ERC721InvalidReceiver(address receiver);
        error ERC721InsufficientApproval(address operator, uint256 tokenId);
        error ERC721InvalidApprover(address approver);
        error ERC721InvalidOperator(address operator);

        /// The treasury is the zero address, or the game itself.
        error InvalidTreasury(address treasury);
        /// The address does not answer as this release's renderer does.
        error InvalidRenderer(address renderer);
        /// The price is not a whole number of gwei from 1 to below 2^64.
        error InvalidPrice(uint256 price);
        error InvalidDifficulty(uint64 difficulty);
        error InvalidCurve(uint8 curve);
        /// It is neither 2, for a beacon game, nor 0, for an instant one.
        error InvalidEntropy(uint8 entropy);
        /// The address does not answer as a beacon.
        error InvalidBeacon(address beacon);
        /// It is not from a minute to 30 days, in seconds.
        error InvalidLull(uint64 lull);
        /// The constructor has not run.
        error NotConstructed();

        error InvalidClass(uint8 classId);
        error InvalidGender(uint8 gender);
        error InvalidItem(uint8 item);
        error WrongPayment(uint256 sent, uint256 required);
        /// The work is outside the window: the nonce is wrong, another sender's, or stale.
        error InvalidNonce(uint256 nonce, bytes32 work);
        /// The sender has already minted at that turn, or has yet to reach it.
        error WrongTurn(uint256 turn, uint256 current);
        /// `challenge` and `mine` are for an instant game. Use `challengeOf` and `mineAt`.
        error UseMineAt();
        /// A call carries up to 64 rounds, and one signature for each.
        error InvalidSeals(uint256 rounds, uint256 signatures);
        /// Passed on from the beacon.
        error InvalidSignature(uint64 round);
        /// The beacon failed without a reason. It may have expired.
        error BeaconFailed(address beacon);
        /// The token is arriving, so it has no hash yet.
        error NotSealed(uint256 tokenId);
        /// ArbSys did not give the block's number.
        error BlockReadFailed(address source);
        error PageTooLarge(uint256 count, uint256 limit);
        error RendererFailed(address renderer);

        /// An instant game has no seasons, gifts, rounds or refunds.
        error BeaconGameOnly();
        /// The game has been shut down. Only claims, withdrawals and transfers go on.
        error GameShutDown();
        /// The open season has no token.
        error EmptySeason();
        /// Nothing waits for a round, so the game can't be shut down.
        error NothingAwaited();
        /// The close, or the shutdown, is allowed from this time on.
        error TooEarly(uint64 allowedAt);
        /// A gift must be more than 0, and leave the game's balance under 2^120 wei.
        error InvalidGift(uint256 amount);

        /// The Miner has won no prize, and the token holds no other money.
        error NotEscaped(uint256 tokenId, uint8 status);
        /// This Miner's prize has been claimed, or in an instant game a later Miner's, and the token holds no other money.
        error PrizeTaken(uint256 tokenId, uint256 lastClaimed);
        /// The owner is a contract that may not expect ETH, so the money stays with the token until an owner claims it.
        error OwnerMustClaim(uint256 tokenId, address owner);
        /// Too little gas is left to give a recipient its 100,000.
        error InsufficientGas(uint256 left, uint256 required);
        error NothingOwed(address account);
        /// `withdraw` was asked to pay the zero address, or the game itself.
        error InvalidRecipient(address to);
        error PaymentFailed(address to, uint256 amount);
        /// A function that pays was called while one of them was paying.
        error ReentrantCall();

        function treasury() external view returns (address);
        /// The treasury, for marketplaces to attribute the collection to. It has no power.
        function owner() external view returns (address);
        function renderer() external view returns (address);
        function beacon() external view returns (address);
        /// In wei, without an item.
        function price() external view returns (uint256);
        /// The expected number of hashes for one mint.
        function difficulty() external view returns (uint64);
        /// 0 standard, 1 classic.
        function curve() external view returns (uint8);
        /// 2 for a beacon game, and 0 for an instant one.
        function entropy() external view returns (uint8);
        /// The seconds without a mint after which anyone may close a season. 0 in an instant game.
        function lull() external view returns (uint64);

        /// `turn` counts the sender's mints, or in an instant game everybody's. A nonce is valid when `low <= keccak(sender, prev, nonce) < high`.
        function challengeOf(address sender) external view returns (uint256 turn, bytes32 prev, uint256 low, uint256 high);
        function isValidNonce(address sender, uint256 nonce) external view returns (bool);
        function mintPrice(uint8 item) external view returns (uint256);
        function mineAt(uint256 turn, uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);
        /// `sealRounds`, and then `mineAt`.
        function sealAndMineAt(uint64[] calldata rounds, bytes[] calldata signatures, uint256 turn, uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);
        /// In an instant game, the challenge that all senders share.
        function challenge() external view returns (bytes32 prev, uint256 low, uint256 high);
        /// In an instant game, `mineAt` at the current turn.
        function mine(uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);

        /// Seals up to 256 tokens and finales. It does nothing unless the oldest in the queue has this round.
        function sealRound(uint64 round, bytes calldata signature) external;
        /// `sealRound` for each of up to 64 rounds in turn, and up to 256 tokens and finales in all. Name no more than that, or a seal in between can change the cost.
        function sealRounds(uint64[] calldata rounds, bytes[] calldata signatures) external;
        /// The round to seal next, or 0 if the queue is empty or its oldest has no round yet.
        function awaitedRound() external view returns (uint64);
        /// Up to `count` of the tokens and finales that wait for their rounds, oldest first. `count` is at most 1,000.
        function getQueue(uint256 count) external view returns (Awaited[] memory);
        /// In a sequencer's block, gives a round to the tokens and finales that have none: those from the delayed inbox, or from while the queue was 60 days behind.
        function seal() external;
        /// The round that gives, or gave, a token its hash. 0 until it has one.
        function roundOf(uint256 tokenId) external view returns (uint64);
        /// The rounds of up to `count` tokens from `firstId` on. `count` is at most 1,000.
        function getRounds(uint256 firstId, uint256 count) external view returns (uint64[] memory);
        /// How many tokens have hashes. The rest are arriving.
        function sealedSupply() external view returns (uint256);
        /// The round that a mint would get now, or the first from `notBefore` if that is later. 0 outside a sequencer's block.
        function nextRound(uint64 notBefore) external view returns (uint64);

        function totalSupply() external view returns (uint256);
        function hashOf(uint256 tokenId) external view returns (bytes32);
        function getMiner(uint256 tokenId) external view returns (Miner memory);
        /// The Miner after `chamber`, or as far as it got.
        function getMinerAt(uint256 tokenId, uint8 chamber) external view returns (Miner memory);
        /// Each chamber that the Miner has entered.
        function getRun(uint256 tokenId) external view returns (Chamber[] memory);
        /// Up to `count` Miners from `firstId` on. `count` is at most 100.
        function getMiners(uint256 firstId, uint256 count) external view returns (Miner[] memory);
        /// Up to `count` tokens from `firstId` on, with no replay. `count` is at most 1,000.
        function getTokens(uint256 firstId, uint256 count) external view returns (Token[] memory);

        /// Once `lull` has passed since the open season's newest mint, commits it to a finale. Anyone may call it.
        function closeSeason() external;
        /// Adds to the pot, with the next token's share, or to the finale if the season closes first.
        function sponsor() external payable;
        /// Once the oldest round in the queue is over 90 days old, ends the game and opens refunds. Anyone may call it.
        function shutDown() external;
        function getBooks() external view returns (Books memory);
        /// Up to `count` closed seasons after the first `skip`. `count` is at most 1,000.
        function getSeasons(uint256 skip, uint256 count) external view returns (Season[] memory);
        /// Up to `count` prizes after the first `skip`, in the order in which they were won. `count` is at most 1,000.
        function getWins(uint256 skip, uint256 count) external view returns (Win[] memory);

        /// All the wei that is still to be won, or that tokens hold.
        function prizePot() external view returns (uint256);
        /// The id of the last Miner that claimed, or 0.
        function lastClaimed() external view returns (uint256);
        /// The L2 block of the last claim, or 0.
        function lastClaimBlock() external view returns (uint64);
        /// All that the token can collect now: its prize, second prizes and refund. In an instant game, its whole prize.
        function claimable(uint256 tokenId) external view returns (uint256);
        function claim(uint256 tokenId) external;
        /// As `claim`, by anyone, for an owner that has no code, has an EIP-7702 delegation, or has minted. In an instant game it needs approval instead.
        function claimFor(uint256 tokenId) external;
        /// `sealRounds` unless the game is shut down, and then `claimFor`, or for the owner `claim`. Without `withSecond` it calls no account but the owner.
        function sealAndClaim(uint64[] calldata rounds, bytes[] calldata signatures, uint256 tokenId, bool withSecond) external;
        function owed(address account) external view returns (uint256);
        function totalOwed() external view returns (uint256);
        function withdraw(address to) external;
        function withdrawTreasury() external;

        function name() external view returns (string memory);
        function symbol() external view returns (string memory);
        function tokenURI(uint256 tokenId) external view returns (string memory);
        /// The picture in `tokenURI`, as plain SVG.
        function tokenSVG(uint256 tokenId) external view returns (string memory);
        function contractURI() external view returns (string memory);

        function supportsInterface(bytes4 interfaceId) external view returns (bool);
        function balanceOf(address owner) external view returns (uint256);
        function ownerOf(uint256 tokenId) external view returns (address);
        function getApproved(uint256 tokenId) external view returns (address);
        function isApprovedForAll(address owner, address operator) external view returns (bool);
        function approve(address to, uint256 tokenId) external;
        function setApprovalForAll(address operator, bool approved) external;
        function transferFrom(address from, address to, uint256 tokenId) external;
        function safeTransferFrom(address from, address to, uint256 tokenId) external;
        function safeTransferFrom(address from, address to, uint256 tokenId, bytes calldata data) external;
    }

    /// Turns any Miner into metadata and a picture. It knows no game and no token.
    interface IRenderer {
        /// The portraits program holds no code.
        error InvalidPortraits(address portraits);
        /// A field of the Miner, or an encounter, is out of range.
        error MalformedMiner();
        error PortraitsFailed(address portraits);

        function portraits() external view returns (address);
        /// `encounters` has one byte for each chamber entered.
        function renderURI(uint256 tokenId, Miner calldata miner, bytes calldata encounters, Standing calldata standing) external view returns (string memory);
        function renderSVG(Miner calldata miner, bytes calldata encounters) external view returns (string memory);
        function contractURI() external view returns (string memory);
    }

    /// Draws the portrait of a Miner whose run is over.
    interface IPortraits {
        /// A field of the Miner is out of range.
        error MalformedMiner();

        function portraitSVG(Miner calldata miner) external view returns (string memory);
        /// As the renderer's, so that a game need not pay to enter both programs.
        function renderURI(uint256 tokenId, Miner calldata miner, bytes calldata encounters, Standing calldata standing) external view returns (string memory);
    }
}
