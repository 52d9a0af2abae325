//! The `fours` command.

fn main() {}
