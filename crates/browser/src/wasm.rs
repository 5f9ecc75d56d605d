//! What each module exports. JavaScript sizes one buffer, fills it and calls a function, which leaves
//! its output there and returns the output's length.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Sets the buffer's length, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the buffer with `function`'s output, and returns its length.
pub fn apply(function: impl FnOnce(&[u8]) -> Vec<u8>) -> usize {
    let output = function(&BUFFER.take());
    let length = output.len();
    BUFFER.set(output);
    length
}
