//! Runs the real binary, as a player would, against a real devnet.

mod chain;
mod command;
mod connection;
mod demo;
mod devnet;
mod doctor;
mod expansions;
mod mine;
mod mint;
mod outside;
mod prizes;
mod proxy;
mod reads;
mod replay;
mod simulate;
mod tokens;
mod usage;
mod wallet;
mod watch;
