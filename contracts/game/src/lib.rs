//! The deployable game program.
