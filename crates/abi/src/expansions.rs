//! The declarations of expeditions and hero training.

#[cfg(feature = "stylus")]
use stylus_sdk::prelude::AbiType;

alloy_sol_types::sol! {
    #![sol(extra_derives(Debug, PartialEq, Eq))]

    /// A Miner's tools and mine, and what it is doing with them.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    #[derive(Default)]
    struct Expedition {
        /// Drill, pickaxe, gloves, mine: 0 Common, 1 Rare, 2 Legendary.
        uint8[4] rarities;
        /// How many tasks it has begun.
        uint32 tasks;
        /// The time before which it can begin no task, if its last was a tenth one. Else 0.
        uint64 coolsUntil;
        /// The open action: 0 none, 1 a task, 2 a lottery draw.
        uint8 action;
        /// The open task's id, else 0.
        uint8 task;
        /// The open action's round, or 2^64 - 1 until it has one. 0 if none is open.
        uint64 round;
        /// The time at which the open task ends, else 0.
        uint64 endsAt;
    }

    /// What a task holds for a Miner. Its arrays go Iron, Silver, Gold, Mysterious Gem.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    struct Forecast {
        /// In seconds.
        uint32 duration;
        /// One resource is drawn, in proportion to these.
        uint32[4] weights;
        /// How much of each the Miner would get, in hundredths.
        uint32[4] amounts;
        /// In millionths.
        uint32 ticketChance;
        /// The mean worth of the resource, in millionths.
        uint64 worth;
    }

    /// What a task or a draw gives.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    #[derive(Default)]
    struct Outcome {
        /// 1 a resource, 2 a relic, 3 an upgrade.
        uint8 kind;
        /// The ERC-1155 id of the resource or relic, or the asset that is upgraded.
        uint64 id;
        /// The resource's hundredths, 1 for a relic, or the asset's new rarity.
        uint32 amount;
        /// Whether a lottery ticket comes with the resource.
        bool ticket;
    }

    /// A Miner as a hero. An open training changes nothing here until it is collected.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    #[derive(Default)]
    struct Hero {
        /// Digits 0 to 31: weapon, shield, armor, shoes, helmet, gloves, belt, shawl.
        uint8[8] pieces;
        /// The whole: its equipment, a Super Hero's bonus, and `minerPower`.
        uint32 power;
        /// The part that comes from the Miner's final stats.
        uint32 minerPower;
        bool isSuper;
        /// How many trainings it has begun.
        uint32 trainings;
        /// The open training's round, or 2^64 - 1 until it has one. 0 if none is open.
        uint64 round;
        /// Where the open training is, else 0.
        uint8 dungeon;
    }

    /// A training dungeon as it stands.
    #[cfg_attr(feature = "stylus", derive(AbiType))]
    struct Dungeon {
        /// The number of rounds in a training.
        uint8 difficulty;
        /// The number of trainings begun in it.
        uint64 state;
        /// The digit that this state lays out for each slot.
        uint8[8] hoard;
        /// The digits that it can yield.
        uint8[8] theme;
        /// In hundredths of Iron, Silver, Gold and Mysterious Gem.
        uint32[4] cost;
    }

    /// What expeditions and training share. An action's outcome comes from a round of the game's beacon.
    interface IExpansion {
        /// An action that began through the delayed inbox got its round.
        event ActionRoundFixed(uint256 indexed tokenId, uint64 round);

        /// The address does not answer as a Dungeon Miners game that has a beacon.
        error InvalidGame(address game);
        /// The constructor has not run.
        error NotConstructed();
        /// The game, its beacon or the expeditions failed without a reason, or gave no usable answer.
        error CallFailed(address target);

        error ERC721NonexistentToken(uint256 tokenId);
        error NotMinerOwner(uint256 tokenId, address sender, address owner);
        /// The Miner is still exploring, or arriving.
        error RunNotOver(uint256 tokenId, uint8 status);
        /// The Miner's last action must be collected first.
        error ActionOpen(uint256 tokenId);
        error NoOpenAction(uint256 tokenId);
        /// The outcome needs this round's signature. Round 0 means that `fixRound` must come first.
        error AwaitingRound(uint256 tokenId, uint64 round);
        /// Passed on from the beacon.
        error InvalidSignature(uint64 round);

        /// Where the Miners are.
        function game() external view returns (address);
        /// Closes the Miner's open action, and gives its outcome to the Miner and its owner. `signature` is its round's.
        function collectWith(uint256 tokenId, bytes calldata signature) external;
        /// In a sequencer's block, gives a round to an open action that has none. Anyone may call it.
        function fixRound(uint256 tokenId) external;
    }

    /// Timed tasks for Miners whose run is over, and the ERC-1155 tokens that they bring back.
    interface IExpeditions is IExpansion {
        event TransferSingle(address indexed operator, address indexed from, address indexed to, uint256 id, uint256 value);
        event TransferBatch(address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] values);
        event ApprovalForAll(address indexed account, address indexed operator, bool approved);
        event TaskStarted(uint256 indexed tokenId, uint8 task, uint64 endsAt);
        /// A ticket was burned for the draw with this number.
        event DrawStarted(uint256 indexed tokenId, uint32 number);
        /// A task or a draw was closed. The fields after `owner` are those of its `Outcome`.
        event Collected(uint256 indexed tokenId, address indexed owner, uint8 kind, uint64 id, uint32 amount, bool ticket);
        /// An asset rose to `rarity`, bought or won.
        event Upgraded(uint256 indexed tokenId, uint8 asset, uint8 rarity);

        error ERC1155InsufficientBalance(address sender, uint256 balance, uint256 needed, uint256 tokenId);
        error ERC1155InvalidSender(address sender);
        error ERC1155InvalidReceiver(address receiver);
        error ERC1155MissingApprovalForAll(address operator, address owner);
        error ERC1155InvalidOperator(address operator);
        error ERC1155InvalidArrayLength(uint256 idsLength, uint256 valuesLength);

        error InvalidTask(uint8 task);
        error InvalidAsset(uint8 asset);
        /// Only 1 and 2 can be bought.
        error InvalidRarity(uint8 rarity);
        /// An upgrade must be to the rarity after the current one.
        error WrongRarity(uint256 tokenId, uint8 asset, uint8 current, uint8 wanted);
        error TaskNotOver(uint256 tokenId, uint64 endsAt);
        error ToolsCooling(uint256 tokenId, uint64 coolsUntil);
        /// No resource, ticket or relic can have this id.
        error UnknownItem(uint256 id);

        function getExpedition(uint256 tokenId) external view returns (Expedition memory);
        /// `task` is 0 Basic, 1 Advanced or 2 Master Extraction, or 3 Treasure Hunt.
        function forecast(uint256 tokenId, uint8 task) external view returns (Forecast memory);
        /// What collecting the open action will give. `signature` is its round's.
        function outcomeWith(uint256 tokenId, bytes calldata signature) external view returns (Outcome memory);
        /// In hundredths. `asset` is 0 drill, 1 pickaxe, 2 gloves or 3 mine.
        function upgradeCost(uint8 asset, uint8 rarity) external view returns (uint32[4] memory);
        function startTask(uint256 tokenId, uint8 task) external;
        /// Burns the caller's resources. It names the rarity, so sending it twice buys one upgrade.
        function upgrade(uint256 tokenId, uint8 asset, uint8 rarity) external;
        /// Burns one of the caller's tickets, and begins a lottery draw.
        function draw(uint256 tokenId) external;
        /// For each Miner in turn, collects what it has open, and then starts its task unless that is 255. One refusal reverts all. What was collected is minted once, at the end.
        function collectAndStart(uint256[] calldata tokenIds, uint8[] calldata tasks, bytes[] calldata signatures) external;

        function name() external view returns (string memory);
        function symbol() external view returns (string memory);
        /// The game's treasury, for marketplaces to attribute the collection to. It has no power.
        function owner() external view returns (address);
        /// The collection's metadata, as a data URI (ERC-7572).
        function contractURI() external view returns (string memory);
        /// Ids 0 to 3 are resources and 4 is the ticket. A relic's is 100 times its draw, plus its kind.
        function uri(uint256 id) external view returns (string memory);
        function supportsInterface(bytes4 interfaceId) external view returns (bool);
        function balanceOf(address account, uint256 id) external view returns (uint256);
        function balanceOfBatch(address[] calldata accounts, uint256[] calldata ids) external view returns (uint256[] memory);
        /// The relics that `account` has ever received, oldest first: up to 500, after the first `skip`. `balanceOfBatch` tells which it still holds.
        function relicsReceived(address account, uint256 skip) external view returns (uint256[] memory ids);
        function isApprovedForAll(address account, address operator) external view returns (bool);
        function setApprovalForAll(address operator, bool approved) external;
        function safeTransferFrom(address from, address to, uint256 id, uint256 value, bytes calldata data) external;
        function safeBatchTransferFrom(address from, address to, uint256[] calldata ids, uint256[] calldata values, bytes calldata data) external;
        /// For the holder, or an operator that it has approved.
        function burnBatch(address account, uint256[] calldata ids, uint256[] calldata values) external;
    }

    /// Training for Miners whose run is over, paid for in the expeditions' resources.
    interface ITraining is IExpansion {
        /// `state` is the one that the hero trains in. The dungeon has moved on to the next.
        event TrainingStarted(uint256 indexed tokenId, uint8 indexed dungeon, uint64 state);
        /// A training was closed. It succeeded if the power rose.
        event Trained(uint256 indexed tokenId, uint8 indexed dungeon, uint8[8] pieces, uint32 oldPower, uint32 newPower);

        /// The address does not answer as an expeditions contract.
        error InvalidExpeditions(address expeditions);
        error InvalidDungeon(uint8 dungeon);
        error InvalidSlot(uint8 slot);
        error InvalidPiece(uint8 piece);
        /// Someone has trained there since the appraisal.
        error DungeonMoved(uint8 dungeon, uint64 appraised, uint64 current);
        /// Passed on from the expeditions contract.
        error ERC1155InsufficientBalance(address sender, uint256 balance, uint256 needed, uint256 tokenId);
        /// The owner must first call `setApprovalForAll(training, true)` on the expeditions contract.
        error ERC1155MissingApprovalForAll(address operator, address owner);

        /// Where the resources are.
        function expeditions() external view returns (address);
        function getHero(uint256 tokenId) external view returns (Hero memory);
        /// The eight pieces as base-32 digits, from 0 to v.
        function attributesOf(uint256 tokenId) external view returns (string memory);
        function powerOf(uint256 tokenId) external view returns (uint32);
        function pieceName(uint8 slot, uint8 piece) external view returns (string memory);
        /// `dungeon` is 0 to 3, easiest first.
        function getDungeon(uint8 dungeon) external view returns (Dungeon memory);
        /// The exact chance, `chance / outOf`, that a training begun in `state` succeeds.
        function appraise(uint256 tokenId, uint8 dungeon) external view returns (uint64 state, uint64 chance, uint64 outOf, string memory grade, string memory message);
        /// The hero as collecting its open training will leave it. `signature` is its round's.
        function outcomeWith(uint256 tokenId, bytes calldata signature) external view returns (Hero memory);
        /// Burns the dungeon's cost from the caller, and begins a training. The first one enlists the Miner.
        function train(uint256 tokenId, uint8 dungeon, uint64 state) external;
    }
}
