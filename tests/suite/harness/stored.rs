//! What the first release stored still opens. Never regenerate the files in `tests/data/stored-1`.

use jmem::harness::changes::Reading;
use walkdir::WalkDir;

use crate::cli::project::Project;
use crate::support::repository;

fn first_release() -> Project {
    let project = Project::with(&[]);
    for entry in WalkDir::new(repository().join("tests/data/stored-1")).into_iter().flatten() {
        if entry.file_type().is_file() {
            let name = entry.relative_path().to_string_lossy();
            project.write(&name, std::fs::read(entry.path()).unwrap());
        }
    }
    project
}

#[test]
fn a_spec_its_defaults_and_its_snapshots_still_pass() {
    let project = first_release();
    project.run(0, "test --ci").says(&["1 spec: 1 passed"]);
    let snapshot = project.read("snapshots/sample.jdk8.snap");
    let read = Reading::of(&snapshot);
    assert_eq!((read.output, read.answers[0]), (vec!["kept 0"], "1"));
    assert_eq!(read.maps[0].objects["Node#2"].space, "from");
}

#[test]
fn an_output_folder_still_knows_its_own_files() {
    let project = first_release();
    project.write("specs/sample.jmem", "ask \"Another?\" 1;");
    assert!(!project.run(0, "exercise specs -o out").stdout.contains("kept"));
    assert!(project.read("out/worksheet.md").contains("Another?"));
}
