//! The library as a whole: its objects' sizes, and the files that are made from it.
//! Its behaviour is held against real JVMs in `tests/cases/library_util`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use jmem::compile::Library;
use jmem::compile::symbols::{Class, Flags};
use jmem::lesson::on_big_stack;
use jmem::settings::Release;
use rayon::prelude::*;

use crate::support::{
    JDKS, assert_current, finish, java, javac, jdk_tool, jmem, jmem_on, passes, repository,
};

const PAGE: &str = "docs/library.md";
const LISTING: &str = "## Classes and members\n";

fn is_open(flags: Flags) -> bool {
    flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
}

pub fn is_visible(class: &Class) -> bool {
    class.internal_name.starts_with("java/")
        && class.enclosing_classes().all(|it| is_open(it.flags))
}

/// What a class declares, and what it inherits from ancestors that have no line of their own.
fn member_names(class: &Class) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for owner in class.ancestors().iter().filter(|it| *it == class || !is_visible(it)) {
        let methods = owner.methods().into_iter().filter(|it| !it.is_constructor());
        names.extend(methods.filter(|it| is_open(it.flags)).map(|it| it.name.to_string()));
        let fields = owner.fields().into_iter();
        names.extend(fields.filter(|it| is_open(it.flags)).map(|it| it.name.to_string()));
    }
    names
}

fn short_name(class: &Class) -> String {
    class.internal_name.rsplit('/').next().unwrap().replace('$', ".")
}

fn listing() -> String {
    let library = Library::new(Release::default());
    let mut classes: Vec<_> = library.classes().into_iter().filter(is_visible).collect();
    classes.sort_by_key(|class| (class.package.to_string(), short_name(class)));
    let mut text = String::new();
    for package in classes.chunk_by(|a, b| a.package == b.package) {
        let name = package[0].package.replace('/', ".");
        text +=
            &format!("\n### {name}\n\n| Class | Inherits from | Members |\n| --- | --- | --- |\n");
        for class in package {
            let parents = class.superclass().into_iter().chain(class.interfaces());
            let parents = parents.filter(|it| is_visible(it) && !it.is("java/lang/Object"));
            let parents: Vec<_> = parents.map(|it| short_name(&it)).collect();
            let members = Vec::from_iter(member_names(class)).join(", ");
            text += &format!("| `{}` | {} | {members} |\n", short_name(class), parents.join(", "));
        }
    }
    text
}

#[test]
fn the_page_lists_the_library() {
    let page = fs::read_to_string(repository().join(PAGE)).unwrap();
    let (prose, _) = page.split_once(LISTING).unwrap();
    assert_current(PAGE, &format!("{prose}{LISTING}{}", on_big_stack(listing)));
}

#[test]
#[ignore = "needs JDK 25"]
fn the_names_of_the_jdk_are_current() {
    let mut java = jdk_tool(25, "java");
    java.current_dir(repository()).args(["tests/suite/library_util/JdkNames.java", "library"]);
    let ran = finish(&mut java);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert_current("library/jdk-names.txt", &ran.stdout);
}

#[test]
#[ignore = "needs JDKs"]
fn the_conventions_of_locales_are_current() {
    let folder = tempfile::tempdir().unwrap();
    let source = repository().join("tests/suite/library_util/JdkLocales.java");
    javac(8, folder.path(), &source);
    let launcher = |release| jdk_tool(release, "java").get_program().to_string_lossy().into_owned();
    let words =
        [8, 11, 17, 21, 25].map(|release| [release.to_string(), launcher(release)]).concat();
    let words: Vec<&str> =
        ["JdkLocales"].into_iter().chain(words.iter().map(String::as_str)).collect();
    assert_current("library/jdk-locales.txt", &java(8, folder.path(), &words));
}

/// Bytes on real JVMs 7, 8, 11, 17, 21 and 25, with compressed references.
const SIZES: &[(&str, [u32; 6])] = &[
    ("new ArrayList<String>()", [24; 6]),
    ("new ArrayList<String>().iterator()", [32; 6]),
    ("new LinkedList<String>()", [32; 6]),
    ("new ArrayDeque<String>()", [24; 6]),
    ("new HashMap<String, String>()", [48; 6]),
    ("filled(new HashMap<>())", [32; 6]),
    ("new LinkedHashMap<String, String>()", [56, 56, 56, 56, 64, 64]),
    ("filled(new LinkedHashMap<>())", [40; 6]),
    ("new HashSet<String>()", [16; 6]),
    ("new WeakHashMap<String, String>()", [56, 48, 48, 48, 48, 48]),
    ("filled(new WeakHashMap<>())", [40; 6]),
    ("new TreeMap<String, String>()", [48; 6]),
    ("filled(new TreeMap<>())", [40; 6]),
    ("new Thread() { int a; }", [112, 384, 376, 376, 120, 120]),
    ("new Thread() { long a; boolean b; Object c; }", [120, 392, 384, 384, 136, 128]),
    ("new Worker() { int b; }", [112, 384, 376, 504, 128, 120]),
    ("ByteBuffer.allocate(1)", [48, 48, 48, 56, 56, 56]),
    ("ByteBuffer.allocateDirect(1)", [64; 6]),
];

const PRELUDE: &str = "import java.nio.*;
import java.util.*;
Object filled(Map<String, String> map) { map.put(\"k\", \"v\"); return map.entrySet().iterator().next(); }
class Worker extends Thread { int a; }
Object it;
";

#[test]
fn objects_have_their_real_sizes() {
    for (column, release) in JDKS.into_iter().enumerate() {
        let line = |(object, sizes): &(&str, [u32; 6])| {
            format!("it = {object}; expect size(it) == {};\n", sizes[column])
        };
        let lines: String = SIZES.iter().map(line).collect();
        passes(&format!("---\njdk: {release}\n---\n{PRELUDE}{lines}"));
    }
}

/// What is done with an object, and the bytes that JDKs 21 and 25 then keep for it.
const IN_USE: &[(&str, u32)] = &[
    ("var it = EnumSet.allOf(Thread.State.class);", 32),
    ("var it = new Date(0); it.toString();", 120),
    ("var it = new Date(0); it.getYear(); it.setTime(1);", 24),
    ("var it = Pattern.compile(\"[aeiou]\");", 424),
    ("var it = Pattern.compile(\"[a-z0-9._]+@[a-z]+[.](com|org|net)\");", 1216),
    ("var it = new Scanner(\"1 2\"); it.nextInt();", 14_300),
    ("var it = new Scanner(\"1 2\"); it.nextDouble();", 45_800),
];

#[test]
fn objects_gain_in_use_about_what_the_jdks_do() {
    let block = |(code, real): &(&str, u32)| {
        format!("{{ {code} expect Math.abs(retained(it) - {real}) <= {real} / 6; }}\n")
    };
    let blocks: String = IN_USE.iter().map(block).collect();
    passes(&format!(
        "---\njdk: [21, 25]\n---\nimport java.util.*;\nimport java.util.regex.*;\n{blocks}"
    ));
}

#[test]
fn a_direct_buffer_takes_136_heap_bytes_whatever_its_capacity() {
    passes(
        "---\njdk: [7, 8, 17, 25]\n---
        var buffer = java.nio.ByteBuffer.allocateDirect(1 << 20);
        expect retained(buffer) == 136 && used(direct) == 1 << 20;",
    );
}

#[test]
fn a_waiting_virtual_thread_keeps_its_frames_on_the_heap_and_takes_no_stack() {
    passes(
        "---\njdk: [21, 25]\n---
        void descend(int depth) {
            if (depth > 0) descend(depth - 1); else java.util.concurrent.locks.LockSupport.park();
        }
        var shallow = Thread.startVirtualThread(() -> descend(0));
        var deep = Thread.startVirtualThread(() -> descend(100));
        for (int i = 0; i < 10_000; i++) Thread.startVirtualThread(() -> descend(0));
        Thread.sleep(100);
        expect retained(shallow) > 1500 && retained(shallow) < 2500;
        expect retained(deep) - retained(shallow) > 9000;
        var phaser = new java.util.concurrent.Phaser(1);
        var waiting = Thread.startVirtualThread(() -> phaser.awaitAdvance(0));
        Thread.sleep(100);
        expect retained(waiting) > 1500;",
    );
}

#[test]
fn a_crowded_bucket_gets_tree_nodes_of_56_bytes() {
    passes(&format!(
        "{PRELUDE}
        var map = new HashMap<Integer, String>(64);
        for (int i = 0; i < 8; i++) map.put(64 * i, null);
        expect size(map.entrySet().iterator().next()) == 32;
        map.put(64 * 8, null);
        expect size(map.entrySet().iterator().next()) == 56;"
    ));
}

#[test]
fn an_opaque_object_is_one_box_with_the_programs_objects_that_it_holds() {
    let report = passes(
        "import java.util.concurrent.*;
        class Job {}
        var format = new java.text.SimpleDateFormat(\"yyyy\");
        var jobs = new ConcurrentSkipListMap<Integer, Object>();
        jobs.put(1000, new Job());
        jobs.put(2000, new byte[5000]);
        var pool = Executors.newFixedThreadPool(1);
        expect size(format) == 64 && retained(format) > 1000;",
    );
    for shown in ["opaque, 64 B without its parts", "… -> Job#1", "… -> byte[]#"] {
        assert!(report.contains(shown), "{shown}: {report}");
    }
    for invented in ["TreeMap", "moment", "LinkedHashSet", "CountDownLatch"] {
        assert!(!report.contains(invented), "{invented}: {report}");
    }
}

#[test]
fn nonsense_for_an_enum_or_a_magnitude_is_an_error_of_the_program() {
    passes(
        "---\njdk: 8\n---
        import java.math.*;
        import java.util.*;
        expect throws NullPointerException { EnumSet.noneOf((Class) null); }
        expect throws ClassCastException \"not an enum\" { EnumSet.noneOf((Class) String.class); }
        var big = BigInteger.valueOf(99);
        var mag = BigInteger.class.getDeclaredField(\"mag\");
        mag.setAccessible(true);
        mag.set(big, null);
        expect throws NullPointerException { big.multiply(big); }
        expect BigDecimal.valueOf(1, Integer.MAX_VALUE).compareTo(BigDecimal.valueOf(1, Integer.MIN_VALUE)) == -1;",
    );
}

#[test]
fn a_printed_date_keeps_an_opaque_box_of_its_parts() {
    let report = passes("var date = new java.util.Date(0); date.toString();");
    assert!(report.contains("Gregorian.Date#1  96 B  opaque"), "{report}");
}

#[test]
fn only_the_programs_own_calls_of_intern_are_told_of() {
    let is_told = |code: &str| passes(code).contains("intern() returns");
    assert!(!is_told("var big = java.math.BigInteger.ONE;"));
    assert!(is_told("new String(new char[] {'I'}).intern();"));
    assert!(is_told(
        "java.util.stream.Stream.of(new String(new char[] {'I'})).map(String::intern).toList();"
    ));
}

#[test]
fn a_library_object_that_would_come_back_without_its_state_is_not_written() {
    for class in
        ["java.util.concurrent.locks.StampedLock", "java.util.concurrent.ConcurrentLinkedQueue"]
    {
        let spec = format!(
            "import java.io.*;
            new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(new {class}());"
        );
        let ran = jmem_on("a.jmem", &spec, &["java"]);
        assert!(ran.stderr.contains(&format!("serialising a `{class}`")), "{}", ran.stderr);
    }
}

#[test]
fn a_deleted_file_can_still_be_read_where_it_is_open() {
    passes(
        "import java.io.*;
        try (var out = new FileOutputStream(\"data\")) { out.write(7); }
        var in = new FileInputStream(\"data\");
        new File(\"data\").delete();
        int first = in.read();
        expect first == 7;",
    );
}

#[test]
fn files_are_never_the_hosts() {
    let host_file = repository().join("Cargo.toml").display().to_string();
    passes(&format!(
        "import java.io.*;
        expect !new File({host_file:?}).exists() && !new File(\"Main.jmem\").exists();
        expect throws IOException \"No space left\" {{
            new RandomAccessFile(\"huge\", \"rw\").setLength(Long.MAX_VALUE);
        }}"
    ));
}

/// The lines of `Operations.java` that the release can compile.
fn operations_for(release: u32) -> String {
    let source = fs::read_to_string(repository().join("tests/suite/library_util/Operations.java"));
    let needs = |line: &str| line.rsplit_once("// ").and_then(|it| it.1.parse().ok()).unwrap_or(0);
    source.unwrap().split_inclusive('\n').filter(|line| needs(line.trim_end()) <= release).collect()
}

#[test]
#[ignore = "needs JDKs"]
fn collections_answer_seeded_operations_as_the_jdks_do() {
    const SEQUENCES: &str = "40";
    [8, 11, 17, 21, 25].into_par_iter().for_each(|release| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Operations.java"), operations_for(release)).unwrap();
        javac(release, folder.path(), Path::new("Operations.java"));
        let real = java(release, folder.path(), &["Operations", SEQUENCES]);
        let jdk = release.to_string();
        let ours = jmem(folder.path(), ["java", "--jdk", &jdk, "Operations.java", SEQUENCES]);
        assert_eq!(ours.status, 0, "{}", ours.stderr);
        for (wanted, got) in real.lines().zip(ours.stdout.lines()) {
            assert_eq!(wanted, got, "on JDK {release}");
        }
        assert!(real.lines().count() > 1000 && real.len() == ours.stdout.len());
    });
}
