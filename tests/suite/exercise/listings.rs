//! That a listing is Java, and that its commands give the key's answer.

use std::process::Command;

use jmem::exercise::listing::{self, Marks};
use jmem::lesson::Lesson;
use jmem::program::Uses;
use jmem::render::words::Language;
use rayon::prelude::*;

use super::paper;
use crate::cli::project::Project;
use crate::support::{JDKS, files, finish, java_home, jdk_tool, repository};

/// The contents of each fenced block with this tag.
fn fenced<'a>(markdown: &'a str, tag: &str) -> Vec<&'a str> {
    let blocks = markdown.split(&format!("```{tag}\n")).skip(1).collect::<Vec<_>>();
    blocks.into_iter().map(|it| it.split("```").next().unwrap()).collect()
}

const SCATTERED: &str = "---\nparams: {n: 3, word: hi}\n---
int first = n;
static int calls;
import java.time.Duration;
public class Box { int[] cells = new int[n]; }
enum Size { SMALL(n); Size(int limit) {} }
List<Box> boxes = new ArrayList<>();\u{a0}final int twice(int x) { calls++; return 2 * x; }
native int viaC() { return 1; }
String thrown = word + Duration.ZERO;
if (first > 0) expect true;
expect throws ArithmeticException { first /= 0; }
System.out.println(twice(first) + viaC() + thrown + new Box().cells.length + Size.SMALL);
";

#[test]
fn the_top_level_is_sorted_into_imports_classes_and_main() {
    insta::assert_snapshot!(paper(SCATTERED, "").0);
}

#[test]
fn the_jvm_is_stated_as_commands_unless_no_real_one_would_do() {
    let commands = |front: &str, code: &str| {
        fenced(&paper(&format!("---\n{front}\n---\n{code}"), "").0, "sh").concat()
    };
    let usual = "javac Main.java\njava -Xint -XX:+UseSerialGC -XX:-UseTLAB";
    assert_eq!(commands("", "ask \"?\" 1;"), format!("{usual} -XX:MaxRAM=1g Main\n"));
    assert_eq!(
        commands("flags: -Xms20m -Xmx20m -Da=$(b)\nstartup: none", "ask \"?\" 1;"),
        format!("{usual} -Xms20m -Xmx20m '-Da=$(b)' Main\n")
    );
    let stock = "-XX:ParallelGCThreads=1 -XX:MaxRAM=1g Main\n";
    assert!(
        commands("jvm: stock", "ask \"?\" 1;").ends_with(&format!("-Xint -XX:+UseG1GC {stock}"))
    );
    let told = commands("flags: -XX:+UseParallelGC", "ask \"?\" 1;");
    assert!(told.contains("-Xint -XX:-UseTLAB -XX:ParallelGCThreads=1 "), "{told}");
    let packaged =
        "package a.b; public class Run { public static void main(String[] x) { ask \"?\" 1; } }";
    let told = commands("", packaged);
    assert!(told.starts_with("javac -d . Run.java\n") && told.ends_with(" a.b.Run\n"), "{told}");
    assert_eq!(commands("heap: {eden: 1k, survivor: 64, old: 1k}", "ask \"?\" 1;"), "");
    assert_eq!(commands("startup: none", "ask \"?\" used(eden);"), "");
}

#[test]
fn what_the_program_reads_is_stated() {
    let spec =
        "---\ninput: \"3 4\\n5\\n\"\n---\nSystem.out.println(new Scanner(System.in).nextInt());";
    let (worksheet, _) = paper(spec, "");
    assert!(worksheet.contains("Input: `3 4`") && worksheet.contains("Input: `5`"), "{worksheet}");
}

#[test]
#[ignore = "needs the JDKs"]
fn every_listing_of_the_specs_compiles_with_its_releases_javac() {
    let project = Project::with(&[]);
    let specs = ["specs", "examples"].map(|folder| files(folder, "jmem")).concat();
    let written =
        jmem::lesson::workers::map(&Vec::from_iter(specs.iter().enumerate()), |(number, path)| {
            let lesson = Lesson::open(path).unwrap_or_else(|it| panic!("{it}"));
            let settings = lesson.settings(lesson.releases()[0]).unwrap();
            let program = lesson.compile(&settings).unwrap_or_default();
            let marks = Marks::with_comments(Language::ALL[number % 3]);
            let mut arguments = format!("-encoding UTF-8 -nowarn -d {number}");
            for listing in listing::of(&lesson, &settings, &Uses::new(&program), &marks) {
                project.write(&format!("{number}/{}", listing.name), listing.code(0));
                arguments += &format!(" {number}/{}", listing.name);
            }
            project.write(&format!("{number}.txt"), arguments);
            (settings.release.number().max(7), lesson.front.compiles())
        });
    // One JVM compiles all of a release's listings, each by itself.
    let driver = repository().join("src/verify/java/Compile.java");
    project.write("driver/.keep", "");
    let compiled = finish(
        jdk_tool(7, "javac").args(["-d", "driver"]).arg(driver).current_dir(project.path(".")),
    );
    assert_eq!(compiled.status, 0, "{}", compiled.stderr);
    for release in JDKS {
        let due =
            (0..specs.len()).filter(|&it| written[it].0 == release).map(|it| format!("{it}.txt"));
        let mut java = jdk_tool(release, "java");
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", "driver", "jmem.Compile"])
            .args(due);
        let ran = finish(java.current_dir(project.path(".")));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
    }
    let faults = specs.iter().enumerate().filter_map(|(number, path)| {
        let errors = std::fs::read_to_string(project.path(&format!("{number}.txt.errors"))).ok();
        (errors.is_none() != written[number].1).then(|| format!("{}: {errors:#?}", path.display()))
    });
    assert_eq!(faults.collect::<Vec<_>>().join("\n"), "");
}

#[test]
#[ignore = "needs the JDKs"]
fn a_students_own_run_prints_the_key() {
    let collections = "WeakReference<int[]> young = new WeakReference<>(new int[1]);
        gc minor;
        System.out.println(young.get() == null);
        int[] data = {1}; WeakReference<int[]> aged = new WeakReference<>(data);
        gc full; data = null; gc minor;
        System.out.println(aged.get() == null);
        gc full;
        System.out.println(aged.get() == null);";
    let threads = "class Plugin {}
        int turn = 1; StringBuilder log = new StringBuilder();
        for (int i = 0; i < 2; i++) thread early { log.append(i); }
        thread worker { log.append(\"a\" + turn); pause; log.append(\"b\" + turn); pause; log.append(\"never\"); }
        turn++; log.append(turn); resume worker;
        System.out.println(log);
        System.out.println(loadCopy(Plugin.class) == Plugin.class);";
    let limit = "---\nflags: -Xmn8m\n---\nSystem.out.println(Runtime.getRuntime().maxMemory());\nSystem.out.println(\"堆\".length());";
    let stock = format!("---\njvm: stock\n---\n{collections}");
    let cases = [
        (25, &*stock),
        (8, &*stock),
        (25, SCATTERED),
        (25, collections),
        (8, collections),
        (21, threads),
        (7, threads),
        (17, limit),
    ];
    cases.into_par_iter().for_each(|(release, spec)| {
        let project = Project::with(&[("a.jmem", spec)]);
        project.run(0, &format!("exercise a.jmem -o out --jdk {release}"));
        let (worksheet, key) = (project.read("out/worksheet.md"), project.read("out/answers.md"));
        project.write("run/Main.java", fenced(&worksheet, "java")[0]);
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-ec", fenced(&worksheet, "sh")[0]])
            .env("PATH", java_home(release).join("bin"));
        let ran = finish(shell.current_dir(project.path("run")));
        let answer = key.split("**Answer**:").nth(1).unwrap().split("\n   - ").next().unwrap();
        let answer = answer.split("\n![").next().unwrap().replace("```text", "").replace('`', "");
        let (ours, theirs) = (answer.split_whitespace(), ran.stdout.split_whitespace());
        assert_eq!(Vec::from_iter(ours), Vec::from_iter(theirs), "{worksheet}\n{}", ran.stderr);
    });
}
