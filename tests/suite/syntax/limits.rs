//! Input that is too deep or too long is refused, and what is below the limits is read.

use jmem::syntax::Dialect;
use jmem::syntax::limits::{CHAIN, NESTING, SOURCE_BYTES};

/// `shape` is `before|open|middle|close|after`, with `open` and `close` repeated.
fn repeated(shape: &str, count: usize) -> String {
    let counts = [1, count, 1, count, 1];
    shape.split('|').zip(counts).map(|(part, count)| part.repeat(count)).collect()
}

/// The errors, if any, on a stack as large as the command's.
fn errors(text: String) -> Option<String> {
    let parse = move || super::parse(&text, Dialect::Spec).err();
    std::thread::Builder::new().stack_size(256 << 20).spawn(parse).unwrap().join().unwrap()
}

const NESTS: [&str; 11] = [
    "a = |(|1|)|;",
    "|{||}|",
    "|f(||)|;",
    "|List<|A|>| a;",
    "int[] a = |{||}|;",
    "|if (a) |;||",
    "|a: |;||",
    "a = |b -> |1||;",
    "a = |b ? |1| : 2|;",
    "|class A {||}|",
    "|@A(|1|)| int a;",
];

const CHAINS: [&str; 7] = [
    "a = 1| + 1|||;",
    "a = |- |1||;",
    "a = |(int) |1||;",
    "|a = |1||;",
    "a|.f()|||;",
    "a = |b ? 1 : |2||;",
    "|if (a) {} else |;||",
];

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    for shape in NESTS {
        assert_eq!(errors(repeated(shape, NESTING - 2)), None, "{shape}");
        let refusal = errors(repeated(shape, 5000)).unwrap();
        assert!(refusal.contains("nested more than") && refusal.len() < 2000, "{shape}: {refusal}");
    }
}

#[test]
fn a_chain_is_read_up_to_the_limit_and_refused_past_it() {
    for shape in CHAINS {
        assert_eq!(errors(repeated(shape, CHAIN - 2)), None, "{shape}");
        let refusal = errors(repeated(shape, CHAIN + 2)).unwrap();
        assert!(refusal.contains("links") && refusal.len() < 2000, "{shape}: {refusal}");
    }
}

#[test]
fn an_error_deep_inside_is_not_parsed_again_at_each_level() {
    for shape in
        ["a = |(|||", "|a<b> c = () -> {|||", "|expect (() -> {|||", "|@A(|||", "|List<|||"]
    {
        assert!(errors(repeated(shape, 100)).unwrap().contains("×"), "{shape}");
    }
}

#[test]
fn a_huge_file_is_refused() {
    assert!(errors(";".repeat(SOURCE_BYTES + 1)).unwrap().contains("larger than 4 MiB"));
}

#[test]
fn an_error_far_along_a_line_is_drawn_short_with_its_column() {
    let drawn = errors(format!("a = \"{}\" 1;", "长".repeat(200_000))).unwrap();
    assert!(drawn.contains("Main:1:200008") && drawn.len() < 1000, "{drawn}");
}
