//! `java.lang`: what the recorded programs in `tests/cases/library_lang` can't see from inside.

use crate::support::{jmem_on, passes};

const ALL_RELEASES: &str = "---\njdk: [6, 7, 8, 11, 17, 21, 25]\n---\n";

fn on_every_release(body: &str) {
    passes(&format!("{ALL_RELEASES}{body}"));
}

#[test]
fn objects_have_the_sizes_measured_on_real_jvms() {
    passes(
        r#"---
jdk: [7, 8, 11, 17, 21, 25]
---
expect size("text") == 24 && size(new StringBuilder()) == 24;
expect size(new StringBuffer()) == (jdk <= 8 ? 24 : 32);
expect size(Boolean.TRUE) == 16 && size(Byte.valueOf((byte) 1)) == 16;
expect size(Character.valueOf('a')) == 16 && size(Short.valueOf((short) 1)) == 16;
expect size(Integer.valueOf(1)) == 16 && size(Float.valueOf(1)) == 16;
expect size(Long.valueOf(1)) == 24 && size(Double.valueOf(1)) == 24;
expect size(new Throwable()) == (jdk <= 8 ? 32 : 40);
expect size(new NullPointerException()) == (jdk <= 8 ? 32 : jdk == 11 ? 40 : 48);
expect size(new StackTraceElement("A", "b", null, 1)) == (jdk <= 8 ? 32 : 48);
ThreadLocal<String> local = new ThreadLocal<>();
expect size(local) == 16;
"#,
    );
}

#[test]
fn text_takes_one_byte_a_character_only_where_strings_are_compact() {
    on_every_release(
        r#"String narrow = "x".repeat(80), wide = "中".repeat(80);
String mixed = narrow + "中", narrowed = new String(mixed.substring(0, 80));
expect retained(narrow) - size(narrow) == 16 + (jdk <= 8 ? 160 : 80);
expect retained(wide) - size(wide) == 16 + 160;
expect retained(narrowed) == retained(narrow);
"#,
    );
}

#[test]
fn a_substring_pins_the_whole_array_only_on_jdk_6() {
    on_every_release(
        r#"String word = new String(new char[10_000]).substring(0, 4);
expect (retained(word) > 20_000) == (jdk == 6);
word = new String(word);
expect retained(word) < 100;
"#,
    );
}

#[test]
fn a_stack_trace_costs_heap_by_the_group_of_32_frames() {
    on_every_release(
        r#"Throwable at(int depth) { return depth == 0 ? new Throwable() : at(depth - 1); }
Throwable shallow = at(0), deep = at(40);
int group = jdk() <= 7 ? 256 : jdk() == 8 ? 488 : jdk() <= 17 ? 680 : 688;
expect retained(shallow) == size(shallow) + group;
expect retained(deep) == size(deep) + 2 * group;
int jdk() { return Integer.parseInt(System.getProperty("java.specification.version").replace("1.", "")); }
"#,
    );
}

#[test]
fn boxes_are_cached_within_a_directive_and_after_it() {
    passes(
        r#"---
flags: -XX:AutoBoxCacheMax=1000
---
expect Integer.valueOf(77) == Integer.valueOf(77) && Long.valueOf(500) != Long.valueOf(500);
Integer first = 77, raised = 1000, beyond = 1001;
gc full;
expect first == Integer.valueOf(77) && raised == Integer.valueOf(1000);
expect beyond != Integer.valueOf(1001);
"#,
    );
}

#[test]
fn a_string_that_doubles_for_ever_fills_the_simulated_heap() {
    passes(
        r#"---
jdk: [8, 25]
flags: -Xmx8m
---
String text = "grow";
expect throws OutOfMemoryError { while (true) text = text.concat(text); }
text = null;
StringBuilder builder = new StringBuilder("grow");
expect throws OutOfMemoryError { while (true) builder.append(builder); }
"#,
    );
}

#[test]
fn a_string_changed_by_reflection_shows_the_change() {
    passes(
        r#"---
jdk: 8
---
String greeting = "hello";
java.lang.reflect.Field value = String.class.getDeclaredField("value");
value.setAccessible(true);
((char[]) value.get(greeting))[0] = 'j';
expect greeting.startsWith("j");
value.set(greeting, null);
expect greeting.concat("!").indexOf('!') == 0;
"#,
    );
}

#[test]
fn a_string_has_no_more_characters_than_its_array() {
    let report = passes(
        r#"---
jdk: 6
---
void set(String text, String name, Object value) throws Exception {
    java.lang.reflect.Field field = String.class.getDeclaredField(name);
    field.setAccessible(true);
    field.set(text, value);
}
String shortened = new String("hello"), beyond = new String("hello"), before = new String("hello");
set(shortened, "value", new char[] {'h', 'i'});
set(beyond, "offset", 9);
set(before, "offset", -1);
expect shortened.intern() == "hi" && beyond.intern() == "" && before.intern() == "";
snapshot "strings whose fields disagree";
"#,
    );
    assert!(report.contains(r#""hi""#), "{report}");
}

/// A search that read the whole array would copy 40 MB for each of these matches.
#[test]
fn a_search_in_unwritten_text_reads_only_as_far_as_its_match() {
    passes(
        r#"---
jdk: 8
flags: -Xmx256m
---
String zeroes = new String(new char[20_000_000]);
int found = 0;
for (int i = 0; i < 20_000; i++) {
    if (zeroes.indexOf(0, i) == i && zeroes.lastIndexOf(0) == 19_999_999) found++;
}
expect found == 20_000;
"#,
    );
}

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    let refusals = [
        (r#"String.format(java.util.Locale.of("sw"), "%d", 1);"#, "the locale `sw`"),
        (r#"java.time.ZoneId.of("Africa/Cairo");"#, "the time zone `Africa/Cairo`"),
        (r#"java.time.Instant.EPOCH.atZone(java.time.ZoneId.of("Europe/Rome"));"#, "before 1981"),
        (r#"Double.parseDouble("0x1p3");"#, "hexadecimal floating-point"),
        (r#"Double.parseDouble("0X1P3");"#, "hexadecimal floating-point"),
        ("java.util.Scanner.class.getDeclaredMethods();", "listing the methods"),
        (r#""a".repeat(40).matches("(a*)*\\1b");"#, "backtracks"),
        (r#""a".matches("(?c)a");"#, "canonical equivalence"),
        (r#""a".matches("(?U)\\p{Alpha}");"#, "POSIX class"),
    ];
    for (spec, named) in refusals {
        let ran = jmem_on("Main.jmem", spec, &["run"]);
        assert!(ran.status == 2 && ran.stderr.contains(named), "{spec}: {ran:?}");
    }
}

#[test]
fn an_answer_has_the_digits_that_the_release_prints() {
    let report = passes("---\njdk: 8\n---\ndouble d = 2e23;\nask \"What is `d`?\" d;");
    assert!(report.contains("answer: 1.9999999999999998E23"), "{report}");
}

#[test]
fn a_huge_precision_costs_text_nothing() {
    passes(r#"expect String.format("%.100000000s", "a").equals("a");"#);
}
