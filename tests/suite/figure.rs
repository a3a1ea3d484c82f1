//! Figures, checked as geometry: nothing overlaps, nothing is clipped, and arrows avoid boxes.

use jmem::lesson::Lesson;
use jmem::machine::Options;
use jmem::render::figure::{Drawer, Figure, Look, Point, Rect, Shape};
use jmem::render::words::Language;
use jmem::report::Report;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use crate::support::{files, report_of};

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

fn contains(outer: Rect, inner: Rect) -> bool {
    outer.x <= inner.x
        && inner.right() <= outer.right()
        && outer.y <= inner.y
        && inner.bottom() <= outer.bottom()
}

/// A segment, as a box with no breadth that still overlaps what it runs through.
fn segment(from: Point, to: Point) -> Rect {
    assert!(from.x == to.x || from.y == to.y, "an arrow runs aslant");
    Rect {
        x: from.x.min(to.x),
        y: from.y.min(to.y),
        width: (from.x - to.x).abs(),
        height: (from.y - to.y).abs(),
    }
}

fn faults(figure: &Figure) -> Vec<String> {
    let page = Rect { x: 0, y: 0, width: figure.width, height: figure.height };
    let (mut boxes, mut texts, mut arrows) = (Vec::new(), Vec::new(), Vec::new());
    for shape in &figure.shapes {
        match shape {
            Shape::Box { look: Look::Level, .. } => {}
            Shape::Box { rect, look, .. } => boxes.push((*rect, *look)),
            Shape::Text(text) => texts.push((text.bounds(), text.text.as_str())),
            Shape::Arrow(arrow) => arrows.push(&arrow.points),
        }
    }
    let mut faults = Vec::new();
    for (index, &(rect, look)) in boxes.iter().enumerate() {
        let clashes = |&(under, its_look): &(Rect, Look)| {
            overlap(under, rect) && (its_look.is_solid() || !contains(under, rect))
        };
        if !contains(page, rect) || boxes[..index].iter().any(clashes) {
            faults.push(format!("the {look:?} at {rect:?} overlaps another box or the edge"));
        }
    }
    for (index, &(bounds, text)) in texts.iter().enumerate() {
        let straddles =
            |&(rect, _): &(Rect, Look)| overlap(rect, bounds) && !contains(rect, bounds);
        if !contains(page, bounds) || boxes.iter().any(straddles) {
            faults.push(format!("{text:?} is clipped"));
        }
        if let Some((_, other)) = texts[..index].iter().find(|(other, _)| overlap(*other, bounds)) {
            faults.push(format!("{text:?} overlaps {other:?}"));
        }
    }
    for points in arrows {
        let start = segment(points[0], points[0]);
        for (index, run) in points.windows(2).map(|ends| segment(ends[0], ends[1])).enumerate() {
            let is_source = |rect: Rect| index == 0 && contains(rect, start);
            let crosses_box = boxes
                .iter()
                .any(|&(rect, look)| look.is_solid() && overlap(rect, run) && !is_source(rect));
            if crosses_box
                || !contains(page, run)
                || texts.iter().any(|&(bounds, _)| overlap(bounds, run))
            {
                faults.push(format!("the arrow {points:?} crosses a box or text"));
            }
        }
    }
    faults
}

fn faults_of_run(report: &Report) -> Vec<String> {
    let mut found = Vec::new();
    for language in Language::ALL {
        let mut drawer = Drawer::for_maps(language, report.maps());
        for map in report.maps() {
            found.extend([drawer.blank(map), drawer.draw(map)].iter().flat_map(faults));
        }
    }
    found
}

fn object_box(figure: &Figure, name: &str) -> Option<(Rect, Look)> {
    figure.shapes.iter().find_map(|shape| match shape {
        Shape::Box { rect, look, object } if object.as_deref() == Some(name) => {
            Some((*rect, *look))
        }
        _ => None,
    })
}

fn figures(spec: &str) -> Vec<Figure> {
    let report = report_of(spec);
    let mut drawer = Drawer::for_maps(Language::English, report.maps());
    report.maps().map(|map| drawer.draw(map)).collect()
}

#[test]
fn every_spec_draws_cleanly_in_every_language() {
    let check = |path: &std::path::PathBuf| {
        let lesson = Lesson::open(path).unwrap_or_else(|it| panic!("{it}"));
        lesson
            .run_all(&Options::default())
            .unwrap_or_else(|it| panic!("{it}"))
            .iter()
            .flat_map(faults_of_run)
            .map(|it| format!("{}: {it}", path.display()))
            .collect::<Vec<_>>()
    };
    let mut specs = files("specs", "jmem");
    specs.retain(|path| !path.parent().unwrap().ends_with("12-compile-errors"));
    let faults: Vec<String> = specs.par_iter().flat_map(check).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_object_that_has_not_moved_keeps_its_place() {
    let figures = figures(
        r#"class A { Object next; }
        A a = new A(), b = new A();
        snapshot "two";
        a = null;
        b.next = new String(new char[300]);
        int[] more = {1, 2, 3};
        snapshot "more";"#,
    );
    let [(a, _), (b, _)] = ["A#1", "A#2"].map(|name| object_box(&figures[0], name).unwrap());
    let (dead, look) = object_box(&figures[1], "A#1").unwrap();
    assert_eq!((dead.x, dead.y, look), (a.x, a.y, Look::Garbage));
    assert_eq!(object_box(&figures[1], "A#2"), Some((b, Look::Card)));
}

#[test]
fn text_stays_text() {
    let svg = figures(r#"String s = "</text>&]]>\0"; snapshot "<script>{{x}}\u001b";"#)[0].svg();
    assert!(svg.contains("&#60;/text&#62;&#38;]]&#62;\\u0000"), "{svg}");
    assert!(!svg.contains("<script") && !svg.contains('\u{1b}'), "{svg}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_graph_draws_cleanly(steps in prop::collection::vec((0..7, 0..5, 0..5), 1..40)) {
        let mut spec = String::from("class N { static Object shared; Object left, 右; }\n");
        spec += "N v0 = new N(), v1 = new N(), v2 = new N(), v3 = new N(), v4 = new N();\n";
        for (kind, a, b) in steps {
            spec += &match kind {
                0 => format!("v{a} = new N();\n"),
                1 => format!("v{a}.left = v{b};\n"),
                2 => format!("v{a}.右 = new Object[] {{v{b}, \"文字{a}\", new WeakReference<>(v{a})}};\n"),
                3 => format!("N.shared = v{a};\n"),
                4 => format!("v{a}.left = ByteBuffer.allocateDirect({b});\n"),
                5 => "gc minor;\n".to_owned(),
                _ => "snapshot \"step\";\n".to_owned(),
            };
        }
        prop_assert_eq!(faults_of_run(&report_of(&spec)), Vec::<String>::new());
    }
}
