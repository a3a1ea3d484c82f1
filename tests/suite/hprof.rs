//! Heap dumps: when they are written, and what another tool reads in them.

mod graphs;

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{JDKS, Ran, command, finish, jdk_tool, jmem, repository};

const MAGIC: &[u8] = b"JAVA PROFILE 1.0.2\0";
const DUMP: &str = "-XX:+HeapDumpOnOutOfMemoryError";
const RUNS_OUT_TWICE: &str = r#"
for (int i = 0; i < 2; i++) {
    try { byte[] all = new byte[100 << 20]; } catch (OutOfMemoryError e) { System.out.println("caught"); }
}"#;

fn folder_with(spec: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.jmem"), spec).unwrap();
    folder
}

fn run(folder: &TempDir, line: &str) -> Ran {
    jmem(folder.path(), line.split(' ').chain(["Main.jmem"]))
}

fn dumps_in(folder: &Path) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut dumps: Vec<_> = names.filter(|name| name.ends_with(".hprof")).collect();
    dumps.sort();
    dumps
}

#[test]
fn each_map_gives_a_dump_and_one_can_be_picked() {
    let folder =
        folder_with("snapshot \"empty\";\nint[] big = new int[250_000];\nsnapshot \"big\";");
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(run(&folder, "run --format hprof -o all").status, 0);
    assert_eq!(dumps_in(&folder.path().join("all")), ["Main-1.hprof", "Main-2.hprof"]);
    let (empty, big) = (read("all/Main-1.hprof"), read("all/Main-2.hprof"));
    assert!(empty.starts_with(MAGIC));
    assert!((1_000_000..1_001_000).contains(&(big.len() - empty.len())));

    assert_eq!(run(&folder, "run --format hprof --map big -o one.hprof").status, 0);
    assert!(read("one.hprof") == big);
    let piped =
        command(folder.path()).args(["run", "--format=hprof", "--map=1", "Main.jmem"]).output();
    assert!(piped.unwrap().stdout == empty);
    assert!(
        run(&folder, "run --format hprof -o both.hprof").stderr.contains("this would be 2 files")
    );
}

#[test]
fn a_heap_too_large_for_the_format_is_refused() {
    let folder = folder_with("long[] huge = new long[1 << 30];");
    let ran = run(&folder, "run -Xmx30g --format hprof -o huge.hprof");
    assert!(ran.status == 2 && ran.stderr.contains("no dump of over 4 GiB"), "{ran:?}");
    assert!(dumps_in(folder.path()).is_empty());
}

/// The lines are those of JDK 7 to 25.
#[test]
fn the_first_error_gives_a_dump_that_replaces_nothing() {
    let folder = folder_with(RUNS_OUT_TWICE);
    let line = format!("java -Xmx20m {DUMP} -XX:HeapDumpPath=out.hprof");
    let said = run(&folder, &line).stdout;
    let dump = fs::read(folder.path().join("out.hprof")).unwrap();
    let start = "java.lang.OutOfMemoryError: Java heap space\nDumping heap to out.hprof ...\n";
    let created = format!("{start}Heap dump file created [{} bytes in 0.0", dump.len());
    assert!(said.starts_with(&created) && said.ends_with(" secs]\ncaught\ncaught\n"), "{said}");
    assert!(dump.starts_with(MAGIC));

    fs::write(folder.path().join("out.hprof"), "mine").unwrap();
    let said = run(&folder, &line).stdout;
    assert_eq!(said, format!("{start}Unable to create out.hprof: File exists\ncaught\ncaught\n"));
    assert_eq!(fs::read(folder.path().join("out.hprof")).unwrap(), b"mine");
}

#[test]
fn a_dump_s_name_is_made_up_as_hotspot_does() {
    let folder = folder_with(RUNS_OUT_TWICE);
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    run(&folder, &format!("run -Xmx20m {DUMP}"));
    run(&folder, &format!("java -Xmx20m {DUMP} -XX:HeapDumpPath=inner"));
    for names in [dumps_in(folder.path()), dumps_in(&inner)] {
        assert!(names.len() == 1 && names[0].starts_with("java_pid"), "{names:?}");
    }
    let said = run(&folder, &format!("java -Xmx20m {DUMP} -XX:HeapDumpPath=no/x.hprof")).stdout;
    assert!(said.contains("Unable to create no/x.hprof: No such file or directory"), "{said}");
}

#[test]
fn neither_a_spec_s_flag_nor_direct_memory_gives_a_dump() {
    let flags = format!("---\nflags: -Xmx20m {DUMP} -XX:HeapDumpPath=spec.hprof\n---");
    let folder = folder_with(&(flags + RUNS_OUT_TWICE));
    let ran = run(&folder, "java");
    assert!(ran.stdout == "caught\ncaught\n" && ran.stderr.contains("a spec never writes a file"));
    assert!(dumps_in(folder.path()).is_empty());
    // The spec doesn't choose the place of a dump that the command line asks for, either.
    run(&folder, &format!("java {DUMP}"));
    assert!(dumps_in(folder.path())[0].starts_with("java_pid"));

    let folder = folder_with("java.nio.ByteBuffer.allocateDirect(100 << 20);");
    assert!(run(&folder, &format!("java -Xmx20m {DUMP}")).stderr.contains("OutOfMemoryError"));
    assert!(dumps_in(folder.path()).is_empty());
}

/// What `Reader.java` prints of the folder's dumps.
fn read_by_visualvm(folder: &Path) -> String {
    let jar =
        std::env::var_os("JMEM_VISUALVM_HEAP").expect("JMEM_VISUALVM_HEAP names the library's jar");
    let mut java = jdk_tool(17, "java");
    java.current_dir(folder).args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"]).arg(jar);
    let ran =
        finish(java.arg(repository().join("tests/suite/hprof/Reader.java")).args(dumps_in(folder)));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout
}

#[test]
#[ignore = "needs a JDK and VisualVM"]
fn visualvm_agrees_on_instances_fields_sizes_and_retained_sizes() {
    let (folder, mut expected) = (folder_with(""), String::new());
    for seed in 10..40 {
        let graph = graphs::graph(seed);
        fs::write(folder.path().join("Main.jmem"), &graph.program).unwrap();
        let jdk = JDKS[seed as usize % JDKS.len()];
        let jvm = format!("--jdk {jdk} --jvm {}", ["textbook", "stock"][seed as usize / 6 % 2]);
        let ran = run(&folder, &format!("run {jvm} --format hprof -o {seed}.hprof"));
        assert_eq!(ran.status, 0, "{}", ran.stderr);

        let report = run(&folder, &format!("run {jvm} --format json")).stdout;
        let report: Value = serde_json::from_str(&report).unwrap();
        let events = report["runs"][0]["events"].as_array().unwrap();
        let mut answers = events.iter().filter_map(|event| event["answer"]["value"].as_str());
        expected += &format!("== {seed}.hprof\n");
        for node in graph.nodes {
            let [size, retained] = [(); 2].map(|()| answers.next().unwrap());
            expected += &format!("{node} size {size} retains {retained}\n");
        }
    }
    let found = read_by_visualvm(folder.path());
    let differences: Vec<_> = found.lines().zip(expected.lines()).filter(|(a, b)| a != b).collect();
    assert!(differences.is_empty(), "VisualVM's, then ours: {differences:#?}");
    assert_eq!(found.lines().count(), expected.lines().count());
}

#[test]
#[ignore = "needs a JDK and VisualVM"]
fn visualvm_follows_stacks_statics_and_class_loaders() {
    let folder = folder_with(
        "class Held {}
        class Plugin { static Object held = new Held(); }
        class Calls { static void keep(Held held, Object loader) { byte[] all = new byte[100 << 20]; } }
        Class<?> copy = loadCopy(Plugin.class);
        Class.forName(copy.getName(), true, copy.getClassLoader());
        Object loader = copy.getClassLoader();
        copy = null;
        Calls.keep(new Held(), loader);",
    );
    let ran = run(&folder, &format!("java -Xmx20m {DUMP} -XX:HeapDumpPath=error.hprof"));
    assert!(ran.stdout.contains("Heap dump file created"), "{ran:?}");
    insta::assert_snapshot!(read_by_visualvm(folder.path()), @r"
    == error.hprof
    stack [Calls.keep(Main.jmem:3), Main.main(Main.jmem:8)]
    Held < Java frame
    Held < java.lang.Class < java.lang.Object[] < jmem.CopyLoader < Java frame
    filler of over 100 KiB: true
    ");
}
