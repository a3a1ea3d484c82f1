//! Figures, checked as geometry.

mod collectors;
mod geometry;
mod keys;
mod steps;
mod structures;

use std::path::Path;
use std::process::Command;

use jmem::lesson::Lesson;
use jmem::machine::Options;
use jmem::render::figure::{Drawer, Figure, Look, Rect, Shape, View};
use jmem::render::words::Language;
use jmem::report::Report;
use rayon::prelude::*;

use crate::support::{files, finish, repository};
use geometry::faults;

const SLIDE: (i32, i32) = (1280, 720);

fn reports_in(path: &Path) -> Vec<Report> {
    let lesson = Lesson::open(path).unwrap_or_else(|it| panic!("{it}"));
    let options = Options { draws: true, ..Options::default() };
    lesson.run_all(&options).unwrap_or_else(|it| panic!("{it}"))
}

fn report_of(spec: &str) -> Report {
    crate::support::report_with(spec, &Options { draws: true, ..Options::default() })
}

fn drawn(report: &Report, drawer: Drawer) -> Vec<Figure> {
    let mut drawer = drawer.rehearsed(report.maps());
    report.maps().map(|map| drawer.draw(map)).collect()
}

fn figures(spec: &str) -> Vec<Figure> {
    drawn(&report_of(spec), Drawer::new(Language::English))
}

/// The boxes of objects, by name.
fn objects(figure: &Figure) -> Vec<(&str, Rect, Look)> {
    let boxes = figure.shapes.iter().filter_map(|shape| match shape {
        Shape::Box { rect, look: look @ (Look::Card | Look::Fading | Look::Garbage), object } => {
            Some((object.as_deref()?, *rect, *look))
        }
        _ => None,
    });
    boxes.collect()
}

#[track_caller]
fn place(figure: &Figure, name: &str) -> Rect {
    objects(figure).iter().find(|it| it.0 == name).unwrap_or_else(|| panic!("no box for {name}")).1
}

fn texts(figure: &Figure) -> Vec<&str> {
    let texts = figure.shapes.iter().filter_map(|shape| match shape {
        Shape::Text(text) => Some(text.text.as_str()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn every_spec_draws_cleanly_in_both_views_at_any_width() {
    let check = |path: &std::path::PathBuf| {
        let mut found = Vec::new();
        for report in reports_in(path) {
            for (language, view, width) in [
                (Language::English, View::Areas, 1280),
                (Language::SimplifiedChinese, View::Areas, 640),
                (Language::English, View::Areas, 340),
                (Language::TraditionalChinese, View::Objects, 340),
            ] {
                let mut drawer = Drawer::new(language).viewing(view).within(width);
                let figures = report.maps().flat_map(|map| [drawer.blank(map), drawer.draw(map)]);
                let faults = figures.flat_map(|figure| faults(&figure, width));
                found.extend(faults.map(|it| format!("{} {view:?} {width}: {it}", path.display())));
            }
        }
        found
    };
    let mut specs = files("specs", "jmem");
    specs.retain(|path| !path.parent().unwrap().ends_with("12-compile-errors"));
    let faults: Vec<String> = specs.par_iter().flat_map(check).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_first_course_fits_a_slide_and_a_column() {
    let specs = files("specs/00-first-course", "jmem");
    assert!(specs.len() >= 9);
    for path in specs {
        for language in Language::ALL {
            for figure in drawn(&reports_in(&path)[0], Drawer::new(language)) {
                assert!(figure.width <= 640 && figure.height <= SLIDE.1, "{}", path.display());
            }
        }
    }
}

#[test]
fn a_leak_in_focus_is_its_threads_entries_and_values_on_one_slide() {
    let report = &reports_in(&repository().join("specs/10-threads/thread-local-in-a-pool.jmem"))[0];
    let [slide, column] =
        [1280, 640].map(|it| drawn(report, Drawer::new(Language::English).within(it)));
    assert!(slide[0].height <= SLIDE.1, "{}", slide[0].height);
    assert!(column[0].height <= 900, "{}", column[0].height);
    assert_eq!([faults(&slide[0], 1280), faults(&column[0], 640)].concat(), [""; 0]);
    let count = |class: &str| objects(&slide[0]).iter().filter(|it| it.0.contains(class)).count();
    assert_eq!(["Ctx#", "Entry#", "Map#", "Executor"].map(count), [4, 4, 2, 0]);
    assert_eq!(texts(&slide[0]).iter().filter(|it| it.starts_with("thread ")).count(), 2);
}

#[test]
fn an_empty_space_takes_one_line() {
    let figure = &figures("---\nstartup: none\n---\nint[] one = {1};")[0];
    let heights = figure.shapes.iter().filter_map(|shape| match shape {
        Shape::Box { rect, look: Look::Space, .. } => Some(rect.height),
        _ => None,
    });
    assert_eq!(heights.skip(1).collect::<Vec<_>>(), [20; 3]);
}

#[test]
fn a_blank_figure_tells_nothing_of_the_run() {
    let blank = |code: &str| {
        let report = report_of(&format!("{code} snapshot \"draw it\";"));
        Drawer::new(Language::English).blank(report.maps().next().unwrap()).svg()
    };
    assert_eq!(
        blank(""),
        blank("int[] a = new int[9]; track gone = a; a = null; gc full; String s = \"pooled\";")
    );
}

#[test]
fn text_stays_text() {
    let figure =
        &figures(r#"String s = "</text>&]]>\0"; snapshot "<script>{{x}}\u001b\\end%";"#)[0];
    let (svg, tikz) = (figure.svg(), figure.tikz());
    assert!(svg.contains("&#60;/text&#62;&#38;]]&#62;\\u0000"), "{svg}");
    assert!(!svg.contains("<script") && !svg.contains('\u{1b}'), "{svg}");
    assert!(tikz.contains(r"\textbackslash{}end\%"), "{tikz}");
}

#[test]
#[ignore = "needs pdfLaTeX and pdftotext"]
fn tikz_needs_no_other_package() {
    let spec = r#"String s = "a \"b\" {c} \\ 5% $ & _ ^ ~ <-- #"; char[] cs = {'x', 0}; long[] many = new long[99]; many[50] = 1;"#;
    let folder = tempfile::tempdir().unwrap();
    let picture = figures(spec)[0].tikz();
    let document = format!(
        "\\documentclass{{article}}\\usepackage{{tikz}}\\pdfpagewidth=40cm\\begin{{document}}\n{picture}\\end{{document}}"
    );
    std::fs::write(folder.path().join("a.tex"), document).unwrap();
    let run = |program: &str, arguments: [&str; 2]| {
        let ran = finish(Command::new(program).args(arguments).current_dir(folder.path()));
        assert_eq!(ran.status, 0, "{}", ran.stdout);
        ran.stdout
    };
    run("pdflatex", ["-halt-on-error", "a.tex"]);
    let text = run("pdftotext", ["a.pdf", "-"]);
    assert!(["String#1", "5% $ &", "51-98"].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn figures_on_one_page_share_nothing() {
    let svg = figures("int[] a = {1};")[0].svg();
    assert!(
        svg.contains("class=\"arrow\"") && !svg.contains(" id=") && !svg.contains("url("),
        "{svg}"
    );
}
