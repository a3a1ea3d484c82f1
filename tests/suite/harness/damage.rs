//! What can go wrong around the snapshot files, and that nothing is lost by it.

use std::process::Stdio;

use super::{OLD, YOUNG, recorded};
use crate::cli::project::Project;
#[cfg(unix)]
use crate::support::{command, finish};

#[test]
fn a_crlf_checkout_passes() {
    let project =
        recorded(&[("specs/a.jmem", "System.out.print(\"a \\r\\r\\n\\n\");\nsnapshot \"b\";\n")]);
    for name in ["specs/a.jmem", "snapshots/a.snap"] {
        project.write(name, project.read(name).replace('\n', "\r\n"));
    }
    project.run(0, "test --ci");
}

#[test]
fn a_damaged_snapshot_is_named_and_left_alone() {
    let project = recorded(&[("specs/a.jmem", YOUNG)]);
    let sound = project.read("snapshots/a.snap");
    for (bytes, why) in [
        (
            format!("{sound}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n").into_bytes(),
            "merge conflict",
        ),
        (Vec::new(), "empty"),
        (b"---\nsource: specs/a".into(), "header"),
        (sound.replace("source:", "[source").into_bytes(), "header"),
        (b"---\n\xff".into(), "UTF-8"),
    ] {
        project.write("snapshots/a.snap", &bytes);
        assert_eq!(project.run(2, "test --prune").says(&["damaged", why, "--update"]).stderr, "");
        assert_eq!(std::fs::read(project.path("snapshots/a.snap")).unwrap(), bytes);
    }
    project.run(0, "review --accept");
    assert_eq!(project.read("snapshots/a.snap"), sound);
    project.write("snapshots/a.snap.new", "---\nsour");
    project.run(2, "review --accept").says(&["left as it was"]);
    assert_eq!(project.read("snapshots/a.snap"), sound);
}

#[test]
fn the_snapshots_of_other_tools_are_left_alone() {
    let project = recorded(&[("specs/a.jmem", YOUNG)]);
    let foreign = "---\nsource: src/lib.rs\n---\ntext\n";
    project.write("snapshots/crate__test.snap", foreign);
    let pending = foreign.replace("text", "other text");
    project.write("snapshots/crate__test.snap.new", &pending);
    for line in ["test --prune", "review --accept", "review --reject"] {
        project.run(0, line);
        assert_eq!(project.read("snapshots/crate__test.snap"), foreign);
        assert_eq!(project.read("snapshots/crate__test.snap.new"), pending);
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_snapshot_whole() {
    let project = recorded(&[("specs/a.jmem", YOUNG)]);
    let before = project.read("snapshots/a.snap");
    project.write("specs/a.jmem", OLD);
    // With no bytes allowed, every write fails as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" test --update";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).arg(command(&project.path(".")).get_program());
    let ran = finish(shell.current_dir(project.path(".")));
    assert_eq!(ran.says(&["snapshots/a.snap", "can't be written, and is as it was"]).status, 2);
    assert_eq!(
        (project.list("snapshots"), project.read("snapshots/a.snap")),
        (vec!["a.snap".into()], before)
    );
}

fn many(project: &Project, spec: &str) {
    (0..40).for_each(|number| project.write(&format!("specs/{number}.jmem"), spec));
}

#[test]
fn two_runs_at_once_agree() {
    let project = Project::with(&[]);
    many(&project, YOUNG);
    let start = |_| project.command("test --update --prune").stdout(Stdio::null()).spawn().unwrap();
    assert!([0, 1].map(start).iter_mut().all(|run| run.wait().unwrap().success()));
    project.run(0, "test --ci");
    assert_eq!(project.list("snapshots").len(), 40);
}

#[test]
fn a_killed_run_leaves_each_snapshot_old_or_new() {
    let project = Project::with(&[]);
    many(&project, YOUNG);
    project.run(0, "test --update");
    let before = project.read("snapshots/0.snap");
    many(&project, OLD);
    let mut run = project.command("test --update").stdout(Stdio::null()).spawn().unwrap();
    while project.read("snapshots/0.snap") == before && run.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(!project.run(0, "test --update").stdout.contains("recorded"));

    project.write("snapshots/1f.jmem-tmp", "---\nsou");
    let scratch = std::fs::File::options().write(true).open(project.path("snapshots/1f.jmem-tmp"));
    scratch.and_then(|file| file.set_modified(std::time::UNIX_EPOCH)).unwrap();
    project.run(0, "test");
    assert!(!project.path("snapshots/1f.jmem-tmp").exists());
}

#[test]
#[cfg(unix)]
fn links_are_followed_once() {
    let project = Project::with(&[("specs/gc/a.jmem", YOUNG), ("shared/b.jmem", YOUNG)]);
    for (target, link) in
        [("..", "specs/gc/loop"), ("../..", "specs/gc/up"), ("../shared", "specs/more")]
    {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    project.run(0, "test --update");
    std::fs::remove_dir_all(project.path("shared")).unwrap();
    project.run(0, "test --prune");
    assert_eq!(project.list("snapshots"), ["gc/a.snap", "more/b.snap"]);
}
