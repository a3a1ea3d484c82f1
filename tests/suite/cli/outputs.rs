//! Nothing of a person's is lost to a file that jmem writes, or skipped for its name.

use super::project::Project;

const ONE: &str = "int[] a = {1};\nsnapshot \"one\";";
const TWO: &str = "int[] a = {1, 2};\nsnapshot \"two\";";

#[test]
fn a_strangers_file_in_an_output_folder_is_left_alone() {
    let mine = "<p>my notes on jmem</p>";
    let project =
        Project::with(&[("a.jmem", ONE), ("site/a.html", mine), ("site/a.jdk8-1.svg", mine)]);
    for options in ["--format html", "--format svg --jdk 7,8"] {
        project.run(2, &format!("run a.jmem {options} -o site")).says(&["not written by jmem"]);
    }
    assert_eq!(project.list("site"), ["a.html", "a.jdk8-1.svg"]);
    assert_eq!(project.read("site/a.html"), mine);
    project.run(0, "run a.jmem --format html -o site/a.html");
    assert!(project.read("site/a.html").starts_with("<!doctype html>"));
}

#[test]
fn jmems_own_figure_is_replaced_and_an_edited_one_is_kept() {
    for (format, file) in [("svg", "out/a-1.svg"), ("tikz", "out/a-1.tex"), ("html", "out/a.html")]
    {
        let project = Project::with(&[]);
        let draw = |spec| {
            project.write("a.jmem", spec);
            project.run(0, &format!("run a.jmem --format {format} -o out"))
        };
        draw(ONE);
        assert!(!draw(TWO).stdout.contains("kept"));
        let edited = project.read(file) + "mine";
        project.write(file, &edited);
        draw(ONE).says(&[&format!("kept     {file}.1.bak")]);
        assert_eq!(project.read(&format!("{file}.1.bak")), edited);
    }
}

#[test]
fn two_specs_of_one_name_keep_their_figures() {
    let project = Project::with(&[("x/a.jmem", ONE), ("y/a.jmem", TWO)]);
    project.run(0, "run x/a.jmem --format svg -o out");
    let first = project.read("out/a-1.svg");
    project.run(2, "run y/a.jmem --format svg -o out").says(&["made from `x/a.jmem`"]);
    assert_eq!(project.read("out/a-1.svg"), first);
    std::fs::remove_file(project.path("x/a.jmem")).unwrap();
    project.run(0, "run y/a.jmem --format svg -o out");
}

#[test]
fn two_outputs_never_share_a_file() {
    let project = Project::with(&[("specs/a.jmem", ONE), ("out", "mine")]);
    for line in [
        "test --update --junit out --report specs/../out",
        "run specs/a.jmem -Xlog:gc:log.txt -o ./log.txt",
        "run specs/a.jmem -Xlog:gc:log.txt --jdk 17,21",
    ] {
        project.run(2, line).says(&["two outputs"]);
    }
    assert_eq!(project.read("out"), "mine");
}

#[test]
fn no_report_is_left_over_from_an_earlier_run() {
    let project = Project::with(&[("specs/a.jmem", ONE)]);
    project.run(0, "test --update --junit out/a.xml --report out/a.html");
    project.run(2, "test --filter nothing --junit out/a.xml --report out/a.html");
    assert_eq!(project.list("out"), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let project = Project::with(&[("a.jmem", ONE)]);
    let lines =
        ["run a.jmem -o out/a.txt", "run a.jmem --format svg -o out", "exercise a.jmem -o out"];
    project.write("a.jmem", format!("{ONE} ask \"q\" 1;"));
    lines.iter().for_each(|line| _ = project.run(0, line));
    let all =
        || Vec::from_iter(project.list("out").iter().map(|it| project.read(&format!("out/{it}"))));
    let before = all();
    project.write("a.jmem", format!("{TWO} ask \"q\" 2;"));
    for line in lines {
        // With no bytes allowed, every write fails as on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).arg(crate::support::binary()).current_dir(project.path("."));
        assert_eq!(crate::support::finish(&mut shell).says(&["can't be written"]).status, 2);
        assert_eq!(all(), before);
    }
}

#[test]
#[cfg(unix)]
fn a_named_link_or_device_stays_what_it_is() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::with(&[("a.jmem", ONE), ("real.txt", "old")]);
    std::fs::set_permissions(project.path("real.txt"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.txt", project.path("link.txt")).unwrap();
    symlink("a.jmem", project.path("spec.txt")).unwrap();
    project.run(0, "run a.jmem -o link.txt");
    assert_eq!(project.read("real.txt"), project.run(0, "run a.jmem -o /dev/stdout").stdout);
    assert_eq!(project.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    project.run(2, "run a.jmem -o spec.txt").says(&["one of a lesson's files"]);
}

#[test]
fn an_ending_in_capitals_is_a_specs_too() {
    let project = Project::with(&[("specs/X.JMEM", ONE), ("specs/y.jmem", ONE)]);
    project.run(0, "test --update").says(&["2 specs"]);
    project.run(0, "test --prune");
    project.run(0, "test --ci specs/X.JMEM");
    assert_eq!(project.list("snapshots"), ["X.snap", "y.snap"]);
    project.write("specs/X.JMEM", TWO);
    project.run(1, "test");
    project.run(0, "review --accept").says(&["1 accepted"]);
}

#[test]
fn a_spec_saved_as_text_is_named_and_costs_no_snapshot() {
    let project = Project::with(&[("specs/a.jmem", ONE), ("specs/b.jmem", TWO)]);
    project.run(0, "test --update");
    std::fs::rename(project.path("specs/a.jmem"), project.path("specs/a.jmem.txt")).unwrap();
    project.run(2, "test --prune").says(&["`specs/a.jmem.txt` isn't tested"]);
    assert_eq!(project.list("snapshots"), ["a.snap", "b.snap"]);
}

#[test]
fn misnamed_defaults_are_named_and_cost_no_snapshot() {
    let project = Project::with(&[("jmem.yaml", "jdk: [8]"), ("specs/a.jmem", ONE)]);
    project.run(0, "test --update");
    std::fs::rename(project.path("jmem.yaml"), project.path("jmem.yml")).unwrap();
    for line in ["test --update --prune", "run specs/a.jmem"] {
        project.run(2, line).says(&["`jmem.yml` isn't read", "rename it to `jmem.yaml`"]);
    }
    assert_eq!(project.list("snapshots"), ["a.jdk8.snap"]);
}

#[test]
fn another_tools_snapshot_is_never_replaced() {
    let foreign = "---\nsource: src/lib.rs\n---\ntext\n";
    let project = Project::with(&[("specs/a.jmem", ONE), ("snapshots/a.snap", foreign)]);
    project.run(2, "test --update").says(&["another tool's snapshot"]);
    assert_eq!(project.read("snapshots/a.snap"), foreign);
}
