//! `jdk-objects.txt`: what the library's objects take.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use jmem::compile::Library;
use jmem::compile::symbols::{Class, ClassKind, Flags};
use jmem::lesson::{Lesson, on_big_stack};
use jmem::machine::{self, Options};
use jmem::memory::{Layout, Type};
use jmem::program::{self, ClassLibrary, JdkClass, Name, Opaque};
use jmem::report::Answer;
use jmem::settings::{self, Release};
use rayon::prelude::*;

use super::{DESCRIBED, Described, Rows, library, line, merged, workshop};
use crate::library_util::is_visible;
use crate::support::{JDKS, assert_current, java, javac, repository};

/// By how many bytes a new object, with all that it owns, may differ from the JDK's.
const TOLERANCE: i64 = 80;
/// These are drawn in too many maps to be made opaque for a few bytes.
const NEVER_PADDED: [&str; 4] = [
    "java/lang/String",
    "java/lang/Thread",
    "java/lang/ref/ReferenceQueue",
    "java/util/WeakHashMap",
];

/// A program gets only the few instances that the library has made, or ones that vary in size.
const NOT_MADE: &str =
    "Base64$Decoder Base64$Encoder ByteOrder Charset Class Cleaner HexFormat Level
    Locale LogManager Package Parameter RecordComponent Runtime StackWalker ThreadInfo ThreadLocalRandom
    Currency Module ObjectStreamClass ZoneOffset ZoneRules ZoneOffsetTransition WeekFields CharsetEncoder
    AccessibleObject ForkJoinWorkerThread GZIPInputStream Collator Proxy ServiceLoader ZipFile
    ValueLayout$OfByte ValueLayout$OfDouble ValueLayout$OfInt ValueLayout$OfLong";

const PRELUDE: &str = "static final Object SHARED = new Object();
    static final byte[] BYTES = {-84, -19, 0, 5};
    static final InputStream IN = new ByteArrayInputStream(BYTES);
    static final OutputStream OUT = new ByteArrayOutputStream();
    static final Reader READER = new StringReader(\"\");
    static final Writer WRITER = new StringWriter();
    static final List<Object> LIST = new ArrayList<Object>();
    static final Lock LOCK = new ReentrantLock();
    static final Pattern PATTERN = Pattern.compile(\"t\");
    static final ExecutorService POOL = Executors.newCachedThreadPool();
    static final Callable<Object> TASK = Executors.callable(new Thread());";
const PACKAGES: &str =
    "beans io lang.management lang.ref math nio nio.file nio.file.attribute text util util.concurrent
    util.concurrent.atomic util.concurrent.locks util.logging util.regex util.zip";
const PACKAGES_FROM_8: &str = "time time.format time.temporal util.stream";

/// The layout of the first of these names that the JDK has.
fn real_layout(names: &[String], jdk: &Described, release: u32) -> Option<Opaque> {
    let name = names.iter().find(|name| jdk.contains_key(*name))?;
    let chain = std::iter::successors(jdk.get(name), |it| jdk.get(line(it, "class")[1]));
    let field = |word: &str| word.split_once(':').map(|(name, ty)| (name.into(), ty.into()));
    let own = |class: &Vec<String>| line(class, "layout").into_iter().filter_map(field).collect();
    let mut fields: Vec<Vec<(Name, Name)>> = chain.map(own).collect();
    fields.retain(|own| !own.is_empty());
    fields.reverse();

    let layout = Layout::new(Release::from_number(release)?, &settings::Flags::default(), 1 << 28);
    let mut placed = Vec::new();
    for own in &fields {
        let types: Vec<Type> = own.iter().map(|(_, ty)| Type::from_descriptor(ty)).collect();
        placed.extend(layout.place_fields(&placed, &types).into_iter().zip(types));
    }
    let end = placed.iter().map(|&(at, ty)| at + layout.size_of(ty)).fold(layout.header, u32::max);
    let size: u32 = line(&jdk[name], "size")[0].parse().unwrap();
    let padding = size.saturating_sub(end.next_multiple_of(8));
    Some(Opaque { real_name: Some((**name).into()), fields, padding, owned: 0 })
}

/// The library with another table of objects than the one that it was built with.
struct Trial {
    library: Rc<Library>,
    table: HashMap<Name, Opaque>,
}

impl ClassLibrary for Trial {
    fn class(&self, name: &str) -> Option<Rc<program::Class>> {
        let class = self.library.class(name)?;
        let Some(opaque) = self.table.get(name) else { return Some(class) };
        Some(Rc::new(program::Class { opaque: Some(Rc::new(opaque.clone())), ..(*class).clone() }))
    }

    fn method(&self, class: &str, name: &str, descriptor: &str) -> Option<Rc<program::Method>> {
        self.library.method(class, name, descriptor)
    }

    fn methods_named(&self, class: &str, name: &str) -> Vec<Rc<program::Method>> {
        self.library.methods_named(class, name)
    }

    fn jdk_class(&self, name: &str) -> Option<Rc<JdkClass>> {
        self.library.jdk_class(name)
    }

    fn jdk_subtyping(&self, class: &str, supertype: &str) -> Option<bool> {
        self.library.jdk_subtyping(class, supertype)
    }
}

/// Whether a program can make instances of it, whose size depends on nothing else.
fn is_made(class: &Class) -> bool {
    let ancestors = class.ancestors();
    is_visible(class)
        && class.kind == ClassKind::Class
        && !class.flags.contains(Flags::ABSTRACT)
        && ancestors.iter().any(|it| it.fields().iter().any(|field| !field.is_static()))
        && !ancestors.iter().any(|it| it.is("java/lang/Throwable"))
        && !NOT_MADE.split_whitespace().any(|it| class.internal_name.rsplit('/').next() == Some(it))
}

/// Expressions that make an object: those of `samples.txt`, and each constructor without parameters.
fn samples(release: u32, jdk: &Described) -> Vec<String> {
    let listed =
        fs::read_to_string(repository().join("tests/suite/library_util/samples.txt")).unwrap();
    let listed = listed.lines().map(|line| line.split_once(" // ").unwrap_or((line, "0")));
    let listed = listed.filter(|(_, since)| since.parse::<u32>().unwrap() <= release);
    let has_plain_constructor = |class: &Class| {
        let own = class.methods_named("<init>");
        own.iter().any(|it| it.params.is_empty() && it.flags.contains(Flags::PUBLIC))
            && jdk
                .get(&*class.internal_name)
                .is_some_and(|it| it.iter().any(|it| it.starts_with("1 <init> ()V")))
    };
    let plain = library(release)
        .classes()
        .into_iter()
        .filter(|it| is_made(it) && has_plain_constructor(it));
    let plain = plain.map(|class| format!("new {}()", class.binary_name().replace('$', ".")));
    listed.map(|(sample, _)| sample.to_owned()).chain(plain).collect()
}

fn imports(release: u32) -> String {
    let later = PACKAGES_FROM_8.split_whitespace().filter(|_| release >= 8);
    PACKAGES.split_whitespace().chain(later).map(|it| format!("import java.{it}.*;\n")).collect()
}

/// A new object's class, its size, and its size with all that only it holds.
struct Weight {
    class: String,
    size: i64,
    footprint: i64,
}

fn weight(line: &str) -> Weight {
    let [class, size, footprint] = line.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{line}")
    };
    Weight {
        class: class.replace('.', "/"),
        size: size.parse().unwrap(),
        footprint: footprint.parse().unwrap(),
    }
}

fn weigh_on_jdk(release: u32, folder: &Path, samples: &[String]) -> Vec<Weight> {
    let calls: String = samples.iter().map(|it| format!("weigh({it}, {it});\n")).collect();
    let source = format!(
        "{} class Samples {{ {PRELUDE}
            static void weigh(Object a, Object b) throws Exception {{
                System.out.println(a.getClass().getName() + ' ' + Jdk.size(a) + ' ' + Jdk.footprint(a, b));
            }}
            public static void main(String[] args) throws Exception {{ {calls} System.exit(0); }}
        }}",
        imports(release)
    );
    fs::write(folder.join("Samples.java"), source).unwrap();
    javac(release, folder, Path::new("Samples.java"));
    java(release, folder, &["Samples"]).lines().map(weight).collect()
}

fn weigh_here(release: u32, table: &HashMap<Name, Opaque>, samples: &[String]) -> Vec<Weight> {
    // An anonymous class of the sample's own stands for its superclass.
    const ASK: &str = r#"ask "?" (a.getClass().isAnonymousClass() && a.getClass().getClassLoader() != null
        ? a.getClass().getSuperclass() : a.getClass()).getName() + " " + size(a) + " " + retained(a);"#;
    let weigh = |samples: &[String]| {
        let calls: String = samples.iter().map(|it| format!("weigh({it}, {it});\n")).collect();
        let spec = format!(
            "---\njdk: {release}\n---\n{} class Samples {{ {PRELUDE}
                static void weigh(Object a, Object b) {{ {ASK} }}
                public static void main(String[] args) throws Exception {{ {calls} System.exit(0); }}
            }}",
            imports(release)
        );
        let lesson = Lesson::from_text("Samples.jmem", &spec).unwrap_or_else(|it| panic!("{it}"));
        let settings = lesson.settings(lesson.releases()[0]).unwrap();
        let program =
            lesson.compile(&settings).unwrap_or_else(|it| panic!("{}", lesson.reject(it)));
        let trial = Rc::new(Trial { library: library(release), table: table.clone() });
        let report = machine::run(&program, trial, &settings, &Options::default());
        let answers = report.questions().map(|question| match &question.answer {
            Answer::Text(text) => weight(text),
            other => panic!("{other:?}"),
        });
        let weights: Vec<Weight> = answers.collect();
        assert!(
            weights.len() == samples.len(),
            "JDK {release}, {}: {:?}",
            samples[weights.len()],
            report.ending
        );
        weights
    };
    samples.chunks(150).flat_map(weigh).collect()
}

/// Raises what each class owns until its sample weighs what the JDK's does, and tells what stays wrong.
fn balance(
    release: u32,
    table: &mut HashMap<Name, Opaque>,
    samples: &[String],
    real: &[Weight],
) -> Vec<String> {
    const MOST_ROUNDS: usize = 6;
    for _ in 0..MOST_ROUNDS {
        let (ours, before, mut weighed) =
            (weigh_here(release, table, samples), table.clone(), BTreeSet::new());
        for (ours, real) in ours.iter().zip(real).filter(|(ours, _)| weighed.insert(&ours.class)) {
            let stands_for = |name: &Name, it: &Opaque| {
                it.real_name.as_deref() == Some(&*ours.class)
                    && !name.starts_with("jmem/")
                    && !NEVER_PADDED.contains(&&**name)
            };
            for (_, opaque) in table.iter_mut().filter(|(name, it)| stands_for(name, it)) {
                opaque.owned =
                    (i64::from(opaque.owned) + real.footprint - ours.footprint).max(0) as u32;
            }
        }
        if *table != before {
            continue;
        }
        let unweighed =
            library(release).classes().into_iter().filter(|it| release == 25 && is_made(it));
        let unweighed = unweighed.filter(|it| !weighed.contains(&Library::jdk_names(it)[0]));
        let wrong = samples.iter().zip(ours.iter().zip(real)).filter(|(_, (ours, real))| {
            ours.size != real.size || (ours.footprint - real.footprint).abs() > TOLERANCE
        });
        let wrong = wrong.map(|(sample, (ours, real))| {
            let [ours, real] = [ours, real]
                .map(|it| format!("{} of {} B, {} B in all", it.class, it.size, it.footprint));
            format!("JDK {release}: {sample} is {ours}, not {real}")
        });
        return wrong
            .chain(unweighed.map(|it| format!("samples.txt makes no {}", it.internal_name)))
            .collect();
    }
    panic!("the footprints on JDK {release} don't settle")
}

/// A class that the release lacks is laid out as in the nearest release that has it.
fn objects(release: u32, folder: &Path, jdks: &BTreeMap<u32, Described>) -> (Rows, Vec<String>) {
    let library = library(release);
    let classes = library.classes().into_iter().filter(|it| !it.is_interface());
    let nearest = || jdks.range(release..).chain(jdks.range(..release).rev());
    let mut table: HashMap<Name, Opaque> = HashMap::new();
    for class in classes {
        let names = Library::jdk_names(&class);
        let real = nearest().find_map(|(&release, jdk)| real_layout(&names, jdk, release));
        table.insert(class.internal_name.clone(), real.unwrap_or_default());
    }
    let samples = samples(release, &jdks[&release]);
    let faults = balance(release, &mut table, &samples, &weigh_on_jdk(release, folder, &samples));
    let rows = table
        .keys()
        .filter_map(|name| Some((name.to_string(), vec![row(name, &table, &library)?])));
    (rows.collect(), faults)
}

/// Nothing for a class that only adds the JDK's own fields to its superclass.
fn row(name: &Name, table: &HashMap<Name, Opaque>, library: &Library) -> Option<String> {
    let (class, real) = (library.class(name)?, &table[name]);
    let mut same =
        Opaque { real_name: Some(name.clone()), ..table[class.superclass.as_ref()?].clone() };
    let own = class.fields.iter().filter(|it| !it.is_static());
    let own = own.map(|it| (it.name.clone(), it.descriptor[..1].replace('[', "L").into()));
    same.fields.extend(Some(Vec::from_iter(own)).filter(|it| !it.is_empty()));
    if same == *real && table[class.superclass.as_ref()?].real_name.is_some() {
        return None;
    }
    let real_name =
        real.real_name.as_deref().map_or("-", |it| if it == &**name { "=" } else { it });
    let mut row = format!("{real_name} {} {}", real.padding, real.owned);
    for own in &real.fields {
        let own: Vec<_> = own.iter().map(|(name, ty)| format!("{name}:{ty}")).collect();
        write!(row, " {}", own.join(",")).unwrap();
    }
    Some(row)
}

#[test]
#[ignore = "needs JDKs"]
fn every_object_weighs_what_the_jdks_does() {
    let jdks = &*DESCRIBED;
    let (rows, faults): (Vec<Rows>, Vec<Vec<String>>) =
        JDKS.par_iter().map(|&it| on_big_stack(|| objects(it, workshop(it).path(), jdks))).unzip();
    assert_current("library/jdk-objects.txt", &merged(&rows));
    assert!(faults.iter().all(Vec::is_empty), "{}", faults.concat().join("\n"));
}
