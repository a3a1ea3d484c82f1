//! `jmem test`, `review` and `init`, through the binary and by the files that they leave.

mod claims;
mod damage;
mod reports;
mod review;
mod specs;
mod stored;

use crate::cli::project::Project;
use crate::support::repository;

const YOUNG: &str = "class A {}\nA a = new A();\nsnapshot \"end\";";
const OLD: &str = "class A {}\nA a = new A();\ngc full;\nsnapshot \"end\";";
const FALSE: &str = "int a = 1;\nexpect a == 2;";

/// A project whose specs have their snapshots.
fn recorded(specs: &[(&str, &str)]) -> Project {
    let project = Project::with(specs);
    project.run(0, "test --update");
    project
}

#[test]
#[cfg(unix)]
fn a_new_user_goes_from_an_empty_folder_to_a_review() {
    let project = Project::with(&[]);
    project.run(2, "test").says(&["jmem init"]);
    project.run(0, "init").says(&["specs/first.jmem", "snapshots/first.snap"]);
    project.run(0, "test --ci").says(&["1 spec: 1 passed"]);

    project.write("specs/gc/a.jmem", YOUNG);
    project.run(1, "test --ci").says(&["new", "specs/gc/a.jmem"]);
    assert_eq!(project.list("snapshots"), ["first.snap"]);
    project.run(0, "test --update");
    assert!(project.read("snapshots/gc/a.snap").starts_with("---\nsource: specs/gc/a.jmem\n---\n"));

    project.write("specs/gc/a.jmem", format!("// A comment changes nothing.\n{YOUNG}"));
    project.run(0, "test --ci");
    project.write("specs/gc/a.jmem", OLD);
    let changed = project.run(1, "test").stdout;
    assert!(changed.starts_with(
        "changed  specs/gc/a.jmem  snapshots/gc/a.snap\n  `a` is now in old, was in eden\n  one more full collection\n"
    ), "{changed}");
    assert_eq!(project.list("snapshots"), ["first.snap", "gc/a.snap", "gc/a.snap.new"]);

    let mut review = project.interact("review");
    for shown in ["gc full;", "`a` is now in old", "[a]ccept"] {
        review.exp_string(shown).unwrap();
    }
    review.send_line("a").unwrap();
    review.exp_string("1 accepted").unwrap();
    assert_eq!(project.list("snapshots"), ["first.snap", "gc/a.snap"]);
    project.run(0, "test --ci");
}

#[test]
fn the_tutorial_shows_what_really_happens() {
    let tutorial =
        std::fs::read_to_string(repository().join("docs/tutorial.md")).unwrap().replace('\r', "");
    let blocks = |tag: &str| {
        let opened = tutorial.split("\n```").filter_map(|block| block.strip_prefix(tag));
        Vec::from_iter(opened.map(|block| block.trim_start_matches('\n').to_owned()))
    };
    let (spec, project) = (&blocks("jmem\n")[0], Project::with(&[]));
    let edited = spec.replace("Threshold=2", "Threshold=1");
    let mut shown = project.run(0, "init").stdout;
    project.write("specs/ages.jmem", spec);
    shown += &project.run(0, "run specs/ages.jmem").stdout;
    shown += &project.run(0, "run specs/ages.jmem --jdk 8,25").stdout;
    shown += &project.run(1, "test").stdout;
    project.run(0, "review --accept");
    for spec in [&edited, &edited.replace("== survivor", "== old")] {
        project.write("specs/ages.jmem", spec);
        shown += &project.run(1, "test").stdout;
    }
    assert!(blocks("text\n").len() >= 5);
    for block in blocks("text\n") {
        assert!(shown.contains(&block), "the tutorial has:\n{block}\n\nbut jmem shows:\n{shown}");
    }
}

#[test]
fn init_overwrites_nothing() {
    let project = Project::with(&[("jmem.yaml", "jdk: [8, 21]"), (".gitignore", "mine")]);
    project.run(0, "init").says(&[
        "kept     jmem.yaml",
        ".gitignore lacks `*.snap.new`",
        "created  snapshots/first.jdk8.snap",
    ]);
    project.run(0, "test --ci");
    project.write("specs/first.jmem", "mine");
    assert!(!project.run(0, "init").stdout.contains("created"));
    assert_eq!([project.read(".gitignore"), project.read("specs/first.jmem")], ["mine", "mine"]);
}

#[test]
#[cfg(unix)]
fn the_prompt_accepts_rejects_skips_and_quits() {
    let project = Project::with(&[]);
    ["a", "b", "c", "d", "e"]
        .iter()
        .for_each(|name| project.write(&format!("specs/{name}.jmem"), YOUNG));
    project.run(1, "test");
    project.run(2, "review").says(&["no terminal", "--accept"]);
    let mut review = project.interact("review");
    for key in ["xr", "s", "a", "q"] {
        review.exp_string("[q]uit?").unwrap();
        review.send(key).and_then(|_| review.flush()).unwrap();
    }
    review.exp_string("1 accepted, 1 rejected, 3 still pending").unwrap();
    assert_eq!(project.list("snapshots"), ["b.snap.new", "c.snap", "d.snap.new", "e.snap.new"]);
    project.run(0, "review --accept specs/b.jmem snapshots/d.snap.new");
    project.run(0, "review --reject");
    assert_eq!(project.list("snapshots"), ["b.snap", "c.snap", "d.snap"]);
}

#[test]
fn a_failure_is_never_recorded_and_stops_no_other_spec() {
    let project = Project::with(&[("specs/a.jmem", YOUNG), ("specs/z.jmem", YOUNG)]);
    project.run(1, "test");
    project.write("specs/a.jmem", FALSE);
    project.write("specs/b.jmem", "---\njdk: [7, 8]\n---\nexpect jdk == 7;");
    project.run(1, "test --update").says(&["specs/a.jmem:2", "failed on JDK 8"]);
    project.write("specs/c.jmem", "int a = missing;");
    project.write("specs/d.jmem", "while (true) {}");
    project.run(2, "test --update --budget 100k").says(&["5 specs: 1 passed, 4 failed"]);
    assert_eq!(project.list("snapshots"), ["z.snap"]);
}

#[test]
fn a_declared_compile_error_is_the_snapshot_from_any_folder() {
    let project =
        recorded(&[("specs/errors/a.jmem", "---\ncompiles: false\n---\nint a = missing;")]);
    assert!(project.read("snapshots/errors/a.snap").contains("[specs/errors/a.jmem:4:9]"));
    let inside = project.command("test --ci").current_dir(project.path("specs/errors")).output();
    assert!(inside.unwrap().status.success());
}

#[test]
fn a_result_that_changes_back_withdraws_its_proposal() {
    let project = recorded(&[("specs/a.jmem", YOUNG)]);
    project.write("specs/a.jmem", OLD);
    project.run(1, "test");
    project.write("specs/a.jmem", YOUNG);
    project.run(0, "test --ci");
    assert_eq!(project.list("snapshots"), ["a.snap", "a.snap.new"]);
    project.run(0, "test");
    assert_eq!(project.list("snapshots"), ["a.snap"]);
}

#[test]
fn prune_removes_orphans_and_nothing_else() {
    let listed = format!("---\njdk: [7, 8]\n---\n{YOUNG}");
    let project = recorded(&[
        ("specs/failing.jmem", &listed),
        ("specs/gone.jmem", YOUNG),
        ("specs/narrowed.jmem", &listed),
        ("specs/v1.2.jmem", YOUNG),
    ]);
    std::fs::remove_file(project.path("specs/gone.jmem")).unwrap();
    project.write("specs/narrowed.jmem", listed.replace("7, ", ""));
    project
        .run(1, "test --ci")
        .says(&["orphaned snapshots/gone.snap", "snapshots/narrowed.jdk7.snap"]);
    project.run(0, "test");
    project.write("specs/failing.jmem", FALSE);
    let before = project.list("snapshots");
    project.run(0, "test --prune --filter v1");
    project.run(0, "test --prune specs/v1.2.jmem");
    project.run(2, "test --prune --ci");
    assert_eq!(project.list("snapshots"), before);
    project.run(1, "test --prune");
    let left = ["failing.jdk7.snap", "failing.jdk8.snap", "narrowed.jdk8.snap", "v1.2.snap"];
    assert_eq!(project.list("snapshots"), left);
}

#[test]
fn a_spec_cannot_take_anothers_snapshot() {
    let listed = format!("---\njdk: [8]\n---\n{YOUNG}");
    let project = Project::with(&[("specs/a.jmem", &listed), ("specs/a.jdk8.jmem", OLD)]);
    project.run(2, "test --update").says(&["rename it, say to `a-jdk8.jmem`"]);
    project.run(0, "test --ci specs/a.jmem");
}

#[test]
fn shards_cover_each_spec_once_and_an_empty_selection_fails() {
    let project =
        Project::with(&["specs/a.jmem", "specs/b.jmem", "specs/c/d.jmem"].map(|it| (it, YOUNG)));
    project.run(0, "test --update --prune --shard 2/2");
    assert_eq!(project.list("snapshots"), ["b.snap"]);
    project.run(0, "test --update --prune --shard 1/2").says(&["2 specs"]);
    project.run(0, "test --ci").says(&["3 specs: 3 passed"]);
    project.run(2, "test --shard 3/2");
    project.run(2, "test --ci --filter nothing").says(&["no spec is selected"]);
    project.run(2, "test nothing").says(&["--filter nothing"]);
}

#[test]
#[cfg(unix)]
fn a_terminal_sees_progress() {
    let project = Project::with(&[("specs/a.jmem", YOUNG), ("specs/b.jmem", YOUNG)]);
    project.interact("test").exp_string(" of 2 specs").unwrap();
    assert_eq!(project.run(1, "test").stderr, "");
}

#[test]
#[cfg(unix)]
fn watching_tests_again_only_what_changed() {
    let project = recorded(&[("specs/a.jmem", YOUNG), ("specs/b.jmem", YOUNG)]);
    let mut session = project.interact("test --watch");
    let mut round = |tally: &str| {
        session.exp_string(tally).and_then(|_| session.exp_string("Watching")).unwrap();
    };
    round("2 specs: 2 passed");
    project.write("specs/b.jmem", OLD);
    round("1 spec: 0 passed, 1 failed; snapshots: 1 changed");
    project.write("specs/more/c.jmem", YOUNG);
    round("1 spec: 0 passed, 1 failed; snapshots: 1 new");
    project.write("jmem.yaml", "jdk: 8");
    round("3 specs: 0 passed");
}
