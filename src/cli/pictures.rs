//! The formats of `jmem run` that give a file for each map or release.

use std::path::Path;

use super::terminal;
use crate::files::Folder;
use crate::harness::RunName;
use crate::harness::reporters::console;
use crate::lesson::{Lesson, Rejection};
use crate::render::figure::{Drawer, Figure};
use crate::render::stepper;
use crate::render::words::Language;
use crate::report::{Map, Moment, Report, Setup};
use crate::settings::{Complaint, Release, Target};

/// What follows the lesson's name in a file's name, and the file's text.
type File = (String, String);

/// What every release's files of a format have in them, and a person's page about jmem hasn't.
const MARKS: [(&str, &str); 3] = [
    (".svg", "=\"jmem"),
    (".tex", "% Drawn by jmem"),
    (".html", "<script type=\"application/json\" id=\"data\">"),
];

/// `pick` is a map's label or its number, and picks that map of every run.
pub fn figures(
    reports: &[Report],
    pick: Option<&str>,
    words: Language,
    ending: &str,
    write: fn(&Figure) -> String,
) -> Result<Vec<File>, Complaint> {
    let mut files = Vec::new();
    for report in reports {
        let picked = pick.map(|pick| find(report, pick)).transpose()?;
        // Every map is laid out, so that a picked one is the same as its file among all.
        let mut drawer = Drawer::for_maps(words, report.maps());
        for (number, figure) in (1..).zip(report.maps().map(|map| drawer.draw(map))) {
            if picked.is_none_or(|picked| picked == number) {
                files.push((
                    format!("{}-{number}.{ending}", run_name(report, reports)),
                    write(&figure),
                ));
            }
        }
    }
    (!files.is_empty()).then_some(files).ok_or_else(no_map)
}

pub fn no_map() -> Complaint {
    Complaint::new("the run captured no map").hint("add `snapshot \"label\";`")
}

pub fn steppers(
    lesson: &Lesson,
    reports: &[Report],
    words: Language,
) -> Result<Vec<File>, Rejection> {
    let page = |report: &Report| {
        let on = Release::from_number(report.setup.jdk).expect("a run has a known release");
        let program =
            lesson.compile(&lesson.settings(Target { release: on, jvm: report.setup.jvm })?)?;
        let page = stepper::page(report, &program, &lesson.sources, words);
        Ok((format!("{}.html", run_name(report, reports)), page))
    };
    let pages: Result<_, Vec<_>> = reports.iter().map(page).collect();
    pages.map_err(|errors| lesson.reject(errors))
}

pub fn write_all(files: &[File], lesson: &Path, folder: &Path) -> Result<(), Complaint> {
    let stem = lesson.file_stem().unwrap_or_default().to_string_lossy();
    let mark = MARKS.iter().find(|(ending, _)| files.iter().all(|it| it.0.ends_with(ending)));
    let (_, mark) = mark.expect("the files have one of the formats");
    let mut out = Folder::new(folder).marked(mark).of_lesson(lesson);
    files.iter().try_for_each(|(ending, text)| out.add(&format!("{stem}{ending}"), text))?;
    out.finish(terminal::tell_kept)?;
    let paths = files.iter().map(|(ending, _)| folder.join(format!("{stem}{ending}")));
    terminal::print(&paths.map(|path| console::done("wrote", &path)).collect::<String>());
    Ok(())
}

pub fn too_many(files: usize, runs: usize) -> Complaint {
    let of_run = (runs > 1).then_some("a run with `--jdk` and `--jvm`");
    let of_map = (files > runs).then_some("a map with `--map 1` or `--map LABEL`");
    let picks = Vec::from_iter(of_run.into_iter().chain(of_map)).join(", and ");
    Complaint::new(format!("this would be {files} files"))
        .hint(format!("write them all with `-o DIR`, or pick {picks}"))
}

/// Names a run's release and its JVM as snapshots do, each if there are several.
pub fn run_name(report: &Report, all: &[Report]) -> String {
    let Setup { jdk, jvm, .. } = report.setup;
    let release = Release::from_number(jdk).filter(|_| all.iter().any(|it| it.setup.jdk != jdk));
    RunName { release, jvm: all.iter().any(|it| it.setup.jvm != jvm).then_some(jvm) }.to_string()
}

/// The number of the first map with this label, or else the number that `pick` is.
pub fn find(report: &Report, pick: &str) -> Result<usize, Complaint> {
    let labels: Vec<_> = report.maps().map(label).collect();
    let labelled = labels.iter().position(|label| label == pick).map(|index| index + 1);
    let numbered = || pick.parse().ok().filter(|number| (1..=labels.len()).contains(number));
    labelled.or_else(numbered).ok_or_else(|| {
        let known: Vec<_> =
            (1..).zip(&labels).map(|(number, it)| format!("{number} \"{it}\"")).collect();
        Complaint::new(format!("the run on {} has no map `{pick}`", report.setup.name()))
            .hint(format!("its maps are {}", known.join(", ")))
    })
}

fn label(map: &Map) -> String {
    match &map.moment {
        Moment::Snapshot { label } => label.clone(),
        moment => Language::English.moment(moment),
    }
}
