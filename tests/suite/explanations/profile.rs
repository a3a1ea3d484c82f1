//! `show: histogram` and `show: holders`.

use super::{has_in_order, told};
use crate::support::{jmem_on, report_of};

const TWO_MAPS: &str = r#"---
startup: none
show: [method-area, histogram, holders]
---
class Session { byte[] data = new byte[1000]; }
class Server { static List<Session> sessions = new ArrayList<>(); static int[] scratch = new int[500]; }
for (int i = 0; i < 5; i++) Server.sessions.add(new Session());
snapshot "warm";
for (int i = 0; i < 20; i++) Server.sessions.add(new Session());
Server.scratch = null;
snapshot "loaded";
"#;

#[test]
fn the_second_map_tells_what_grew() {
    insta::assert_snapshot!(told(TWO_MAPS, &[]));
}

#[test]
fn a_histogram_adds_up_to_the_heap_in_use() {
    let classes =
        (0..20).map(|it| format!("class C{it} {{}} Object o{it} = new C{it}(); new C{it}();"));
    let report = report_of(&format!("---\nshow: histogram\n---\n{}", classes.collect::<String>()));
    let map = report.maps().last().unwrap();
    let histogram = map.histogram.as_ref().unwrap();
    assert_eq!(histogram.rows.iter().map(|row| row.count).sum::<u64>(), 20);
    assert_eq!((histogram.rows.last().unwrap().class.as_ref(), histogram.garbage), (None, 20 * 16));
    assert_eq!(20 * 32 + histogram.rest, map.heap.iter().map(|space| space.used).sum::<u64>());
}

#[test]
fn the_command_line_takes_each_word_of_show() {
    let program = "int[] numbers = new int[4];";
    for word in jmem::settings::front::SHOW_WORDS {
        assert_eq!(
            told(program, &["--show", word]).replace(" line 1", " line 4"),
            told(&format!("---\nshow: {word}\n---\n{program}"), &[]).replace(" line 1", " line 4")
        );
    }
    let report = told(program, &["--show", "heap,histogram", "--show", "holders"]);
    has_in_order(&report, &["\nheap\n", "\nhistogram", "\nholders"]);
    assert!(!report.contains("thread main"));

    has_in_order(&told(program, &["--view", "objects", "--show", "holders"]), &["\nholders"]);

    let ran = jmem_on("Main.jmem", program, &["run", "--show", "histogramm"]);
    assert!(ran.status == 2 && ran.stderr.contains("`histogram`"), "{}", ran.stderr);
}
