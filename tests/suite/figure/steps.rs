//! Objects keep their places from one figure of a run to the next.

use jmem::render::figure::Look;

use super::geometry::{crossings, faults};
use super::structures::tree;
use super::{figures, objects, place};

/// No node of any figure stands elsewhere in the next, and none of them has a flaw.
#[track_caller]
fn stand_still(code: &str, count: usize) {
    for view in ["areas", "objects"] {
        let figures = figures(&format!("---\nview: {view}\nstartup: none\n---\n{code}"));
        assert_eq!(figures.len(), count);
        for pair in figures.windows(2) {
            assert_eq!([faults(&pair[1], 1280), crossings(&pair[1])].concat(), [""; 0]);
            for (name, before, _) in objects(&pair[0]) {
                assert_eq!(before.corner(), place(&pair[1], name).corner(), "{name} in {view}");
            }
        }
    }
}

#[test]
fn an_object_that_has_not_moved_keeps_its_place() {
    for view in ["areas", "objects"] {
        let figures = figures(&format!(
            r#"---
view: {view}
---
            class A {{ Object next; }}
            A a = new A(), b = new A();
            snapshot "two";
            a = null;
            b.next = new String(new char[300]);
            int[] more = {{1, 2, 3}};
            snapshot "more";"#
        ));
        for name in ["A#1", "A#2"] {
            assert_eq!(place(&figures[0], name).corner(), place(&figures[1], name).corner());
        }
        assert!(objects(&figures[1]).iter().any(|it| (it.0, it.2) == ("A#1", Look::Garbage)));
    }
}

#[test]
fn a_tree_grows_in_place() {
    let steps = [8, 2, 7, 1, 3, 9].map(|key| format!("insert(root, {key}); snapshot;\n"));
    stand_still(&(tree(&[5]) + &steps.concat()), steps.len());
}

#[test]
fn nodes_that_are_cut_out_of_a_list_stay_in_line() {
    let code = "class Node { Node next; Node(Node next) { this.next = next; } }
        Node head = new Node(new Node(new Node(new Node(null))));
        snapshot;
        head.next.next.next.next = new Node(null); snapshot;
        head.next = head.next.next; snapshot;
        head.next = head.next.next; snapshot;";
    stand_still(code, 4);
}
