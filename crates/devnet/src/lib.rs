//! A local Arbitrum-like chain that runs Stylus programs.
