//! What particular collectors add to a figure: G1's regions, and each thread's buffer.

use jmem::render::figure::{Drawer, Figure, Look, Shape};
use jmem::render::words::Language;

use super::geometry::{crossings, faults};
use super::{drawn, figures, report_of, texts};

fn count(figure: &Figure, wanted: Look) -> usize {
    figure
        .shapes
        .iter()
        .filter(|it| matches!(it, Shape::Box { look, .. } if *look == wanted))
        .count()
}

#[test]
fn each_region_is_a_square_and_long_runs_are_folded() {
    for (heap, is_folded) in [("32m", false), ("1g", true)] {
        let report = report_of(&format!(
            "---\njdk: 21\nflags: -XX:+UseG1GC -Xms32m -Xmx{heap}\n---
            byte[] big = new byte[2 << 20]; int[] kept = {{1}}; gc minor; int[] fresh = {{2}};"
        ));
        for (language, width) in Language::ALL.into_iter().zip([1280, 640, 280]) {
            let figure = &drawn(&report, Drawer::new(language).within(width))[0];
            assert_eq!(faults(figure, width), [""; 0]);
            let looks = [Look::HumongousRegion, Look::SurvivorRegion, Look::EdenRegion];
            assert_eq!(looks.map(|it| count(figure, it)), [3, 1, 1]);
            assert_eq!(texts(figure).iter().any(|it| it.starts_with('×')), is_folded);
        }
    }
}

#[test]
fn objects_name_their_buffer_where_several_threads_have_one() {
    let figures = figures(
        "---\nflags: -XX:+UseTLAB\n---
        class A {}
        A mine = new A();
        snapshot;
        thread other { A its = new A(); pause; }
        snapshot;",
    );
    let told =
        |figure| texts(figure).into_iter().filter(|it| it.contains("TLAB")).collect::<Vec<_>>();
    assert!(
        told(&figures[0]).contains(&"main's TLAB")
            && !told(&figures[0]).contains(&"in main's TLAB")
    );
    for text in ["other's TLAB", "in main's TLAB", "in other's TLAB"] {
        assert!(told(&figures[1]).contains(&text), "{:?}", told(&figures[1]));
    }
}

#[test]
fn an_array_reaches_its_elements_in_another_space_without_a_crossing() {
    let figure = &figures(
        "class A {} A[] all = new A[6]; gc full; for (int i = 0; i < 6; i++) all[i] = new A();",
    )[0];
    assert_eq!([faults(figure, 1280), crossings(figure)].concat(), [""; 0]);
}
