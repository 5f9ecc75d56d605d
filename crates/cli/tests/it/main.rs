//! Runs the real binary, as a player would, against a real devnet.

mod beacon;
mod command;
mod compat;
mod connection;
mod demo;
mod devnet;
mod doctor;
mod expansions;
mod flags;
mod mine;
mod mint;
mod outside;
mod prizes;
mod reads;
mod replay;
mod reports;
mod simulate;
mod tokens;
mod usage;
mod wallet;
mod watch;
