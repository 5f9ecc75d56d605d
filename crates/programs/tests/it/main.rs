//! Tests of the compiled programs on the devnet.
//!
//! They run on a beacon game unless they say otherwise. A label such as "I1" cites the invariant
//! with that number in `SECURITY.md`.

mod constructor;
mod erc721;
mod expansions;
mod gas;
mod instant;
mod invariants;
mod metadata_events;
mod minting;
mod model;
mod pictures;
mod prizes;
mod programs;
mod recipients;
mod reentry;
mod released_pictures;
mod rounds;
mod seasons;
mod starvation;
mod steering;
mod support;
mod verifier;
mod verifier_batches;
mod views;
mod whole_game;
mod worst_run;
