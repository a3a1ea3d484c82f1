//! `System` and `Runtime`: the simulated machine's clocks, figures and properties.

use rustc_hash::FxHashMap;

use super::chars::STRINGS;
use super::{array, array_of, console, release, text_of};
use crate::machine::prelude::*;
use crate::report::LAUNCH_MILLIS;

const PROCESSORS: i32 = 2;

const FIXED_PROPERTIES: &[(&str, &str)] = &[
    ("file.encoding", "UTF-8"),
    ("file.separator", "/"),
    ("java.class.path", "."),
    ("java.home", "/jdk"),
    ("java.io.tmpdir", "/tmp"),
    ("java.library.path", "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"),
    ("java.runtime.name", "OpenJDK Runtime Environment"),
    ("java.specification.name", "Java Platform API Specification"),
    ("java.specification.vendor", "Oracle Corporation"),
    ("java.vendor", "jmem"),
    ("java.vendor.url", "https://openjdk.org/"),
    ("java.vendor.url.bug", "https://bugreport.java.com/bugreport/"),
    ("java.vm.info", "interpreted mode"),
    ("java.vm.name", "OpenJDK 64-Bit Server VM"),
    ("java.vm.specification.name", "Java Virtual Machine Specification"),
    ("java.vm.specification.vendor", "Oracle Corporation"),
    ("java.vm.vendor", "jmem"),
    ("line.separator", "\n"),
    ("os.arch", "amd64"),
    ("os.name", "Linux"),
    ("os.version", "6.1.0"),
    ("path.separator", ":"),
    ("sun.arch.data.model", "64"),
    ("sun.boot.library.path", "/jdk/lib"),
    ("sun.cpu.endian", "little"),
    ("sun.io.unicode.encoding", "UnicodeLittle"),
    ("sun.java.launcher", "SUN_STANDARD"),
    ("sun.jnu.encoding", "UTF-8"),
    ("sun.management.compiler", "HotSpot 64-Bit Tiered Compilers"),
    ("user.country", "US"),
    ("user.dir", "/"),
    ("user.home", "/home/student"),
    ("user.language", "en"),
    ("user.name", "student"),
];

/// The values that have been asked for, so that each is one object.
pub type Properties = FxHashMap<String, Ref>;

static IN: KnownField = KnownField::new("java/lang/System", "in");
static OUT: KnownField = KnownField::new("java/lang/System", "out");
static ERR: KnownField = KnownField::new("java/lang/System", "err");
static SYSTEM: Known = Known::new("java/lang/System");
static STANDARD_INPUT: Known = Known::new("jmem/StandardInput");

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "console" => console::open,
        "standardInput" => |m, _| {
            let class = m.known(&STANDARD_INPUT);
            Ok(m.new_object(class)?.into())
        },
        "setIn" => |m, a| redirect(m, &IN, a),
        "setOut" => |m, a| redirect(m, &OUT, a),
        "setErr" => |m, a| redirect(m, &ERR, a),
        "currentTimeMillis" => {
            |m, _| Ok(((LAUNCH_MILLIS + m.clock_reading() / 1_000_000) as i64).into())
        }
        "nanoTime" => |m, _| Ok((m.clock_reading() as i64).into()),
        "arraycopy" => array::copy,
        "identityHashCode" => |m, a| match a.reference(0) {
            object if object.is_null() => Ok(0.into()),
            object => Ok(m.identity_hash(object).into()),
        },
        "gc" => |m, _| {
            m.collect_garbage()?;
            Ok(().into())
        },
        "freeMemory" => |m, _| Ok((m.memory.free_memory() as i64).into()),
        "totalMemory" => |m, _| Ok((m.memory.total_memory() as i64).into()),
        "maxMemory" => |m, _| Ok((m.memory.max_memory() as i64).into()),
        "availableProcessors" => |m, _| Ok(m.processors(PROCESSORS).into()),
        "launchProperty" => property,
        "launchPropertyNames" => {
            |m, _| array_of(m, &STRINGS, launch_properties(m), |m, (key, _)| m.new_text(&key))
        }
        _ => return None,
    })
}

fn redirect(m: &mut Machine, stream: &KnownField, a: &Args) -> Outcome {
    let system = m.known(&SYSTEM);
    m.initialise(system)?;
    m.set_static(stream, a.value(0));
    Ok(().into())
}

/// Of two with one key, the later counts.
fn launch_properties(m: &Machine) -> Vec<(String, String)> {
    let fixed = FIXED_PROPERTIES.iter().map(|&(key, value)| (key, value.to_owned()));
    let main = m.program().entry.iter().map(|entry| entry.class.replace('/', "."));
    let command = main.chain(m.options.arguments.iter().cloned()).collect::<Vec<_>>().join(" ");
    let built_in =
        fixed.chain(release(m).system_properties()).chain([("sun.java.command", command)]);
    let given = m.settings().flags.properties.iter().cloned();
    built_in.map(|(key, value)| (key.to_owned(), value)).chain(given).collect()
}

fn property(m: &mut Machine, a: &Args) -> Outcome {
    let key = text_of(m, a.reference(0))?;
    if let Some(&value) = m.lang.properties.get(&key) {
        return Ok(value.into());
    }
    m.charge(500);
    let Some((_, text)) = launch_properties(m).into_iter().rfind(|(name, _)| *name == key) else {
        return Ok(Value::NULL);
    };
    let value = m.uncounted(|m| m.new_text(&text))?;
    m.lang.properties.insert(key, value);
    Ok(value.into())
}
