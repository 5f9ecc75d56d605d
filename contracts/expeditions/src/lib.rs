//! The deployable expeditions program. All its logic is in `dungeon-miners-expeditions`.

// Links the entry point.
use dungeon_miners_expeditions as _;
