//! What a failing run says, and to whom.

use super::{FALSE, OLD, YOUNG, recorded};
use crate::cli::project::Project;
use crate::support::finish;

/// The sentences that lead the failure when one spec is edited into another.
pub fn told(before: &str, after: &str) -> Vec<String> {
    let project = recorded(&[("specs/a.jmem", before)]);
    project.write("specs/a.jmem", after);
    let failure = project.run(1, "test --ci").stdout;
    let sentences = failure.lines().skip(1).take_while(|line| !line.is_empty());
    sentences.map(|line| line.trim().into()).collect()
}

#[test]
fn a_failure_leads_with_what_changed_in_memory() {
    let spec = "---\nstartup: none\n---\nclass A {}\nA a = new A();\nA b = new A();\ntrack second = b;\n\
                int n = 1;\nSystem.out.println(n);\nsnapshot \"end\";";
    let edited = |from: &str, to: &str| told(spec, &spec.replace(from, to));
    for (from, to, wanted) in [
        (
            "snapshot",
            "gc minor; snapshot",
            &["`a` is now in a survivor space, was in eden", "one more minor collection"][..],
        ),
        (
            "snapshot",
            "b = null; snapshot",
            &["`second` is now garbage, was reachable", "`b` is now null, was A#2"],
        ),
        ("snapshot", "b = null; gc full; snapshot", &["`second` is now collected, was in eden"]),
        ("class A {}", "class A { long x; }", &["`a` is now 24 B, was 16 B"]),
        (
            "none",
            "none\njdk: 8\nflags: -Xss1m",
            &["it now runs with JDK 8, -Xss1m in place of JDK 25"],
        ),
        ("n = 1", "n = 2", &["it now prints \"2\" where it printed \"1\"", "`n` is now 2, was 1"]),
        ("\"end\"", "\"last\"", &["there is a new map, \"last\"", "the map \"end\" is gone"]),
        (
            "\"end\";",
            "\"end\"; n /= 0;",
            &["now: thread main ends with java.lang.ArithmeticException: / by zero"],
        ),
        ("snapshot", "new A(); snapshot", &["`A#3` is new, in eden"]),
        (
            "snapshot",
            "for (int i = 0; i < 30; i++) System.gc(); snapshot",
            &["30 more full collections"],
        ),
    ] {
        let told = edited(from, to);
        assert!(wanted.iter().all(|it| told.iter().any(|line| line == it)), "{to}: {told:#?}");
    }
}

const HOSTILE: &str = r#"System.out.println("</script><b>&]]>%0A\u001b[2J\n::error::x");"#;

fn failing() -> Project {
    let names = ["specs/changed.jmem", "specs/fine.jmem", "specs/gone.jmem"];
    let project = recorded(&names.map(|name| (name, YOUNG)));
    project.write("specs/changed.jmem", format!("{HOSTILE}\n{OLD}"));
    project.write("specs/false, <b>.jmem", FALSE);
    std::fs::remove_file(project.path("specs/gone.jmem")).unwrap();
    project
}

#[test]
fn junit_and_html_hold_every_finding_as_text() {
    let project = failing();
    let ran = project.run(1, "test --ci --junit out/junit.xml --report out/report.html");
    let (junit, html) = (project.read("out/junit.xml"), project.read("out/report.html"));
    assert!(junit.contains(r#"tests="4""#) && junit.contains(r#"failures="3""#), "{junit}");
    for text in [&junit, &html] {
        for part in
            ["specs/fine.jmem", "snapshots/gone.snap", "is now in old", "expectation failed"]
        {
            assert!(text.contains(part), "{part} isn't in {text}");
        }
        assert!(!text.contains("<b>") && !text.contains("</script>") && !text.contains('\u{1b}'));
    }
    assert!(html.contains("<mark>") && !html.contains("http:") && !html.contains("https:"));
    assert!(!ran.stdout.contains('\u{1b}'));
}

#[test]
fn github_gets_an_annotation_for_each_failure() {
    let project = failing();
    let ran = finish(project.command("test --ci").env("GITHUB_ACTIONS", "true"));
    let commands = ran.stdout.lines().filter_map(|line| line.trim_start().strip_prefix("::"));
    let places: Vec<_> = commands.filter_map(|line| line.split("::").next()).collect();
    assert_eq!(
        places,
        [
            "error file=specs/changed.jmem,line=1,title=jmem changed",
            "error file=specs/false%2C <b>.jmem,line=2,title=jmem failed",
            "error file=snapshots/gone.snap,line=1,title=jmem orphaned",
        ]
    );
    ran.says(&["]]>%250A"]);
}

#[test]
fn junit_names_each_file_and_has_no_character_that_xml_forbids() {
    let spec = "char c = Character.MAX_VALUE;\nString s = \"\\ufffe\\0\\u0008\\ud800\";\nexpect c == 0 || s == null;";
    let project = Project::with(&[("book/specs/a.jmem", spec)]);
    finish(project.command("test --junit junit.xml").current_dir(project.path("book")));
    let junit = project.read("book/junit.xml");
    let is_allowed = |c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    assert!(junit.chars().all(is_allowed) && junit.contains(r"\uffff"), "{junit}");
    assert!(junit.contains(r#"file="book/specs/a.jmem""#), "{junit}");
}

#[test]
fn githubs_ten_errors_are_shared_among_the_specs() {
    let project = Project::with(&[("specs/a.jmem", &"expect 1 == 2;\n".repeat(12))]);
    let errors = |specs| {
        (1..specs).for_each(|it| project.write(&format!("specs/b{it:02}.jmem"), FALSE));
        let ran = finish(project.command("test --ci").env("GITHUB_ACTIONS", "true"));
        Vec::from_iter(ran.stdout.lines().filter(|it| it.starts_with("::error")).map(String::from))
    };
    let few = errors(4);
    assert!(
        few.len() == 10 && few[3].contains("b03.jmem") && few[4].contains("a.jmem,line=2"),
        "{few:?}"
    );
    let many = errors(15);
    assert!(
        many.len() == 10 && many[8].contains("b08.jmem") && many[9].contains("6 more"),
        "{many:?}"
    );
}

#[test]
fn the_report_explains_an_orphan() {
    let project = failing();
    project.run(1, "test --ci --report a.html");
    let html = project.read("a.html");
    assert!(
        html.contains("<code>specs/gone.jmem</code>, is gone") && html.contains("--prune"),
        "{html}"
    );
}

#[test]
fn the_starter_workflow_pins_jmem_and_saves_its_cache_before_the_tests() {
    let project = Project::with(&[]);
    assert!(!project.run(0, "init").stdout.contains("lacks"));
    let workflow = project.read(".github/workflows/jmem.yml");
    assert!(workflow.contains(&format!("JMEM_VERSION: \"{}\"", env!("CARGO_PKG_VERSION"))));
    assert!(workflow.find("actions/cache/save@").unwrap() < workflow.find("jmem test").unwrap());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs curl"]
fn the_starter_workflow_installs_a_published_download_and_refuses_a_damaged_one() {
    let target = "x86_64-unknown-linux-gnu";
    let release =
        std::fs::read_to_string(crate::support::repository().join(".github/workflows/release.yml"));
    assert!(release.unwrap().contains(&format!("target: {target}")));
    let project = Project::with(&[("built/jmem", "the binary")]);
    project.run(0, "init");
    let workflow = project.read(".github/workflows/jmem.yml");
    let (_, rest) = workflow.split_once("run: |\n").unwrap();
    let script =
        Vec::from_iter(rest.lines().take_while(|it| it.starts_with("          "))).join("\n");
    let bash = |script: &str| {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-ec", script]).current_dir(project.path(""));
        bash.env("HOME", project.path("home")).env("RUNNER_TEMP", project.path("built"));
        let site = format!("file://{}.git", project.path("site").display());
        finish(bash.env("JMEM_GIT_URL", site).env("JMEM_VERSION", "1.2.3")).status
    };
    let (folder, archive) = ("site/releases/download/v1.2.3", format!("jmem-{target}.tar.gz"));
    let publish = format!(
        "mkdir -p {folder}; tar -czf {folder}/{archive} -C built jmem; cd {folder}; \
         sha256sum {archive} > {archive}.sha256"
    );
    assert_eq!([bash(&publish), bash(&script)], [0, 0]);
    assert_eq!(project.read("home/.local/bin/jmem"), "the binary");
    assert_eq!(bash(&format!("rm -r home; echo >> {folder}/{archive}")), 0);
    assert!(bash(&script) != 0 && project.list("home").is_empty());
}

#[test]
#[ignore = "needs actionlint"]
fn the_starter_workflow_passes_actionlint() {
    let project = Project::with(&[]);
    project.run(0, "init");
    let workflow = project.path(".github/workflows/jmem.yml");
    let ran = finish(std::process::Command::new("actionlint").arg(workflow));
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
}
