//! The deployable renderer program.
