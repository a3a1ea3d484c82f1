//! What a program is given from outside: its standard input, and `-D` properties.

use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

use crate::support::{command, jmem_on, passes};

const ADDS: &str = "public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.print(\"first? \");
        int first = in.nextInt();
        System.out.print(\"second? \");
        System.out.println(first + in.nextInt());
    }
}";

#[test]
fn java_shows_each_prompt_before_it_reads_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.java"), ADDS).unwrap();
    let mut java = command(folder.path());
    java.args(["java", "Main.java"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = java.spawn().unwrap();
    let (mut keys, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    for (prompt, answer) in [("first? ", "41\n"), ("second? ", "1\r\n")] {
        let mut shown = vec![0; prompt.len()];
        screen.read_exact(&mut shown).unwrap();
        assert_eq!(shown, prompt.as_bytes());
        keys.write_all(answer.as_bytes()).unwrap();
    }
    assert_eq!(std::io::read_to_string(screen).unwrap(), "42\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_option_gives_the_input() {
    assert_eq!(
        jmem_on("Main.java", ADDS, &["java", "--input", "-3\\n4"]).stdout,
        "first? second? 1\n"
    );
    assert!(jmem_on("Main.java", ADDS, &["run", "--input", "3 4"]).stdout.contains("second? 7"));
}

#[test]
fn a_spec_has_its_input_and_looking_takes_none_of_it() {
    passes(
        "---\ninput: \"7 堆\\n\\nlast\"\n---
        import java.io.*;
        expect System.in.read() == '7' && System.in.available() == 10;
        var lines = new BufferedReader(new InputStreamReader(System.in));
        String all = lines.lines().toList().toString();
        expect all.equals(\"[7 堆, , last]\") && System.in.read() == -1;
        lines.close();
        expect throws IOException \"Stream closed\" { System.in.read(); }",
    );
}

#[test]
fn a_property_that_the_jdk_acts_on_is_honoured_or_refused() {
    let status = |flag| jmem_on("Main.jmem", "int x;", &["run", flag]).status;
    for accepted in ["-Dlesson.size=3", "-Dfile.encoding=utf-8", "-Djava.awt.headless=true"] {
        assert_eq!(status(accepted), 0, "{accepted}");
    }
    for refused in ["-Djdk.nio.maxCachedBufferSize=0", "-Dfile.encoding=GBK", "-Duser.language=de"]
    {
        assert_eq!(status(refused), 2, "{refused}");
    }
    passes(
        "---\nflags: -Djava.util.concurrent.ForkJoinPool.common.parallelism=5\n---
        int workers = java.util.concurrent.ForkJoinPool.getCommonPoolParallelism();
        expect workers == 5;",
    );
}

#[test]
fn eight_mib_of_metaspace_leave_no_class_space_before_17() {
    let run =
        |jdk| jmem_on("Main.jmem", "int x;", &["java", "--jdk", jdk, "-XX:MaxMetaspaceSize=8m"]);
    for ran in ["8", "11"].map(run) {
        let said = "Error occurred during initialization of VM\nMaxMetaspaceSize is too small.\n";
        assert_eq!((ran.status, &*ran.stdout), (1, said));
    }
    assert_eq!(run("17").status, 0);
}
