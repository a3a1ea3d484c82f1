//! The core as a WebAssembly module. The worker writes a question where `jmem_reserve` says, calls
//! `jmem_ask`, and reads the answer where `jmem_bytes` and `jmem_length` say.

// Exporting a name is unsafe only if it clashes with another, and the module has no other.
#![allow(unsafe_code)]

use std::cell::RefCell;

thread_local! {
    /// The question, and then its answer.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn jmem_reserve(length: usize) -> *const u8 {
    MESSAGE.set(vec![0; length]);
    jmem_bytes()
}

/// False if the bytes are a refusal's words.
#[unsafe(no_mangle)]
extern "C" fn jmem_ask() -> bool {
    let answer = jmem::playground::answer(&MESSAGE.take());
    let is_answered = answer.is_ok();
    MESSAGE.set(answer.unwrap_or_else(String::into_bytes));
    is_answered
}

#[unsafe(no_mangle)]
extern "C" fn jmem_bytes() -> *const u8 {
    MESSAGE.with_borrow_mut(|message| message.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn jmem_length() -> usize {
    MESSAGE.with_borrow(Vec::len)
}

fn main() {}
