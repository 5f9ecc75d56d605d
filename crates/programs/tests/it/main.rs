//! Tests of the compiled programs on the devnet.

mod beacon;
mod constructor;
mod counterparties;
mod erc721;
mod expansions;
mod gas;
mod metadata_events;
mod minting;
mod model;
mod pictures;
mod prizes;
mod programs;
mod recipients;
mod released_pictures;
mod scripted;
mod sealing;
mod starvation;
mod steering;
mod views;
mod whole_game;
mod worst_run;
