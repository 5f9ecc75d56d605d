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
        /// A token's hash was stored for good: with its mint in `instant` mode, later in `sealed`.
        event Sealed(uint256 indexed tokenId, bytes32 hash);
        /// A prize was claimed. `first` and `second` are in wei.
        event Claimed(uint256 indexed tokenId, address indexed winner, uint256 first, uint256 secondTokenId, address indexed secondWinner, uint256 second);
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
        /// The renderer holds no code.
        error InvalidRenderer(address renderer);
        /// The price is not a whole number of gwei from 1 to below 2^64.
        error InvalidPrice(uint256 price);
        error InvalidDifficulty(uint64 difficulty);
        error InvalidCurve(uint8 curve);
        error InvalidEntropy(uint8 entropy);
        /// `sealed` mode needs the block-hash history contract, and this chain has none.
        error HistoryUnavailable(address history);
        /// The constructor has not run.
        error NotConstructed();

        error InvalidClass(uint8 classId);
        error InvalidGender(uint8 gender);
        error InvalidItem(uint8 item);
        error WrongPayment(uint256 sent, uint256 required);
        /// The work is outside the window: the nonce is wrong, another sender's, or stale.
        error InvalidNonce(uint256 nonce, bytes32 work);
        /// The token was minted in this block, so it has no hash yet.
        error NotSealed(uint256 tokenId);
        /// ArbSys or the history contract failed, or gave no usable answer.
        error BlockReadFailed(address source);
        error PageTooLarge(uint256 count, uint256 limit);
        error RendererFailed(address renderer);

        error NotEscaped(uint256 tokenId, uint8 status);
        /// This Miner, or a later one, has claimed the prize.
        error PrizeTaken(uint256 tokenId, uint256 lastClaimed);
        /// Too little gas is left to give a recipient its 100,000.
        error InsufficientGas(uint256 left, uint256 required);
        error NothingOwed(address account);
        /// `withdraw` was asked to pay the zero address, or the game itself.
        error InvalidRecipient(address to);
        error PaymentFailed(address to, uint256 amount);
        /// `claim`, `withdraw` or `withdrawTreasury` was called while one of them was paying.
        error ReentrantCall();

        function treasury() external view returns (address);
        function renderer() external view returns (address);
        /// In wei, without an item.
        function price() external view returns (uint256);
        /// The expected number of hashes for one mint.
        function difficulty() external view returns (uint64);
        /// 0 standard, 1 classic.
        function curve() external view returns (uint8);
        /// 0 instant, 1 sealed.
        function entropy() external view returns (uint8);

        /// A nonce is valid when `low <= keccak(sender, prev, nonce) < high`.
        function challenge() external view returns (bytes32 prev, uint256 low, uint256 high);
        function isValidNonce(address sender, uint256 nonce) external view returns (bool);
        function mintPrice(uint8 item) external view returns (uint256);
        function mine(uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);
        /// Stores the newest token's hash, if it is known and not yet stored.
        function seal() external;
        /// The L2 block of the newest token's mint while its hash is not stored, else 0.
        function unsealedBlock() external view returns (uint64);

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
        /// The whole prize, second prize included, or 0.
        function claimable(uint256 tokenId) external view returns (uint256);
        function claim(uint256 tokenId) external;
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
    }

    /// A renderer that a game may skip for a Miner whose run is over, from release 0.2.0 on.
    interface IRendererShortcut is IRenderer {
        /// Where `renderURI` gives the same for such a Miner, if it gives anything. A game asks once, when it is constructed.
        function shortcut() external view returns (address);
    }

    /// The portraits, from release 0.2.0 on.
    interface IPortraitMetadata is IPortraits {
        /// As the renderer's, for a Miner whose run is over.
        function renderURI(uint256 tokenId, Miner calldata miner, bytes calldata encounters, bool claimable) external view returns (string memory);
    }
}
