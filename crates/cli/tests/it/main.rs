//! Runs the real binary, as a player would, against a real devnet.

// Tests begin in the order of their names. These wait for minutes, which the others can fill.
#[path = "soak.rs"]
mod a_soak;
mod beacon;
mod claiming;
mod command;
mod connection;
mod demo;
mod devnet;
mod doctor;
mod earlier;
mod endpoints;
mod expansions;
mod faults;
mod flags;
mod history;
mod jobs;
mod keeper;
mod keeper_duties;
mod keeper_watching;
mod key_files;
mod keystores;
mod launch;
mod launch_checks;
mod mine;
mod mint;
mod outside;
mod prizes;
mod reads;
mod replay;
mod reports;
mod saved;
mod seasons;
mod sending;
mod shutdown;
mod simulate;
mod state;
mod statement;
mod transfer;
mod upgrading;
mod usage;
mod view;
mod wallet;
mod watch;
mod watch_history;
