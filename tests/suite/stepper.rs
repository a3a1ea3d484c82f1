//! The stepper: what its page holds.

mod browser;

use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{jmem_on, repository};

const LESSON: &str = r#"---
heap: {eden: 128, survivor: 64, old: 256}
---
class Node { Node next; int weight; }
Node kept = new Node();
kept.next = new Node();
System.out.println(1 + args.length);
for (int i = 0; i < 4; i++) new Node();
snapshot "after the loop";
gc full;
System.err.println(2);
"#;

struct Page {
    html: String,
    data: Value,
}

#[track_caller]
fn page(spec: &str, arguments: &[&str]) -> Page {
    page_of("Main.jmem", spec, arguments, 0)
}

fn lesson(name: &str) -> String {
    fs::read_to_string(repository().join("tests/suite/stepper/lessons").join(name)).unwrap()
}

#[track_caller]
fn page_of(name: &str, text: &str, arguments: &[&str], status: i32) -> Page {
    let ran = jmem_on(name, text, &[&["run", "--format", "html"], arguments].concat());
    assert_eq!(ran.status, status, "{}", ran.stderr);
    let (_, data) = ran.stdout.split_once(r#"id="data">"#).unwrap();
    let data = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    Page { html: ran.stdout, data }
}

impl Page {
    fn scenes(&self) -> &[Value] {
        self.data["scenes"].as_array().unwrap()
    }

    fn text(&self, index: &Value) -> Option<&str> {
        self.data["texts"][index.as_u64()? as usize].as_str()
    }

    /// The words under `key` of each scene that has any.
    fn all(&self, key: &str) -> Vec<&str> {
        self.scenes().iter().filter_map(|scene| self.text(&scene[key])).collect()
    }

    /// What each scene says, on a line of its own.
    fn script(&self) -> String {
        let line = |scene: &Value| {
            let words = [&scene["title"], &scene["gap"]].map(|index| self.text(index));
            let words: Vec<_> = words.into_iter().flatten().chain(self.notes(scene)).collect();
            format!("{:4} {}\n", scene["kind"].as_str().unwrap(), words.join("\n       "))
        };
        self.scenes().iter().map(line).collect()
    }

    /// The texts of a scene's list of indices.
    fn texts(&self, list: &Value) -> Vec<&str> {
        list.as_array().unwrap().iter().map(|index| self.text(index).unwrap()).collect()
    }

    fn notes(&self, scene: &Value) -> Vec<&str> {
        scene["notes"].as_array().unwrap().iter().map(|note| self.text(&note[0]).unwrap()).collect()
    }

    /// The scenes with a title or a note that has these words in it.
    fn saying(&self, words: &str) -> Vec<&Value> {
        let says = |scene: &&Value| {
            let mut texts = self.notes(scene).into_iter().chain(self.text(&scene["title"]));
            texts.any(|text| text.contains(words))
        };
        self.scenes().iter().filter(says).collect()
    }

    /// The name, size and holder of all that can be picked.
    fn subjects(&self, scene: &Value) -> Vec<[&str; 3]> {
        let subjects =
            self.data["subjects"][scene["subjects"].as_u64().unwrap() as usize].as_array();
        subjects.unwrap().iter().map(|it| [0, 1, 2].map(|at| self.text(&it[at]).unwrap())).collect()
    }

    /// The markup of the areas, for a wide pane.
    fn figure(&self, scene: &Value) -> String {
        let numbers = |list: &Value| Vec::<usize>::deserialize(list).unwrap();
        let figure = numbers(&self.data["figures"][numbers(&scene["figures"])[1]]);
        let markup = |shape: usize| {
            let shape = numbers(&self.data["shapes"][shape]);
            let pieces = Vec::<String>::deserialize(&self.data["patterns"][shape[0]]).unwrap();
            let fillings = shape[1..].iter().map(usize::to_string).chain([String::new()]);
            pieces.into_iter().zip(fillings).map(|(piece, it)| piece + &it).collect::<String>()
        };
        figure[2..].chunks(2).flat_map(|run| run[0]..run[0] + run[1]).map(markup).collect()
    }

    fn line(&self, scene: &Value) -> u64 {
        let [method, op] = [0, 1].map(|at| scene["op"][at].as_u64().unwrap() as usize);
        self.data["methods"][method]["ops"][op][2].as_u64().unwrap()
    }
}

#[test]
fn a_short_run_is_told_op_by_op() {
    let spec = "---\nheap: {eden: 32, survivor: 16, old: 64}\n---\n\
        Object a = new Object();\nnew Object();\nObject b = new Object();\ngc full;\nexpect a != b;\n";
    insta::assert_snapshot!("stepper_scenes", format!("{spec}\n{}", page(spec, &[]).script()));
}

#[test]
fn the_lines_after_a_long_loop_have_steps_again() {
    let page =
        page("int sum = 0;\nfor (int i = 0; i < 1000; i++) sum += i;\nlong after = sum;", &[]);
    // Of 1,001 tests of three ops and 1,000 rounds of six more, the test on entry is kept,
    // and then the first 32 of each.
    assert_eq!(page.all("gap"), ["left out before this step: 8,712 ops"]);
    assert!(page.all("title").contains(&"thread main, next: i2l"));
    assert!(page.html.contains("Left out of this page: 8,712 ops."));
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_a_run_of_millions_of_ops_gives_a_small_page_that_reaches_its_end() {
    let spec = r#"
        int[][] ring = new int[8][];
        for (int i = 0; i < 300_000; i++) ring[i % 8] = new int[100];
        System.out.println("done");"#;
    let page = page(spec, &["-Xmx4m"]);
    assert!(page.html.len() < 5_000_000, "{}", page.html.len());
    assert!(page.html.contains("Left out of this page: over 2,0"));
    assert!(page.all("mark").iter().any(|mark| mark.starts_with("collection 64,")));
    assert_eq!(page.data["output"][0][1], "done\n");
}

#[test]
fn stepping_changes_neither_the_interleaving_nor_the_heap() {
    let spec = r#"
        class Count { static int n; }
        Runnable add = () -> { for (int i = 0; i < 50_000; i++) Count.n++; };
        Thread other = new Thread(add);
        other.start(); add.run(); other.join();
        System.out.println(Count.n + " " + Runtime.getRuntime().freeMemory());"#;
    let plain = jmem_on("Main.jmem", spec, &["java"]);
    assert_eq!(page(spec, &[]).data["output"][0][1], plain.stdout);
}

#[test]
fn a_collection_that_unloads_a_class_has_its_phases() {
    let spec = "class A { static int[] held = {1}; }\nloadCopy(A.class);\ngc full;";
    let script = page(spec, &[]).script();
    assert!(script.contains("phase 4 of 4") && script.contains("unloaded 1 class"), "{script}");
}

#[test]
fn the_page_speaks_chinese() {
    let page = page(LESSON, &["--lang", "zh-TW"]);
    assert!(page.html.contains(r#"<html lang="zh-TW">"#) && page.html.contains("位元組碼"));
    assert!(page.script().contains("階段 1/4：所有執行緒暫停"));
}

#[test]
fn every_survivor_is_outlined_and_copied_even_in_a_crowd() {
    for (rounds, eden) in [(30, 512), (300, 4800)] {
        let spec = lesson("crowd.jmem").replace("i < 30", &format!("i < {rounds}"));
        let page = page(&spec.replace("512", &eden.to_string()).replace("1024", "8192"), &[]);
        let (find, copy) = (page.saying("phase 2 of 4")[0], page.saying("phase 3 of 4")[0]);
        let kept = page.texts(&find["kept"]);
        let count = |size: &str| size.split_once(" objects").map_or(1, |it| it.0.parse().unwrap());
        let mut outlined = 0;
        for [name, size, holder] in
            page.subjects(find).into_iter().filter(|it| it[0].contains("Node"))
        {
            assert_eq!(kept.contains(&name), holder.contains("kept alive by"), "{name}: {holder}");
            outlined += if kept.contains(&name) { count(size) } else { 0 };
        }
        assert_eq!(outlined, if rounds == 30 { 11 } else { 100 });
        // The copies count while Eden is still full.
        let levels = page.texts(&copy["levels"]);
        assert_eq!([levels[0], levels[1]], [page.texts(&find["levels"])[0], "240 B of 256 B"]);
    }
}

#[test]
fn a_young_object_that_only_a_dead_old_one_holds_is_told_so() {
    let page = page(
        "---\nheap: {eden: 128, survivor: 64, old: 256}\n---\nclass Node { Node next; }\n\
         Node old = new Node();\ngc full;\nold.next = new Node();\nnew Node();\nold = null;\ngc minor;",
        &[],
    );
    let [find] = page.saying("the dead Node#1 in old leads to it")[..] else {
        panic!("{}", page.script())
    };
    assert!(page.notes(find)[1].starts_with("Node#2: no root keeps it alive"));
    assert_eq!(page.texts(&find["kept"]), ["Node#2"]);
    let subjects = page.subjects(find);
    let holder = |name| subjects.iter().find(|it| it[0] == name).unwrap()[2];
    assert!(holder("Node#2").contains("the dead Node#1"));
    assert_eq!(holder("Node#3"), "no root leads to it");
}

#[test]
fn a_collection_for_the_method_area_has_its_phases_and_a_strip() {
    let spec = "class A {}\nfor (int i = 0; i < 600; i++) loadCopy(A.class);";
    let page = page(spec, &["-XX:MetaspaceSize=1m", "-XX:MaxMetaspaceSize=2m"]);
    assert!(
        !page.saying("phase 3 of 4: whatever has no mark").is_empty(),
        "{:?}",
        page.all("mark")
    );
    assert!(page.html.contains(r#"aria-label="metaspace""#));
}

#[test]
fn a_failure_stands_at_its_line_and_in_the_header() {
    let page = page_of("Main.jmem", &lesson("last-expect-fails.jmem"), &[], 1);
    let [scene] = page.saying("FAILS: size(a) == 999")[..] else { panic!("{}", page.script()) };
    assert_eq!((page.line(scene), scene["kind"].as_str()), (6, Some("line")));
    assert!(page.html.split_once("</header>").unwrap().0.contains("✗ FAILS: size(a) == 999"));
    assert!(page.all("mark").contains(&"FAILS: size(a) == 999"));
}

#[test]
fn a_failure_in_a_round_without_steps_gets_one() {
    let page = page_of(
        "Main.jmem",
        "for (int i = 0; i < 500; i++) {\nexpect i != 400;\n}\nint j = 0;",
        &[],
        1,
    );
    let [scene] = page.saying("FAILS")[..] else { panic!("{}", page.script()) };
    assert!(
        page.line(scene) < 4 && scene["kind"] == "line" && page.notes(scene).contains(&"i = 400")
    );
}

const COLLECTORS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseG1GC"];

#[test]
fn each_collector_shows_its_phases_and_the_chart_agrees_with_the_figure() {
    let spec = "class Node { Node next; }\nNode kept = new Node();\nkept.next = new Node();\n\
        new Node();\ngc minor;\nkept.next = null;\ngc full;";
    for collector in COLLECTORS {
        let page = page(spec, &["-Xmx16m", "--jvm=stock", collector]);
        let outlined = |words, key| {
            let names = page.texts(&page.saying(words)[0][key]).into_iter();
            let mut nodes: Vec<_> = names.filter(|it| it.starts_with("Node")).collect();
            nodes.sort_unstable();
            nodes
        };
        assert_eq!(outlined("it finds what must be kept", "kept"), ["Node#1", "Node#2"]);
        assert_eq!(outlined("it copies the survivors", "kept"), ["Node#1", "Node#2"]);
        assert_eq!(outlined("it marks what must be kept", "kept"), ["Node#1"]);
        assert_eq!(outlined("has no mark", "dead"), ["Node#2"]);
        for scene in page.saying("phase ") {
            let figure = page.figure(scene);
            let eden = page.texts(&scene["levels"])[0];
            assert!(figure.contains(eden), "{collector}: {eden} in {figure}");
            assert_eq!(figure.contains("region"), collector.contains("G1"), "{figure}");
        }
    }
}

#[test]
fn g1_tells_where_it_puts_a_large_array_and_what_its_marking_frees() {
    let spec = "Object[] large = new Object[2 << 20];\nlarge = null;\nObject[] next = new Object[1 << 19];\n\
        Thread.sleep(1000);\nbyte[] last = new byte[1 << 20];";
    let page = page(spec, &["-Xms20m", "-Xmx20m", "-XX:+UseG1GC"]);
    let [dead] = page.saying("has no mark")[..] else { panic!("{}", page.script()) };
    assert_eq!(page.texts(&dead["dead"]), ["Object[]#1"]);
    assert!(page.text(&dead["title"]).unwrap().starts_with("collection 3,"), "{}", page.script());
    assert!(
        page.saying("half a region").iter().any(|it| it["kind"] == "line"),
        "{}",
        page.script()
    );
}

#[test]
fn a_crowded_heap_is_shown_by_a_sample() {
    let spec =
        "List<String> all = new ArrayList<>(List.of(\"a,\".repeat(400).split(\",\")));\nsnapshot;";
    let has_cell_20 = |front: &str| {
        let page = page(&format!("---\n{front}\n---\n{spec}"), &[]);
        page.figure(page.saying("snapshot")[0]).contains(r#"data-index="20""#)
    };
    assert!(!has_cell_20("title: a") && has_cell_20("max-objects: 40"));
}

#[test]
fn each_caught_error_has_a_step_where_it_is_thrown() {
    let spec = "for (int i = 0; i < 6; i++) {\n\
        try { byte[] all = new byte[1 << 30]; } catch (OutOfMemoryError e) {}\n}";
    let page = page(spec, &["-Xmx20m"]);
    let thrown = page
        .scenes()
        .iter()
        .filter(|it| page.text(&it["mark"]).is_some_and(|it| it.contains("is thrown")));
    assert_eq!(thrown.map(|it| page.line(it)).collect::<Vec<_>>(), [2; 6]);
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_a_leak_climbs_through_all_its_collections() {
    let page = page_of("Leak.java", &lesson("Leak.java"), &["-Xmx20m", "--jvm=textbook"], 0);
    let starts = page.saying("phase 1 of 4");
    assert_eq!(starts.len(), 13);
    // The climb takes most of the chart, however many steps came before it.
    assert!(starts[0]["x"].as_u64().unwrap() < 400);
    let end = page.subjects(page.scenes().last().unwrap());
    let is_the_crowd = |[name, size, holder]: &[&str; 3]| {
        name.contains("Session")
            && size.contains(" objects, ")
            && holder.contains("static Leak.CACHE")
    };
    assert!(end.iter().any(is_the_crowd), "{end:?}");
    assert!(page.html.len() < 5_000_000, "{}", page.html.len());
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_a_caught_error_shows_what_filled_the_heap() {
    for collector in COLLECTORS {
        let page =
            page_of("CaughtError.java", &lesson("CaughtError.java"), &["-Xmx20m", collector], 0);
        let [scene] = page.saying("throws and catches")[..] else {
            panic!("{:?}", page.all("mark"))
        };
        assert_eq!(
            (page.line(scene), page.text(&scene["mark"])),
            (9, Some("where OutOfMemoryError is thrown"))
        );
        let is_held = |it: &[&str; 3]| it[0] == "HashMap#1" && it[2].contains("local cache");
        assert!(page.subjects(scene).iter().any(is_held));
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_the_last_step_is_the_real_end() {
    let page = page(&lesson("stale-last-step.jmem"), &[]);
    let old = page.texts(&page.scenes().last().unwrap()["levels"])[2];
    assert!(old.starts_with("1.2 MiB of"), "{old}");
}
