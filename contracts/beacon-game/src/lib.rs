//! The deployable beacon game program. All its logic is in `dungeon-miners-game`.

// Links the entry point.
use dungeon_miners_game as _;
