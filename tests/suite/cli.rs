//! `run`, `java`, `check` and `ops`, through the binary.

mod files;
mod lsp;
mod outputs;
pub mod project;

use std::process::Stdio;

use project::Project;

use crate::support::finish;

const ECHO: &str = r#"public class Echo {
    public static void main(String[] args) {
        for (String arg : args) System.out.println(arg);
        System.err.println(Runtime.getRuntime().maxMemory());
        System.gc();
        System.exit(args.length);
    }
}"#;

#[test]
fn java_takes_flags_anywhere_and_passes_arguments_on() {
    let project = Project::with(&[("Echo.java", ECHO)]);
    for line in
        ["java -Xmx20m Echo.java a -1 -- -Xmx1m", "java Echo.java a -Xmx20m -1 --jdk 17 -- -Xmx1m"]
    {
        let ran = project.run(3, line);
        assert_eq!((&*ran.stdout, &*ran.stderr), ("a\n-1\n-Xmx1m\n", "20971520\n"));
    }
}

#[test]
fn java_answers_bad_flags_as_the_launcher_and_refuses_what_it_lacks() {
    let project = Project::with(&[("Echo.java", ECHO)]);
    let ran = project.run(1, "java -Xmx10q Echo.java");
    assert!(ran.stderr.starts_with("Invalid maximum heap size: -Xmx10q\nError: Could not create"));
    project.run(1, "java -frob Echo.java").says(&["Unrecognized option: -frob"]);
    project.run(1, "java -Xms30m -Xmx20m Echo.java").says(&["during initialization of VM"]);
    project
        .run(0, "java --jdk 8 -XX:MaxPermSize=8m Echo.java")
        .says(&["ignoring option MaxPermSize"]);
    project.run(2, "java -XX:+UseZGC Echo.java").says(&["doesn't model `-XX:+UseZGC`"]);
    project.run(2, "java –Xmx20m Echo.java").says(&["en dash"]);
    project.run(2, "java Echo").says(&["did you mean `Echo.java`?"]);
}

#[test]
fn java_says_who_waits_where_a_jvm_would_hang() {
    let project =
        Project::with(&[("a.jmem", "var o = new Object(); synchronized (o) { o.wait(); }")]);
    project.run(2, "java a.jmem").says(&["deadlock", "thread main waits on Object#1"]);
}

#[test]
fn only_the_command_line_writes_a_log_file() {
    let spec = "---\njdk: 8\nflags: -Xloggc:spec.log\n---\nSystem.gc();";
    let project = Project::with(&[("a.jmem", spec), ("Echo.java", ECHO)]);
    project.run(0, "java a.jmem");
    project.run(0, "run a.jmem").says(&["a spec never writes a file"]);
    assert_eq!(project.list("."), ["Echo.java", "a.jmem"]);
    project.run(0, "java --jdk 8 -Xloggc:old.log Echo.java");
    project.run(0, "run -Xlog:gc:file=new.log Echo.java");
    assert!(project.read("old.log").contains("[Full GC (System.gc())"));
    assert!(project.read("new.log").contains("Pause Full (System.gc())"));
}

#[test]
fn the_exit_status_tells_results_from_failures() {
    for (status, spec, words) in [
        (0, "byte[] huge = new byte[Integer.MAX_VALUE];", "OutOfMemoryError"),
        (0, "---\nends: false\n---\nwhile (true) {}", "budget"),
        (0, "---\ncompiles: false\n---\nint a = missing;", "missing"),
        (1, "---\ncompiles: false\n---\nint a = 1;", "but it compiles"),
        (1, "int a = 1;\nexpect a == 2;", "expectation failed"),
        (2, "int a = missing;", "missing"),
        (2, "while (true) {}", "--budget"),
        (2, "---\nflags: -Xms30m -Xmx20m\n---\nint a;", "wouldn't start"),
    ] {
        Project::with(&[("a.jmem", spec)]).run(status, "run --budget 1m a.jmem").says(&[words]);
    }
}

#[test]
fn run_writes_json_for_each_release() {
    let project = Project::with(&[("a.jmem", "int a = 1;\nint b = 2;\nint c = 3;")]);
    project.run(0, "run a.jmem --jdk 7,1.8 --at 2 --format json -o out/a.json");
    let json: serde_json::Value = serde_json::from_str(&project.read("out/a.json")).unwrap();
    assert_eq!([&json["runs"][0]["setup"]["jdk"], &json["runs"][1]["setup"]["jdk"]], [7, 8]);
    project.run(0, "run a.jmem --jdk 7,8 --at 2").says(&["before line 2", "what differs"]);
    project.run(2, "run a.jmem -o a.jmem").says(&["isn't overwritten"]);
    project.write("Loud.JAVA", "void main() {}");
    project.run(2, "run Loud.JAVA -o Loud.JAVA").says(&["isn't overwritten"]);
    project.write("b.jmem", "int a = 1;\n// nothing\n\nif (a == 2)\n    a++;\n");
    project.run(2, "run b.jmem --at 2").says(&["line 2 has no code", "line 4"]);
    project.run(0, "run b.jmem --at 4,5").says(&["never reaches line 5"]);
    project.run(2, "run a.jmem --at 9").says(&["line 9 has no code", "line 3"]);
}

#[test]
fn figures_go_to_a_folder_unless_one_is_picked() {
    let project = Project::with(&[(
        "a.jmem",
        "snapshot \"one\";\nObject o = new Object();\nsnapshot \"two\";",
    )]);
    project.run(2, "run a.jmem --format svg").says(&["2 files", "-o DIR", "--map"]);
    project.run(0, "run a.jmem --format svg --jdk 7,8 -o out");
    assert_eq!(
        project.list("out"),
        [".jmem-written", "a.jdk7-1.svg", "a.jdk7-2.svg", "a.jdk8-1.svg", "a.jdk8-2.svg"]
    );
    project.run(0, "run a.jmem --format svg --jdk 8 --map 2 -o two.svg");
    let picked = project.run(0, "run a.jmem --format svg --jdk 8 --map two").stdout;
    assert!(picked == project.read("out/a.jdk8-2.svg") && picked == project.read("two.svg"));
    project.run(0, "run a.jmem --format html --jdk 7,8 -o pages");
    assert_eq!(project.list("pages"), [".jmem-written", "a.jdk7.html", "a.jdk8.html"]);
    project.run(2, "run a.jmem --format svg --map three").says(&["1 \"one\", 2 \"two\""]);
}

#[test]
fn parameters_are_constants_and_parts_of_flags() {
    let spec = "---\nparams: {mib: 8..16, name: [a, b]}\nflags: -Xmx${mib}m\n---\n\
                expect mib == 8 && name == \"a\";";
    Project::with(&[("a.jmem", spec)]).run(0, "run a.jmem").says(&["-Xmx8m"]);
}

#[test]
fn flags_in_comments_are_offered_and_not_applied() {
    let listing = "/** VM Args：-Xms20m，–Xmx20m\n * -Xmx sets the limit. -XX:+PrintGCDetails */\n\
                   class A { public static void main(String[] args) { String s = \"-Xss1m\"; } }";
    let project = Project::with(&[("A.java", listing)]);
    let ran = project.run(0, "run A.java");
    ran.says(&["command: -Xms20m -Xmx20m -XX:+PrintGCDetails\n"]);
    assert!(!ran.stdout.contains("-Xms20m"));
    assert_eq!(project.run(0, "run -Xmx20m A.java").stderr, "");
}

#[test]
fn check_compiles_a_whole_folder_and_runs_nothing() {
    let project = Project::with(&[
        ("good/a.jmem", "expect false; while (true) {}"),
        ("good/b.jmem", "---\ncompiles: false\n---\nint a = missing;"),
        ("good/Helper.java", "class Helper {}"),
        ("bad/a.jmem", "int a = first;"),
        ("bad/b.jmem", "int a = second;"),
    ]);
    assert_eq!(project.run(0, "check good").stderr, "");
    project.run(2, "check .").says(&["bad/a.jmem:1:9", "bad/b.jmem:1:9"]);
}

#[test]
fn ops_lists_the_code_of_the_release() {
    let project = Project::with(&[("a.jmem", "String s = \"n\" + args.length;")]);
    project.run(0, "ops a.jmem --jdk 8").says(&["Code:", "0: new"]);
    project.run(0, "ops a.jmem").says(&["invokedynamic"]);
}

#[test]
fn completions_know_the_commands() {
    Project::with(&[]).run(0, "completions bash").says(&["review", "--shard"]);
}

#[test]
#[cfg(unix)]
fn colour_is_for_terminals_that_want_it() {
    let project = Project::with(&[("a.jmem", "int a = missing;")]);
    assert!(!project.run(2, "run a.jmem").stderr.contains('\u{1b}'));
    assert!(project.interact("run a.jmem").exp_eof().unwrap().contains('\u{1b}'));
    let mut plain = project.command("run a.jmem");
    plain.env("TERM", "xterm").env("NO_COLOR", "1");
    let shown = rexpect::session::spawn_command(plain, Some(30_000)).unwrap().exp_eof().unwrap();
    assert!(shown.contains("missing") && !shown.contains('\u{1b}'));
}

#[test]
#[cfg(unix)]
fn a_program_cannot_drive_the_terminal() {
    let project = Project::with(&[("a.jmem", r#"System.out.println("\u001b[2J");"#)]);
    assert!(project.interact("java a.jmem").exp_eof().unwrap().contains(r"\u001b[2J"));
    assert_eq!(project.run(0, "java a.jmem").stdout, "\u{1b}[2J\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let project = Project::with(&[("specs/a.jmem", "System.out.println(1);")]);
    for (line, status) in [("run specs/a.jmem", 0), ("java specs/a.jmem", 0), ("test --ci", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = finish(project.command(line).stdout(Stdio::from(writer)));
        assert_eq!((ran.status, &*ran.stderr), (status, ""), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_is_a_failure() {
    let project = Project::with(&[("a.jmem", "int a;")]);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(finish(project.command("run a.jmem").stdout(full)).says(&["No space"]).status, 2);
}

#[test]
#[cfg(unix)]
fn run_watches_its_sources() {
    let project = Project::with(&[("a.jmem", "System.out.println(\"first\");")]);
    let mut session = project.interact("run --watch a.jmem");
    session.exp_string("Watching").unwrap();
    project.write("a.jmem", "---\njkd: 8\n---\n");
    session.exp_string("unknown key").unwrap();
    project.write("a.jmem", "System.out.println(\"second\");");
    session.exp_string("| second").unwrap();
    project.write("jmem.yaml", "jdk: 8");
    session.exp_string("JDK 8").unwrap();
}

#[test]
fn answers_are_compared_question_by_question() {
    let spec = "if (System.getProperty(\"java.version\").startsWith(\"21\")) ask \"New?\" 1;\n\
                ask \"Same?\" 2;";
    let ran = Project::with(&[("a.jmem", spec)]).run(0, "run a.jmem --jdk 8,21");
    let differences = ran.stdout.split_once("between releases ==\n").unwrap().1;
    assert_eq!(differences, "\nNew?\n  JDK 8   none\n  JDK 21  1\n");
}
