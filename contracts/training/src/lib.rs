//! The deployable training program. All its logic is in `dungeon-miners-training`.

// Links the entry point.
use dungeon_miners_training as _;
