//! The deployable portraits program.
