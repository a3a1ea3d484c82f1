//! Class loaders, and the stand-in class files that `defineClass` accepts.

use super::class::{internal_name, mirror_or_null};
use super::encoding::new_bytes;
use super::{bounds, release, text_of, unmodelled};
use crate::machine::prelude::*;
use crate::program;

const MAGIC: u32 = 0xCAFE_BABE;
/// Follows the version in a stand-in, and is followed by the class's name and a zero.
const STAND_IN: &[u8] = b"jmem";
const BAD_FORMAT: &str = "java/lang/ClassFormatError";

static PARENT: KnownField = KnownField::new("java/lang/ClassLoader", "parent");
static NAME: KnownField = KnownField::new("java/lang/ClassLoader", "name");

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "getSystemClassLoader" => |m, _| Ok(m.app_loader()?.into()),
        "findBootClass" => |m, a| find(m, a.reference(0), |m, name| m.find_boot_class(name)),
        "findOnClassPath" => |m, a| {
            find(m, a.reference(0), |m, name| match m.find_boot_class(name)? {
                None => m.find_program_class(name),
                found => Ok(found),
            })
        },
        "findLoadedClass" => {
            |m, a| find(m, a.reference(1), |m, name| Ok(m.find_loaded(a.this(), name)))
        }
        "classFile" => |m, a| {
            let path = text_of(m, a.reference(0))?;
            let bytes = path.strip_suffix(".class").and_then(|name| class_file(m, name));
            bytes.map_or(Ok(Value::NULL), |bytes| new_bytes(m, &bytes))
        },
        "defineClass" => define_class,
        "defineCopy" => define_copy,
        _ => return None,
    })
}

/// The application loader, with the platform or extension loader as its parent.
pub fn new_app_loader(m: &mut Machine) -> Result<Ref, Stop> {
    let mut parent = Ref::NULL;
    for (class, name) in release(m).built_in_loaders().into_iter().zip(["app", "platform"]).rev() {
        let class = m.resolve_class(Ref::NULL, class)?;
        let loader = m.new_object(class)?;
        m.set(loader, &PARENT, parent.into());
        if release(m).has_modules() {
            let name = m.new_text(name)?;
            m.set(loader, &NAME, name.into());
        }
        parent = loader;
    }
    Ok(parent)
}

fn find(
    m: &mut Machine,
    name: Ref,
    search: impl FnOnce(&mut Machine, &str) -> Result<Option<ClassId>, Stop>,
) -> Outcome {
    let name = internal_name(&text_of(m, name)?).filter(|name| !name.starts_with('['));
    let found = name.map_or(Ok(None), |name| search(m, &name))?;
    mirror_or_null(m, found)
}

/// Starts like a class file and is about as long as javac's, but only names the class.
fn class_file(m: &Machine, name: &str) -> Option<Vec<u8>> {
    let length = estimated_length(m.program().class(name)?);
    let version = u32::from(release(m).class_file_version());
    let mut bytes =
        [&MAGIC.to_be_bytes(), &version.to_be_bytes(), STAND_IN, name.as_bytes()].concat();
    bytes.resize(length.max(bytes.len() + 1), 0);
    Some(bytes)
}

fn estimated_length(class: &program::Class) -> usize {
    let code = class.methods.iter().filter(|it| !it.is_hidden()).filter_map(|it| it.code.as_ref());
    let methods: usize = code.map(|code| 38 + 3 * code.length as usize / 2).sum();
    32 + 10 * usize::from(class.pool_length) + 8 * class.fields.len() + methods
}

fn define_class(m: &mut Machine, a: &Args) -> Outcome {
    let given = Some(a.reference(1)).filter(|it| !it.is_null()).map(|it| m.text(it));
    if let Some((package, _)) = given.as_ref().and_then(|it| it.rsplit_once('.'))
        && package.split('.').next() == Some("java")
    {
        let message = format!("Prohibited package name: {package}");
        return Err(m.throw("java/lang/SecurityException", &message));
    }
    let expected = match given.as_deref().map(|name| (name, internal_name(name))) {
        Some((name, None)) => return Err(no_definition(m, &format!("IllegalName: {name}"))),
        other => other.and_then(|(_, internal)| internal),
    };
    let range = bounds::stretch(m, a.reference(2), a.int(3), a.int(4))?;
    m.reserve_host(range.len() as u64)?;
    m.charge(range.len() as u64);
    let bytes = m.memory.bytes(a.reference(2), range).into_owned();
    let actual = named_class(m, &bytes, expected.as_deref().unwrap_or("<Unknown>"))?;
    if let Some(expected) = expected.filter(|expected| *expected != actual) {
        let swapped = release(m).swaps_wrong_class_name();
        let (first, second) = if swapped { (actual, expected) } else { (expected, actual) };
        return Err(no_definition(m, &format!("{first} (wrong name: {second})")));
    }
    let class = m.define_class(a.this(), &actual)?;
    Ok(m.mirror(class)?.into())
}

fn no_definition(m: &mut Machine, message: &str) -> Stop {
    m.throw("java/lang/NoClassDefFoundError", message)
}

/// The class that these bytes stand in for. `title` is what messages call the file.
fn named_class(m: &mut Machine, bytes: &[u8], title: &str) -> Result<String, Stop> {
    let truncated = |m: &mut Machine| m.throw(BAD_FORMAT, "Truncated class file");
    let Some((header, body)) = bytes.split_first_chunk::<12>() else { return Err(truncated(m)) };
    let magic = u32::from_be_bytes([header[0], header[1], header[2], header[3]]);
    if magic != MAGIC {
        let message = format!("Incompatible magic value {magic} in class file {title}");
        return Err(m.throw(BAD_FORMAT, &message));
    }
    let Some(end) = memchr::memchr(0, body) else { return Err(truncated(m)) };
    let name = String::from_utf8_lossy(&body[..end]).into_owned();
    match class_file(m, &name) {
        Some(whole) if whole == bytes => Ok(name),
        Some(whole) if whole.starts_with(bytes) => Err(truncated(m)),
        Some(whole) if bytes.starts_with(&whole) => {
            Err(m.throw(BAD_FORMAT, format!("Extra bytes at the end of class file {name}")))
        }
        _ => Err(unmodelled(
            m,
            "defining a class from any bytes but those of the program's own classes",
        )),
    }
}

fn define_copy(m: &mut Machine, a: &Args) -> Outcome {
    m.non_null(a.reference(1))?;
    let name = m.class(m.class_of_mirror(a.reference(1))).name.clone();
    if m.program().class(&name).is_none() {
        return Err(unmodelled(m, "`loadCopy` of a class that the program doesn't declare"));
    }
    let class = m.define_class(a.this(), &name)?;
    Ok(m.mirror(class)?.into())
}
