//! Stack traces: recorded compactly when a throwable is made, and decoded when someone asks.

use super::{array_of, release};
use crate::machine::frames::TraceLine;
use crate::machine::prelude::*;
use crate::memory::{LoaderId, ShapeId, Type};

const MOST_FRAMES: usize = 1024;
const FRAMES_IN_CHUNK: usize = 32;
/// Room for the throwable's own constructors, which are left out.
const SPARE_FRAMES: usize = 32;
const NATIVE_LINE: i32 = -2;

const THROWABLE: &str = "java/lang/Throwable";
static BACKTRACE: KnownField = KnownField::new(THROWABLE, "backtrace");
static MESSAGE: KnownField = KnownField::new(THROWABLE, "detailMessage");
static CAUSE: KnownField = KnownField::new(THROWABLE, "cause");
static STACK_TRACE: KnownField = KnownField::new(THROWABLE, "stackTrace");

const FRAME: &str = "java/lang/StackTraceElement";
static FRAME_CLASS: Known = Known::new(FRAME);
static FRAMES: Known = Known::new("[Ljava/lang/StackTraceElement;");
static MODULE: KnownField = KnownField::new(FRAME, "moduleName");
static CLASS: KnownField = KnownField::new(FRAME, "declaringClass");
static METHOD: KnownField = KnownField::new(FRAME, "methodName");
static FILE: KnownField = KnownField::new(FRAME, "fileName");
static LINE: KnownField = KnownField::new(FRAME, "lineNumber");

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "fillInStackTrace" => |m, a| {
            if m.get(a.this(), &BACKTRACE).reference() != a.this() {
                record_frames(m, a.this())?;
            }
            Ok(a.this().into())
        },
        "decodeBacktrace" => decode,
        "toString" => frame_to_string,
        _ => return None,
    })
}

/// Leaves a throwable that the machine made as its constructor would. A null cause stays unset.
pub fn initialise_throwable(
    m: &mut Machine,
    throwable: Ref,
    message: Ref,
    cause: Ref,
) -> Result<(), Stop> {
    m.set(throwable, &MESSAGE, message.into());
    m.set(throwable, &CAUSE, if cause.is_null() { throwable } else { cause }.into());
    record_frames(m, throwable)
}

/// The message and the cause, either of which may be null.
pub fn describe_throwable(m: &Machine, throwable: Ref) -> (Ref, Ref) {
    let cause = m.get(throwable, &CAUSE).reference();
    (m.get(throwable, &MESSAGE).reference(), if cause == throwable { Ref::NULL } else { cause })
}

/// The backtrace is one `int[]`, as large as HotSpot's several arrays: a count, then the frames.
fn record_frames(m: &mut Machine, throwable: Ref) -> Result<(), Stop> {
    let trace = m.trace(MOST_FRAMES + SPARE_FRAMES);
    let is_making_it = |&&position: &&Position| {
        let frame = m.describe(position);
        matches!(&*frame.method.name, "<init>" | "fillInStackTrace")
            && m.is_instance(throwable, frame.class)
    };
    let frames = trace.iter().skip_while(is_making_it).take(MOST_FRAMES);
    let mut words: Vec<u32> = std::iter::once(0).chain(frames.map(|it| it.to_bits())).collect();
    let count = words.len() - 1;
    words[0] = count as u32;
    m.charge(200 + 10 * count as u64);
    let size = count.div_ceil(FRAMES_IN_CHUNK).max(1) * release(m).backtrace_chunk_size();
    let shape = backtrace_shape(m);
    let backtrace = m.allocate(shape, (size as i32 - 16) / 4)?;
    m.memory.write(backtrace, 0, &words);
    m.set(throwable, &BACKTRACE, backtrace.into());
    m.set(throwable, &STACK_TRACE, Value::NULL);
    Ok(())
}

/// An `int[]` in all but this, by which maps know to leave out its numbers. Those are places in
/// the lowered code, which mean nothing to a reader and change with any edit.
fn backtrace_shape(m: &mut Machine) -> ShapeId {
    let class = m.primitive_array_class(Element::Int);
    *m.lang.backtrace_shape.get_or_insert_with(|| {
        m.memory.array_shape("int[]".into(), class.index(), LoaderId::BUILT_IN, Type::Int)
    })
}

fn decode(m: &mut Machine, a: &Args) -> Outcome {
    let backtrace = m.get(a.this(), &BACKTRACE).reference();
    let mut frames = Vec::new();
    if !backtrace.is_null() && backtrace != a.this() {
        let count = m.memory.load::<u32>(backtrace, 0).unwrap_or(0) as usize;
        let words = m.memory.read::<u32>(backtrace, 1..1 + count);
        frames.extend(words.into_iter().map(|bits| m.describe(Position::from_bits(bits))));
    }
    frames.retain(|frame| !m.class(frame.class).name.starts_with("jmem/"));
    m.charge(800 * frames.len() as u64);
    array_of(m, &FRAMES, frames, new_frame)
}

fn new_frame(m: &mut Machine, frame: TraceLine) -> Result<Ref, Stop> {
    let class = m.known(&FRAME_CLASS);
    let element = m.new_object(class)?;
    let (name, definition) =
        (m.class(frame.class).binary_name(), m.class(frame.class).definition.clone());
    let in_module = definition.as_ref().is_some_and(|it| it.is_library) && release(m).has_modules();
    let texts = [
        (&CLASS, Some(name.as_str())),
        (&METHOD, Some(&*frame.method.name)),
        (&FILE, definition.as_ref().map(|it| &*it.source_file)),
        (&MODULE, in_module.then_some("java.base")),
    ];
    for (field, text) in texts {
        if let Some(text) = text {
            let string = m.literal(text)?;
            m.set(element, field, string.into());
        }
    }
    m.set(element, &LINE, frame.line.map_or(NATIVE_LINE, |line| line as i32).into());
    Ok(element)
}

fn frame_to_string(m: &mut Machine, a: &Args) -> Outcome {
    m.charge(800);
    let text = |field| {
        Some(m.get(a.this(), field).reference()).filter(|it| !it.is_null()).map(|it| m.text(it))
    };
    let module = if release(m).has_modules() { text(&MODULE) } else { None };
    let module = module.map(|name| name + "/").unwrap_or_default();
    let (class, method) = (text(&CLASS).unwrap_or_default(), text(&METHOD).unwrap_or_default());
    let place = match (text(&FILE), m.get(a.this(), &LINE).int()) {
        (_, NATIVE_LINE) => "Native Method".to_owned(),
        (None, _) => "Unknown Source".to_owned(),
        (Some(file), ..0) => file,
        (Some(file), line) => format!("{file}:{line}"),
    };
    Ok(m.new_text(&format!("{module}{class}.{method}({place})"))?.into())
}
