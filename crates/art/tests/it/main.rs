//! Tests of the expansions' pictures, of rasterising, of the contact sheets, and of a real browser's view of the pictures.

mod browser;
mod expansions;
mod image;
mod sheets;
