//! The reader of snapshots finds in each what the report that it was written from holds.

use jmem::harness::changes::Reading;
use jmem::lesson::{Lesson, on_big_stack, workers};
use jmem::machine::Options;
use jmem::render::text;
use jmem::render::units::size;
use jmem::render::words::Language;
use jmem::report::map::{FrameRow, SpaceRow, View};
use jmem::report::{Event, Report};

use crate::support::files;

const WORDS: Language = Language::English;

fn check(report: &Report, spec: &str) {
    let snapshot = text::report(report, &text::Options::default());
    let read = Reading::of(&snapshot);
    assert_eq!(
        (read.title, read.jvm),
        (report.setup.title.as_deref(), &*WORDS.jvm(&report.setup)),
        "{spec}"
    );

    let (minor, full) = report.collection_counts();
    assert_eq!(read.collections.values().sum::<u64>(), minor + full, "{spec}");
    let answers = report.questions().map(|it| (&*it.question, WORDS.answer(&it.answer)));
    let found = read.answers.iter().map(|(question, answer)| (question.text, answer.to_string()));
    let is_plain = |it: &(&str, String)| !it.0.contains('\\') && !it.1.contains(['\n', '\\']);
    assert_eq!(read.answers.len(), report.questions().count(), "{spec}");
    for (asked, found) in answers.zip(found).filter(|it| is_plain(&it.0) && is_plain(&it.1)) {
        assert_eq!(asked, found, "{spec}");
    }
    let ending = text::ending(report, WORDS).into_iter().take(1);
    for outcome in report.errors().map(|it| WORDS.thrown(it)).chain(ending) {
        assert!(read.outcomes.contains(&*outcome), "{spec}: {outcome}");
    }
    let has_output = report.events.iter().any(|it| matches!(it, Event::Output { .. }));
    assert_eq!(!read.output.is_empty(), has_output, "{spec}");

    assert_eq!(read.maps.len(), report.maps().count(), "{spec}");
    for (map, ((label, _), facts)) in report.maps().zip(&read.maps) {
        assert_eq!(*label, WORDS.moment(&map.moment), "{spec}");
        let frames = map.threads.iter().flat_map(|thread| &thread.frames);
        let slots = frames.flat_map(|row| match row {
            FrameRow::Frame(frame) => &frame.slots[..],
            FrameRow::Folded { .. } => &[],
        });
        for name in slots.filter(|slot| slot.in_scope).flat_map(|slot| &slot.name) {
            let is_read = facts.variables.keys().any(|variable| variable.name == name);
            assert!(is_read || map.view == View::Objects, "{spec}: {name}");
        }
        for space in map.heap.iter().filter(|_| map.view == View::Areas) {
            for row in &space.rows {
                let SpaceRow::Object(object) = row else { continue };
                let name = &*object.label.name;
                let found = facts.objects.get(name).unwrap_or_else(|| panic!("{spec}: no {name}"));
                let age = (object.age > 0).then(|| format!("age {}", object.age));
                assert_eq!(
                    (found.space, found.size, found.age, found.reach),
                    (
                        &*WORDS.space(space.name),
                        &*size(object.size),
                        age.as_deref(),
                        WORDS.reach(object.reach).as_deref()
                    ),
                    "{spec}: {name}"
                );
                for field in object.fields.iter().filter(|_| object.length.is_none()) {
                    let value = found.fields.get(&*field.name).copied();
                    assert_eq!(
                        value,
                        Some(&*text::value(&field.value)),
                        "{spec}: {name}.{}",
                        field.name
                    );
                }
            }
        }
    }
}

fn round_trip(folder: &str) {
    let check_spec = |path: &std::path::PathBuf| {
        let lesson = Lesson::open(path).unwrap();
        let is_runnable = lesson.front.compiles();
        let reports = is_runnable.then(|| lesson.run_all(&Options::default()).unwrap());
        let reports = reports.unwrap_or_default();
        reports.iter().for_each(|report| check(report, &path.display().to_string()));
        reports.len()
    };
    let specs = files(folder, "jmem");
    let checked: usize = on_big_stack(|| workers::map(&specs, check_spec)).iter().sum();
    assert!(checked * 2 > specs.len());
}

#[test]
fn the_first_chapter_s_snapshots_read_back() {
    round_trip("specs/01-areas");
}

#[test]
#[ignore = "runs every spec again, which wants an optimised build"]
fn optimised_every_snapshot_reads_back() {
    round_trip("specs");
}
