//! The pictures and metadata of Dungeon Miners.

#![no_std]
#![allow(dead_code)]

extern crate alloc;

/// Repeats a block for each value. Programs are built for size, which unrolls nothing, and on
/// Stylus one turn of a loop costs more than most loop bodies.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            let $name: usize = $value;
            $body
        })+
    };
}

mod canvas;
mod sheet;
mod svg;
mod text;
mod trace;

/// Every sprite, ramp, slot and flag of `sprites/`, named by the build script.
#[allow(dead_code, unused_imports)]
mod sprites {
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}
