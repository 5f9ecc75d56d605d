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

    /// The game: ERC-721 tokens, the proof-of-work mint and the prize pot.
    interface IDungeonMiners {
        event Transfer(address indexed from, address indexed to, uint256 indexed tokenId);
        event Approval(address indexed owner, address indexed approved, uint256 indexed tokenId);
        event ApprovalForAll(address indexed owner, address indexed operator, bool approved);
        event BatchMetadataUpdate(uint256 fromTokenId, uint256 toTokenId);
        /// A token was minted.
        event Mined(uint256 indexed tokenId, address indexed minter, uint8 classId, uint8 gender, uint8 item);
        /// A token will get its hash from this round. 0 means the next that `RoundFixed` names.
        event Committed(uint256 indexed tokenId, uint64 round);
        /// Every token that had no round got this one.
        event RoundFixed(uint64 round);
        /// A token's hash was stored for good.
        event Sealed(uint256 indexed tokenId, bytes32 hash);
        /// A prize was claimed. `first` and `second` are in wei.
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
        /// This round, the oldest arriving token's, is over 10 minutes old. Seal it first.
        error RoundOverdue(uint64 round);
        /// A mint carries up to 8 rounds, and one signature for each.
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

        error NotEscaped(uint256 tokenId, uint8 status);
        /// This Miner, or a later one, has claimed the prize.
        error PrizeTaken(uint256 tokenId, uint256 lastClaimed);
        /// Call `claimFor(earlierId)` first.
        error EarlierPrizeUnpaid(uint256 tokenId, uint256 earlierId);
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

        /// `turn` counts the sender's mints, or in an instant game everybody's. A nonce is valid when `low <= keccak(sender, prev, nonce) < high`.
        function challengeOf(address sender) external view returns (uint256 turn, bytes32 prev, uint256 low, uint256 high);
        function isValidNonce(address sender, uint256 nonce) external view returns (bool);
        function mintPrice(uint8 item) external view returns (uint256);
        function mineAt(uint256 turn, uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);
        /// `sealRound` for each round in turn, up to 256 tokens in all, and then `mineAt`.
        function sealAndMineAt(uint64[] calldata rounds, bytes[] calldata signatures, uint256 turn, uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);
        /// In an instant game, the challenge that all senders share.
        function challenge() external view returns (bytes32 prev, uint256 low, uint256 high);
        /// In an instant game, `mineAt` at the current turn.
        function mine(uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);

        /// Gives up to 256 tokens their hashes. It does nothing unless the oldest arriving token has this round.
        function sealRound(uint64 round, bytes calldata signature) external;
        /// In a sequencer's block, gives a round to the tokens that came through the delayed inbox.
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

        function prizePot() external view returns (uint256);
        /// The id of the last Miner that claimed, or 0.
        function lastClaimed() external view returns (uint256);
        /// The L2 block of the last claim, or 0.
        function lastClaimBlock() external view returns (uint64);
        /// The whole prize, second prize included, or 0.
        function claimable(uint256 tokenId) external view returns (uint256);
        function claim(uint256 tokenId) external;
        /// As `claim`, and the owner is paid. Anyone may call it, but in an instant game only an approved account.
        function claimFor(uint256 tokenId) external;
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
        function renderURI(uint256 tokenId, Miner calldata miner, bytes calldata encounters, bool claimable) external view returns (string memory);
        function renderSVG(Miner calldata miner, bytes calldata encounters) external view returns (string memory);
        function contractURI() external view returns (string memory);
    }

    /// Draws the portrait of a Miner whose run is over.
    interface IPortraits {
        /// A field of the Miner is out of range.
        error MalformedMiner();

        function portraitSVG(Miner calldata miner) external view returns (string memory);
        /// As the renderer's, so that a game need not pay to enter both programs.
        function renderURI(uint256 tokenId, Miner calldata miner, bytes calldata encounters, bool claimable) external view returns (string memory);
    }
}
