//! The layout follows the data: lists, trees, arrays, tables, and any graph at all.

use jmem::render::figure::{Drawer, Figure, Rect, Shape, View};
use jmem::render::words::Language;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::geometry::{arrows, crossings, faults};
use super::{SLIDE, drawn, figures, objects, place, report_of, texts};

const VIEWS: [View; 2] = [View::Areas, View::Objects];

const TREE: &str = "class Node { int key; Node left, right; Node(int key) { this.key = key; } }
    Node insert(Node tree, int key) {
        if (tree == null) return new Node(key);
        if (key < tree.key) tree.left = insert(tree.left, key); else tree.right = insert(tree.right, key);
        return tree;
    }
    Node root = null;\n";

pub fn tree(keys: &[i32]) -> String {
    keys.iter().fold(TREE.to_owned(), |spec, key| spec + &format!("root = insert(root, {key});\n"))
}

fn in_both_views(spec: &str, width: u32) -> Vec<Figure> {
    let report = report_of(spec);
    let drawer = |view| Drawer::new(Language::English).viewing(view).within(width);
    VIEWS.into_iter().flat_map(|view| drawn(&report, drawer(view))).collect()
}

fn node(figure: &Figure, index: usize) -> Rect {
    place(figure, &format!("Node#{}", index + 1))
}

/// The indexed cells inside an object's box.
fn cells(figure: &Figure, name: &str) -> Vec<(u32, Rect)> {
    let card = place(figure, name);
    let cells = figure.shapes.iter().filter_map(|shape| match shape {
        Shape::Cell { rect, index } if rect.overlaps(card) => Some(((*index)?, *rect)),
        _ => None,
    });
    cells.collect()
}

/// Every failure comes with the figure, to be looked at.
fn clean(figure: &Figure, width: u32, may_cross: bool) -> Result<(), TestCaseError> {
    let mut found = faults(figure, width);
    found.extend(if may_cross { Vec::new() } else { crossings(figure) });
    prop_assert!(found.is_empty(), "{}\n{}", found.join("\n"), figure.svg());
    Ok(())
}

#[test]
fn a_tree_of_fifteen_is_whole_and_in_order_on_one_slide() {
    let keys = [8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15];
    for figure in in_both_views(&tree(&keys), 1280) {
        clean(&figure, 1280, false).unwrap();
        assert!(figure.height <= SLIDE.1);
        let mut across: Vec<usize> = (0..15).collect();
        across.sort_by_key(|&it| node(&figure, it).x);
        assert!(across.iter().map(|&it| keys[it]).is_sorted());
        for index in 1..15_usize {
            let first_of_level = (1 << (index + 1).ilog2()) - 1;
            assert_eq!(node(&figure, index).y, node(&figure, first_of_level).y);
            assert!(node(&figure, index).y > node(&figure, (index - 1) / 2).bottom());
        }
    }
}

#[test]
fn an_array_is_a_row_of_every_element_and_a_matrix_is_a_grid() {
    let spec = "int[] digits = {3, 0, 1, 4, 0, 5, 9, 2, 6};
        boolean[] seen = {true, false, true};
        int[][] grid = {{1, 0, 0}, {0, 100, 0}, {0, 0, 1}};
        long[] most = new long[32], more = new long[1000];
        more[500] = 7;";
    for figure in in_both_views(spec, 1280) {
        for (name, length) in [("int[]#1", 9), ("boolean[]#1", 3), ("long[]#1", 32)] {
            let cells = cells(&figure, name);
            assert!(cells.iter().map(|it| it.0).eq(0..length));
            assert!(
                cells.windows(2).all(|it| it[0].1.right() == it[1].1.x && it[0].1.y == it[1].1.y)
            );
        }
        let columns = |name| cells(&figure, name).iter().map(|it| it.1.x).collect::<Vec<_>>();
        assert!(["int[]#3", "int[]#4"].iter().all(|it| columns(it) == columns("int[]#2")));
        assert!(["false", "0-499", "500", "501-999"].iter().all(|it| texts(&figure).contains(it)));
    }
}

#[test]
fn a_hash_table_is_its_buckets_with_their_chains() {
    let spec = "---\ncollections: internals\n---
        Map<Integer, String> map = new HashMap<>();
        for (int key : new int[] {1, 17, 33, 9}) map.put(key, null);";
    for figure in in_both_views(spec, 1280) {
        let buckets = cells(&figure, "HashMap.Node[]#1");
        assert_eq!(buckets.iter().map(|it| it.0).collect::<Vec<_>>(), [0, 1, 2, 9, 10]);
        assert!(buckets.windows(2).all(|it| it[0].1.bottom() == it[1].1.y));
        let [a, b, c, d] = [1, 2, 3, 4].map(|it| place(&figure, &format!("HashMap.Node#{it}")));
        assert!(a.y == b.y && b.y == c.y && a.right() < b.x && b.right() < c.x);
        assert!(d.x == a.x && d.y > a.bottom());
    }
}

#[test]
fn a_trie_grows_downwards_with_its_empty_links_folded() {
    let spec = r#"class Node { Node[] next = new Node[26]; }
        Node root = new Node();
        root.next[8] = new Node(); root.next[19] = new Node(); root.next[19].next[14] = new Node();"#;
    for figure in in_both_views(spec, 1280) {
        clean(&figure, 1280, false).unwrap();
        assert!(["0-7", "9-18", "0-25"].iter().all(|it| texts(&figure).contains(it)));
        assert!(
            node(&figure, 1).y == node(&figure, 2).y && node(&figure, 1).x < node(&figure, 2).x
        );
    }
}

#[test]
fn the_string_pool_does_not_point_into_a_structure() {
    let spec = r#"Map<String, String> map = new HashMap<>();
        map.put("Ann", "tea"); map.put("Bo", "milk"); map.put("Cy", "juice");"#;
    clean(&figures(spec)[0], 1280, false).unwrap();
}

#[test]
fn nothing_is_folded_below_the_limit_which_the_author_can_set() {
    let count = |keys: &str, length: u32| {
        let spec = format!(
            "---\nstartup: none\n{keys}\n---\nclass Node {{ Node next; }} Node head = null;
            for (int i = 0; i < {length}; i++) {{ Node fresh = new Node(); fresh.next = head; head = fresh; }}"
        );
        objects(&figures(&spec)[0]).len()
    };
    assert_eq!([count("", 45), count("", 300)], [45, 48]);
    assert_eq!([count("max-objects: 200", 200), count("max-objects: 5", 45)], [200, 5]);
    let figure = &figures("---\nmax-elements: 3\n---\nint[] a = {1, 2, 3, 4, 5};")[0];
    assert!(texts(figure).contains(&"3-4") && !texts(figure).contains(&"5"));
}

#[test]
fn what_lies_beyond_the_last_element_shown_is_a_count() {
    let spec = "---\nview: objects\n---\nclass P {} List<P> all = new ArrayList<>();
        for (int i = 0; i < 40; i++) all.add(new P());";
    let figure = &figures(spec)[0];
    assert_eq!(objects(figure).len(), 33);
    assert!(["32-39", "8 more P"].iter().all(|it| texts(figure).contains(it)));
}

#[test]
fn twice_the_objects_are_about_twice_the_work() {
    for links in [
        "all[i].left = all[i + 1];",
        "all[i].left = all[2 * i + 1]; all[i].right = all[2 * i + 2];",
    ] {
        let [half, most] = [250, 500].map(|count| {
            let report = report_of(&format!(
                "---\nview: objects\nmax-objects: 500\n---\nclass Node {{ Node left, right; }}
                Node[] all = new Node[1001];
                for (int i = {count} - 1; i >= 0; i--) {{ all[i] = new Node(); {links} }}
                Node root = all[0]; all = null; gc full;"
            ));
            let mut drawer = Drawer::new(Language::English);
            assert_eq!(objects(&drawer.draw(report.maps().next().unwrap())).len(), count);
            drawer.work()
        });
        assert!(most < 3 * half, "{half}, then {most}");
    }
}

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |it| it.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn a_list_runs_from_left_to_right(
        length in 1..=24_usize, is_double: bool, carries: bool, has_tail: bool, width in 340..=1280_u32,
    ) {
        let mut spec = format!("class Node {{ {} Node next; {} }}\n", if carries { "int[] item;" } else { "int item;" }, if is_double { "Node prev;" } else { "" });
        spec += "Node head = new Node(), tail = head;\n";
        for _ in 1..length {
            spec += "tail.next = new Node();\n";
            spec += if is_double { "tail.next.prev = tail;\n" } else { "" };
            spec += "tail = tail.next;\n";
            spec += if carries { "tail.item = new int[2];\n" } else { "" };
        }
        spec += if has_tail { "" } else { "tail = null;" };
        for figure in in_both_views(&spec, width) {
            clean(&figure, width, false)?;
            for index in 1..length {
                let (before, after) = (node(&figure, index - 1), node(&figure, index));
                prop_assert!(after.x > before.right() && after.y < before.bottom() || after.y > before.bottom());
            }
        }
    }

    #[test]
    fn a_tree_grows_downwards(keys in prop::collection::vec(0..99, 1..=24), width in 340..=1280_u32) {
        for figure in in_both_views(&tree(&keys), width) {
            clean(&figure, width, false)?;
            prop_assert_eq!((objects(&figure).len(), arrows(&figure).len()), (keys.len(), keys.len()));
            let top = node(&figure, 0).bottom();
            prop_assert!((1..keys.len()).all(|it| node(&figure, it).y > top));
        }
    }

    #[test]
    fn any_graph_draws_cleanly(steps in prop::collection::vec((0..12, 0..5, 0..5), 1..40), width in 280..=1280_u32) {
        let mut spec = String::from("class N { static Object shared; Object left, 右; N next; }\n");
        spec += "N v0 = new N(), v1 = new N(), v2 = new N(), v3 = new N(), v4 = new N();\n";
        for (kind, a, b) in steps {
            spec += &match kind {
                0 => format!("v{a} = new N();\n"),
                1 => format!("v{a}.left = v{b};\n"),
                2 => format!("v{a}.右 = new Object[] {{v{b}, \"文字{a}\", new WeakReference<>(v{a})}};\n"),
                3 => format!("N.shared = v{a};\n"),
                4 => format!("v{a}.left = ByteBuffer.allocateDirect({b});\n"),
                5 => "gc minor;\n".to_owned(),
                6 => format!("v{a}.next = v{b};\n"),
                7 => format!("v{a}.右 = v{b};\n"),
                8 => format!("v{a}.left = new HashMap<>(Map.of(\"key\", v{b}, v{a}, 1000L));\n"),
                9 => format!("v{a}.右 = new double[{a}][{b} * 4];\n"),
                10 => format!("v{a}.left = new LinkedList<>(List.of(v{b}, \"a rather long text, to be wrapped in its box\"));\n"),
                _ => "snapshot \"step\";\n".to_owned(),
            };
        }
        for figure in in_both_views(&spec, width) {
            clean(&figure, width, true)?;
        }
    }
}
