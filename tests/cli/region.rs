//! `--region`: the signs, the decimal mark and the terms.

use crate::support::{Sandbox, fours, script};

#[test]
fn europe_reads_and_writes_its_own_signs_and_decimal_comma() {
    let europe =
        |words: &[&str]| fours(&[words, &["--region=europe", "--charset=unicode"]].concat());
    europe(&["eval", "4,4·4:,4", "--fours=5"]).prints("44");
    europe(&["eval", "4,4+4"]).prints("42/5 = 8,4");
    europe(&["eval", "4,4!+4/"]).prints("7");
    europe(&["convert", "4.4*4/4", "--to=unicode"]).prints("4,4 · 4 : 4");
    europe(&["convert", "4.4*4", "--to=latex"]).shows(r"4{,}4 \cdot 4");
    europe(&["convert", "log(2,.5)", "--to=unicode", "--rules=free"]).prints("log(2; ,5)");
    europe(&["eval", "1,125 = 9/8", "--rules=free"]).exits(0);
    europe(&["explain", "4.4*4+4"]).shows("4,4 · 4 = 17,6");
    fours(&["eval", "4,4+4"]).exits(1);
}

#[test]
fn published_values_are_the_same_in_every_region() {
    let json = |region| fours(&["eval", "4.4*4/4", "--format=json", "--region", region]).json();
    assert_eq!(json("europe"), json("uk"));
    assert_eq!(json("us"), json("uk"));
}

#[test]
fn america_has_parentheses() {
    fours(&["eval", "(4+4", "--region=us"]).exits(1).warns("add a closing parenthesis");
    fours(&["rules", "--show=words", "--region=us"]).shows("You may use parentheses");
    fours(&["eval", "(4+4"]).exits(1).warns("add a closing bracket");
}

#[test]
fn the_region_of_one_command_does_not_last_and_that_of_set_does() {
    script(":eval 4,4 --region europe\n4,4").exits(1).shows("22/5 = 4,4");
    script(":set region europe\n4,4\n:set region uk\n4.4").exits(0).shows("= 4,4").shows("= 4.4");
}

#[test]
fn the_configuration_has_a_region() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", "region = \"europe\"");
    sandbox.run(&["eval", "4,4"]).prints("22/5 = 4,4");
}
