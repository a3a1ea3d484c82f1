//! Retained sizes against their definition: take the object away, and see what goes with it.

use jmem::report::Answer;
use jmem::report::retention::{HolderRow, Keeper};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::report_of;

/// Each object is an `Object[]` of its references.
#[derive(Debug, Clone)]
struct Graph {
    references: Vec<Vec<usize>>,
    roots: Vec<usize>,
}

impl Graph {
    fn reachable_without(&self, absent: Option<usize>) -> Vec<bool> {
        let (mut seen, mut pending) = (vec![false; self.references.len()], self.roots.clone());
        while let Some(object) = pending.pop() {
            if Some(object) != absent && !std::mem::replace(&mut seen[object], true) {
                pending.extend(&self.references[object]);
            }
        }
        seen
    }

    fn retained(&self, object: usize) -> u64 {
        let (with, without) = (self.reachable_without(None), self.reachable_without(Some(object)));
        let lost = (0..with.len()).filter(|&it| with[it] && !without[it]);
        lost.map(|it| (16 + 4 * self.references[it].len() as u64).next_multiple_of(8)).sum()
    }

    fn spec(&self) -> String {
        let mut build = String::new();
        for (object, targets) in self.references.iter().enumerate() {
            build += &format!("Object[] o{object} = new Object[{}];\n", targets.len());
        }
        for (object, targets) in self.references.iter().enumerate() {
            build.extend(
                targets.iter().enumerate().map(|(at, to)| format!("o{object}[{at}] = o{to}; ")),
            );
            build += &format!("track t{object} = o{object};\n");
        }
        build.extend(self.roots.iter().enumerate().map(|(at, to)| format!("r{at} = o{to}; ")));
        let live = self.reachable_without(None);
        let asks: String = (0..live.len())
            .filter(|&it| live[it])
            .map(|it| format!("ask \"{it}\" retained(t{it});\n"))
            .collect();
        format!(
            "---\nshow: holders\n---\nclass G {{ static Object r0, r1, r2; static void build() {{ {build} }} }}
            G.build();\n{asks}"
        )
    }
}

/// Half of the references go to the next object, which makes for deep trees.
fn graphs() -> impl Strategy<Value = Graph> {
    (2..60_usize).prop_flat_map(|count| {
        let targets = prop::collection::vec(prop::option::of(0..count), 0..4);
        let objects = prop::collection::vec((any::<bool>(), targets), count);
        (objects, prop::collection::vec(0..count, 0..3)).prop_map(move |(objects, more_roots)| {
            let references = objects.into_iter().enumerate().map(|(at, (is_plain, targets))| {
                let next = (at + 1) % count;
                if is_plain {
                    vec![next]
                } else {
                    targets.iter().map(|it| it.unwrap_or(next)).collect()
                }
            });
            Graph { references: references.collect(), roots: [vec![0], more_roots].concat() }
        })
    })
}

fn check_rows(graph: &Graph, rows: &[HolderRow]) {
    for row in rows {
        if let Keeper::Object { object } = &row.keeper {
            let serial: usize = object.name.strip_prefix("Object[]#").unwrap().parse().unwrap();
            assert_eq!(row.retained, graph.retained(serial - 1), "{}", object.name);
        }
        check_rows(graph, &row.below);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_object_retains_what_would_be_unreachable_without_it(graph in graphs()) {
        let report = report_of(&graph.spec());
        prop_assert!(report.questions().count() > 0);
        for asked in report.questions() {
            let retained = graph.retained(asked.question.parse().unwrap());
            prop_assert_eq!(&asked.answer, &Answer::Number(retained.to_string()), "object {}", asked.question);
        }
        let holders = report.maps().last().unwrap().holders.as_ref().unwrap();
        prop_assert!(!holders.rows.is_empty());
        check_rows(&graph, &holders.rows);
    }
}

/// Climbing the chain afresh for each value would take billions of steps.
#[test]
fn a_long_chain_whose_values_are_shared_retains_only_itself() {
    let report = report_of(
        "---\nflags: -Xms64m\n---
        class Node { Node next; Object value; }
        class Build {
            static Node head;
            static Object[] values = new Object[100_000];
            static void all() {
                for (int i = 0; i < values.length; i++) {
                    Node node = new Node();
                    node.next = head;
                    node.value = values[i] = new Object();
                    head = node;
                }
            }
        }
        Build.all();
        ask \"chain\" retained(Build.head);",
    );
    assert_eq!(report.questions().next().unwrap().answer, Answer::Number("2400000".into()));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "makes ten million objects, which wants an optimised build"]
fn optimised_a_chain_of_ten_million_objects_is_analysed_within_the_host_limit() {
    use wait4::Wait4;

    let folder = tempfile::tempdir().unwrap();
    let spec = "class Node { Node next; } Node head = null;
        while (true) { Node node = new Node(); node.next = head; head = node; }";
    std::fs::write(folder.path().join("Main.jmem"), spec).unwrap();
    let mut command = crate::support::command(folder.path());
    command.args([
        "run",
        "-Xms170m",
        "-Xmx170m",
        "--show",
        "holders",
        "-o",
        "out.txt",
        "Main.jmem",
    ]);
    let ended = command.spawn().unwrap().wait4().unwrap();
    let report = std::fs::read_to_string(folder.path().join("out.txt")).unwrap();
    super::has_in_order(&report, &["local head", "\n    10,", " × Node", "\nholders: 15"]);
    assert!(ended.rusage.maxrss < 1 << 30, "{:?}", ended.rusage);
}
