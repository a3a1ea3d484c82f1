//! What an author can say of a map: `view`, `focus`, `width`, `collections` and `at`.

use super::{figures, objects, texts};
use crate::support::{jmem_on, passes};

const STUDENTS: &str = r#"class Student { String name; Integer age = 300; Student(String name) { this.name = name; } }
    class School { static Student best; static int founded = 1900; }
    List<Student> all = new ArrayList<>();
    for (String name : new String[] {"Ann", "Bo", "Cy"}) all.add(new Student(name));
    School.best = all.get(1);
    track third = all.get(2);
    int[] other = {1};
    "#;

fn with(keys: &str, code: &str) -> String {
    format!("---\n{keys}\n---\n{code}")
}

fn names(spec: &str) -> Vec<String> {
    let figures = figures(spec);
    let mut names: Vec<String> = objects(&figures[0]).iter().map(|it| it.0.to_owned()).collect();
    names.sort();
    names
}

fn headings(printed: &str) -> Vec<&str> {
    printed.lines().filter_map(|line| line.strip_prefix("== ")?.strip_suffix(" ==")).collect()
}

#[test]
fn the_objects_view_has_no_machinery() {
    let spec = with("view: objects", STUDENTS);
    let svg = figures(&spec)[0].svg();
    for text in [passes(&spec), svg] {
        for word in ["pc ", "slot", " B<", " B ", "eden", "byte[]", "elementData", "String[]"] {
            assert!(!text.contains(word), "{word} in {text}");
        }
        assert!(["Ann", "founded", "ArrayList"].iter().all(|it| text.contains(it)), "{text}");
    }
    // The list, three students with a name and an age each, and the array.
    assert_eq!(names(&spec).len(), 11);
}

#[test]
fn a_collection_shows_what_its_iterator_gives() {
    let lists = [
        "ArrayList",
        "LinkedList",
        "Vector",
        "ArrayDeque",
        "PriorityQueue",
        "CopyOnWriteArrayList",
    ];
    let sets = ["HashSet", "LinkedHashSet", "TreeSet"];
    let maps = ["HashMap", "LinkedHashMap", "TreeMap", "ConcurrentHashMap"];
    let mut made: Vec<String> =
        lists.iter().chain(&sets).map(|it| format!("new {it}<>(seed)")).collect();
    made.extend(["List.of(5)", "List.of(5, 6, 7)", "Arrays.asList(8, 9)"].map(String::from));
    let mut cases: Vec<(String, &str)> = made.into_iter().map(|it| (it, "")).collect();
    cases.extend(maps.map(|it| (format!("new {it}<>(pairs)"), ".values()")));
    for jdk in [8, 25] {
        let mut code = String::from(
            "List<Integer> seed = Arrays.asList(40, 3, 19, 35, 7);
            Map<Integer, Integer> pairs = new LinkedHashMap<>();
            for (int key : seed) pairs.put(key, key + 1);\n",
        );
        let cases: Vec<_> =
            cases.iter().filter(|it| jdk > 8 || !it.0.starts_with("List.of")).collect();
        for (made, view) in &cases {
            code += &format!(
                "{{ var it = {made}; System.out.println(\"has \" + it{view}); snapshot {{focus: it}}; }}\n"
            );
        }
        let printed = passes(&with(&format!("view: objects\njdk: {jdk}"), &code));
        let parts: Vec<&str> = printed.split("has [").skip(1).collect();
        assert_eq!(parts.len(), cases.len());
        for part in parts {
            let (iterated, map) = part.split_once(']').unwrap();
            let values =
                map.split("Integer#").skip(1).filter_map(|it| it.split_whitespace().nth(1));
            let shown: Vec<&str> = values.filter(|it| !it.ends_with(']')).collect();
            assert_eq!(shown.join(", "), iterated, "{part}");
        }
    }
}

#[test]
fn focus_keeps_what_is_named_what_it_holds_and_what_holds_it() {
    let shown = |keys: &str| names(&with(keys, STUDENTS));
    assert_eq!(shown("focus: other"), ["int[]#1"]);
    assert_eq!(
        shown("focus: third"),
        ["ArrayList#1", "Integer#3", "Object[]#1", "String#3", "Student#3", "byte[]#3"]
    );
    assert_eq!(
        shown("focus: third\nview: objects"),
        ["ArrayList#1", "Integer#3", "String#3", "Student#3"]
    );
    assert_eq!(shown("focus: School.best\nview: objects"), ["Integer#2", "String#2", "Student#2"]);
    assert_eq!(shown("focus: Student").iter().filter(|it| it.starts_with("Student")).count(), 3);

    let printed = passes(&with("focus: third", STUDENTS));
    assert!(printed.contains("all -> ArrayList#1") && !printed.contains("other"), "{printed}");
}

#[test]
fn an_opaque_object_is_one_box_with_what_the_program_put_in_it() {
    let code = "class Job {}
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(pool::isShutdown).get();
        Queue<Job> jobs = new LinkedBlockingQueue<>();
        jobs.add(new Job());
        snapshot;
        pool.shutdown();";
    assert_eq!(
        names(&with("view: objects", code)),
        ["Job#1", "LinkedBlockingQueue#2", "ThreadPoolExecutor#1"]
    );
    let count =
        |keys| names(&with(keys, code)).iter().filter(|it| it.contains("NonfairSync")).count();
    assert!(count("view: areas") == 0 && count("collections: internals") > 0);
}

#[test]
fn a_snapshot_has_keys_of_its_own() {
    let code = format!(
        "{STUDENTS} snapshot \"usual\"; snapshot \"own\" {{view: areas, focus: [other], width: 300}}; snapshot {{focus: []}};"
    );
    let figures = figures(&with("view: objects\nfocus: all", &code));
    assert_eq!(figures.iter().map(|it| objects(it).len()).collect::<Vec<_>>(), [10, 1, 11]);
    assert!(figures[1].width <= 300 && texts(&figures[1]).contains(&"eden"));
    assert!(figures[0].width > 300 && !texts(&figures[0]).contains(&"eden"));
}

#[test]
fn the_command_line_has_the_same_keys() {
    let options =
        ["run", "--view", "objects", "--focus", "other,best", "--width", "300", "--format"];
    let [svg, tikz] = ["svg", "tikz"]
        .map(|it| jmem_on("a.jmem", STUDENTS, &[&options[..], &[it]].concat()).stdout);
    assert_eq!(svg.matches("data-object").count(), 4, "{svg}");
    assert!(tikz.contains("\\begin{tikzpicture}") && tikz.contains("Student"), "{tikz}");
}

#[test]
fn a_key_that_is_wrong_is_refused_where_it_stands() {
    for (spec, message, place) in [
        (with("focus: [a, totl]", "int a, total = 1; a = 2;"), "`total`", ":2:12"),
        (with("width: 100", "int a;"), "from 280", ":2:8"),
        (with("view: object", "int a;"), "`objects`", ":2:7"),
        (with("at: mian returns", "int a;"), "`main`", ":2:5"),
        (with("at: 4#0", "int a = 1;"), "`12#3`", ":2:5"),
        ("int a = 1;\nsnapshot {focus: b};".to_owned(), "`b`", ":2:18"),
        ("snapshot \"x\" {veiw: objects};".to_owned(), "`view`", ":1:15"),
    ] {
        let ran = jmem_on("a.jmem", &spec, &["run"]);
        assert!(
            ran.status != 0 && ran.stderr.contains(message) && ran.stderr.contains(place),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn hidden_fields_and_captured_variables_have_names_that_a_reader_knows() {
    let printed = passes(
        "class Base { int x = 1; }
        class Sub extends Base { int x = 2; Runnable make(long by) { return () -> x += by; } }
        Sub sub = new Sub();
        int count = Integer.parseInt(\"3\");
        Runnable lambda = sub.make(4), bound = sub::toString;
        Object inner = new Object() { int get() { return count; } };",
    );
    for fact in
        ["Base.x = 1  x = 2", "this -> Sub#1  by = 4", "receiver -> Sub#1", "16 B  count = 3"]
    {
        assert!(printed.contains(fact), "{fact} in {printed}");
    }
}

#[test]
fn a_text_map_shows_a_short_array_whole() {
    let printed =
        passes("boolean[] seen = {true, false, true}; Object[] few = {null, seen, null, null};");
    assert!(printed.contains("{true, false, true}"), "{printed}");
    assert!(printed.contains("[0] = null  [1] -> boolean[]#1  [2-3] = null"), "{printed}");
}

#[test]
fn at_picks_later_runs_of_a_line_and_returns() {
    let code = "int[] twice(int n) {
            return new int[] {2 * n};
        }
        for (int i = 1; i <= 4; i++) {
            twice(i);
        }";
    let ran = |at: &str| jmem_on("a.jmem", code, &["run", "--at", at]);
    let third = ran("5#3").stdout;
    assert_eq!(headings(&third), ["before line 5 runs for the 3rd time"]);
    assert!(third.contains("i = 3"), "{third}");
    assert_eq!(
        ["5", "5#all", "5#2..3", "4#all"].map(|it| headings(&ran(it).stdout).len()),
        [1, 4, 2, 1]
    );
    assert_eq!(headings(&ran("twice returns").stdout).len(), 4);
    assert_eq!(headings(&ran("Main.twice returns#2").stdout), ["Main.twice returns int[]#2"]);
    assert!(ran("5#9").stderr.contains("never reaches line 5 9 times"));
}
