//! A review says what matters, and accepts only what is current.

use jmem::harness::changes::Reading;
use jmem::lesson::{Lesson, on_big_stack, workers};
use jmem::machine::Options;
use jmem::render::text;
use jmem::render::units::size;
use jmem::render::words::Language;
use jmem::report::map::{SpaceRow, View};
use jmem::report::{Report, Stream};

use super::reports::told;
use super::{OLD, YOUNG, recorded};
use crate::cli::project::Project;
use crate::support::files;

#[test]
fn a_summary_leads_with_answers_then_output_errors_moves_and_fields() {
    let spec = "class A { int x; String s; int[] all = new int[2]; }\nA a = new A();\n\
                a.x = 1; a.s = \"two  spaces\"; a.all[1] = 1;\nSystem.out.println(a.x);\n\
                for (int i = 0; i < 2; i++) ask \"How many?\" a.x * i;\nsnapshot \"end\";";
    let edited = spec.replace("= 1;", "= 2;").replace("two  spaces", "two  more");
    let edited = edited.replace("snapshot", "thread t { throw new Error(); } gc minor; snapshot");
    let told = told(spec, &edited);
    let place = |part: &str| {
        told.iter().position(|it| it.contains(part)).unwrap_or_else(|| panic!("{part}: {told:#?}"))
    };
    assert_eq!(told[0], "the answer to \"How many?\" (time 2) is now 2, was 1");
    let rest = ["prints \"2\" where", "now: thread t ends with", "`a` is now in a survivor"];
    assert!(rest.map(place).is_sorted(), "{told:#?}");

    let told = self::told(spec, &spec.replace("= 1;", "= 2;").replace("two  spaces", "two  more"));
    for part in [
        "`a.x` is now 2, was 1",
        "[1]` is now 2, was 1",
        "\"two  more\", was String#1 \"two  spaces\"",
    ] {
        assert!(told.iter().any(|it| it.contains(part)), "{part}: {told:#?}");
    }
}

#[test]
fn the_objects_view_is_read_too() {
    let spec = "---\nview: objects\n---\nclass A { int x; static int n; }\nA a = new A();\n\
                a.x = 1; A.n = 1; int k = 1;\nsnapshot \"end\";";
    let wanted = ["`n` is now 2, was 1", "`k` is now 2, was 1", "`a.x` is now 2, was 1"];
    assert_eq!(told(spec, &spec.replace("= 1", "= 2")), wanted);
}

#[test]
fn a_move_is_seen_on_jdk_6() {
    let [young, old] = [YOUNG, OLD].map(|spec| format!("---\njdk: 6\n---\n{spec}"));
    assert_eq!(told(&young, &old)[0], "`a` is now in old, was in eden");
}

#[test]
fn another_variants_answer_is_told_with_its_values() {
    let spec = "---\nparams: {n: 1..3}\n---\nask \"Big?\" n > 2;";
    assert_eq!(
        told(spec, &spec.replace("> 2", "> 1")),
        ["with n = 2, the answer to \"Big?\" is now true, was false"]
    );
    let ruled_out = told(spec, &spec.replace("ask", "expect n < 3; ask"));
    assert_eq!(ruled_out[0], "n = 3 is now ruled out by `expect n < 3`");
}

fn book_moved_to_21() -> Project {
    let asks = "ask \"Which?\" jdk;\nint[] a = {1};";
    let specs = [("specs/a.jmem", YOUNG), ("specs/b.jmem", OLD), ("specs/c.jmem", asks)];
    let project = recorded(&[&[("jmem.yaml", "jdk: 17")], &specs[..]].concat());
    project.write("jmem.yaml", "jdk: 21");
    project
}

#[test]
fn results_with_only_the_jvms_own_figures_are_one_group() {
    let project = book_moved_to_21();
    let shown = project.run(1, "test --report a.html").stdout;
    assert!(
        shown.starts_with(
            "changed  specs/c.jmem  snapshots/c.snap\n  the answer to \"Which?\" is now 21, was 17"
        ),
        "{shown}"
    );
    let group = "In 2 snapshots, only the JVM's own figures changed:\n  changed  specs/a.jmem";
    assert!(shown.contains(group) && !shown.contains("own objects"), "{shown}");
    assert!(project.read("a.html").contains("In 2 snapshots, only the JVM"));
    project.run(0, "review --accept --own-figures").says(&["2 accepted, 0 rejected, 1 still"]);
}

#[test]
#[cfg(unix)]
fn the_prompt_settles_the_group_together() {
    let project = book_moved_to_21();
    project.run(1, "test");
    let mut review = project.interact("review");
    for (prompt, key) in [("[q]uit?", "s"), ("For all of these", "a")] {
        review.exp_string(prompt).unwrap();
        review.send(key).and_then(|_| review.flush()).unwrap();
    }
    review.exp_string("2 accepted, 0 rejected, 1 still pending").unwrap();
}

#[test]
fn bytes_that_the_program_changed_are_not_put_down_to_the_jvm() {
    let spec = "byte[] a = new byte[100_000];\na = null;\ngc minor;\nsnapshot \"end\";";
    let told = told(spec, &spec.replace("100_000", "200_000"));
    assert!(told[0].starts_with("the first difference is at \"minor collection"), "{told:?}");
}

#[test]
fn a_renamed_or_moved_spec_takes_its_snapshot_along() {
    let titled = |code| format!("---\ntitle: Ages\njdk: [8, 21]\n---\n{code}");
    let broken = "---\ncompiles: false\n---\nint a = missing;";
    let project = recorded(&[
        ("specs/a.jmem", OLD),
        ("specs/b.jmem", &titled(YOUNG)),
        ("specs/e.jmem", broken),
    ]);
    for name in ["a", "b", "e"] {
        std::fs::remove_file(project.path(&format!("specs/{name}.jmem"))).unwrap();
    }
    project.write("specs/gc/a.jmem", OLD);
    project.write("specs/c.jmem", titled(OLD));
    project.write("specs/f.jmem", broken);
    let ran = project.run(1, "test --prune");
    ran.says(&[
        "moved    specs/gc/a.jmem  snapshots/gc/a.snap\n  it was `specs/a.jmem`\n  its result is the same",
        "renamed  specs/c.jmem  snapshots/c.jdk8.snap\n  it was `specs/b.jmem`\n  `a` is now in old",
        "it was `specs/e.jmem`\n  its result is the same",
    ]);
    assert!(!ran.stdout.contains("orphaned") && !ran.stdout.contains("pruned"), "{}", ran.stdout);
    project.run(0, "review --accept specs/gc");
    project.run(0, "test --update").says(&["renamed"]);
    assert_eq!(project.list("snapshots"), ["c.jdk21.snap", "c.jdk8.snap", "f.snap", "gc/a.snap"]);
    project.run(0, "test --ci");
}

#[test]
fn a_result_that_is_older_than_its_spec_is_not_accepted() {
    let project = recorded(&[("jmem.yaml", "jdk: 8"), ("specs/a.jmem", YOUNG)]);
    let before = project.read("snapshots/a.snap");
    project.write("specs/a.jmem", OLD);
    for (file, text) in [
        ("specs/a.jmem", &*format!("int n;\n{OLD}")),
        ("jmem.yaml", "jdk: 11"),
        ("specs/a.jmem", "expect false;"),
    ] {
        project.run(1, "test");
        project.write(file, text);
        project.run(2, "review --accept").says(&["older than its spec", "0 accepted"]);
        assert_eq!(project.read("snapshots/a.snap"), before);
    }
    project.write("specs/a.jmem", OLD);
    project.run(1, "test");
    project.write("specs/a.jmem", format!("// This changes nothing.\n{OLD}"));
    project.run(0, "review --accept");
}

/// Whatever the writer says of a run, the reader has to find again.
#[test]
fn the_reader_finds_what_each_snapshot_was_written_from() {
    let read_back = |path: &std::path::PathBuf| {
        let lesson = Lesson::open(path).unwrap_or_else(|it| panic!("{it}"));
        let reports = lesson.front.compiles().then(|| lesson.run_all(&Options::default()).unwrap());
        reports.iter().flatten().for_each(|it| round_trip(it, &path.display().to_string()));
    };
    on_big_stack(|| workers::map(&files("specs", "jmem"), read_back));
}

fn round_trip(report: &Report, spec: &str) {
    let (words, written) = (Language::English, text::report(report, &text::Options::default()));
    let read = Reading::of(&written);
    assert_eq!(
        (read.title, read.jvm),
        (report.setup.title.as_deref(), &*words.jvm(&report.setup)),
        "{spec}"
    );
    let answers = report.questions().map(|it| (it.question.clone(), words.answer(&it.answer)));
    assert!(
        answers.eq(read.answers.iter().map(|(it, answer)| (it.text.into(), answer.to_string()))),
        "{spec}"
    );
    let minors = read.collections.get("minor collection").copied().unwrap_or(0);
    assert_eq!(minors, report.collection_counts().0, "{spec}");
    let fulls =
        ["full collection", "sweep of old"].iter().filter_map(|it| read.collections.get(it));
    assert_eq!(fulls.sum::<u64>(), report.collection_counts().1, "{spec}");
    assert!(report.errors().all(|it| read.outcomes.contains(&*words.thrown(it))), "{spec}");
    assert!(
        text::ending(report, words).iter().take(1).all(|it| read.outcomes.contains(&**it)),
        "{spec}"
    );
    assert!(
        report.output(Stream::Out).lines().take(1).all(|it| read.output.contains(&it.trim_end())),
        "{spec}"
    );

    assert_eq!(read.maps.len(), report.maps().count(), "{spec}");
    for (map, ((label, _), facts)) in report.maps().zip(&read.maps) {
        assert_eq!(*label, words.moment(&map.moment), "{spec}");
        let rows = map.heap.iter().flat_map(|space| space.rows.iter().map(move |row| (space, row)));
        for (space, row) in rows {
            let SpaceRow::Object(object) = row else { continue };
            let name = &*object.label.name;
            if map.view == View::Objects {
                // It shows what a collection holds in place of its fields, and no string by itself.
                let is_plain = object.contents.is_none() && !object.fields.is_empty();
                assert!(
                    !is_plain
                        || !text::map(map, &text::Options::default())
                            .contains(&format!("\n  {name}"))
                        || facts.objects.contains_key(name),
                    "{spec}: {name}"
                );
                continue;
            }
            let found =
                facts.objects.get(name).unwrap_or_else(|| panic!("{spec}: {name} at {label}"));
            assert_eq!(
                (found.space, found.size),
                (&*words.space(space.name), &*size(object.size)),
                "{spec}: {name}"
            );
            assert_eq!(found.reach, words.reach(object.reach).as_deref(), "{spec}: {name}");
            assert_eq!(found.age.is_some(), object.age > 0, "{spec}: {name}");
            for field in &object.fields {
                assert_eq!(
                    found.fields.get(&*field.name).copied(),
                    Some(&*text::value(&field.value)),
                    "{spec}: {name}"
                );
            }
        }
        assert!(
            map.collected.iter().all(|it| map.heap.is_empty() || facts.objects.contains_key(&**it)),
            "{spec}"
        );
    }
}
