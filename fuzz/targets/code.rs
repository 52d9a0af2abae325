#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| fours::invariants::code(text));
