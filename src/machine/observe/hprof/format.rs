//! The records of an HPROF 1.0.2 file, with identifiers of eight bytes. All numbers are big-endian.

use std::mem::take;

use rustc_hash::FxHashMap;

use crate::memory::Type;
use crate::report::dump::Dump;

/// Names an object, a class, a string or a frame. 0 is null.
pub type Id = u64;

/// The serial number of the empty stack trace, which stands for every place of allocation.
const NO_TRACE: u32 = 1;
/// The heap goes on in a new record after so many bytes.
const SEGMENT_BYTES: usize = 1 << 20;
/// Fewer zeros than this are stored, and not counted.
const SHORT_ZEROS: u64 = 128;

#[derive(Clone, Copy)]
enum Record {
    String = 0x01,
    LoadClass = 0x02,
    Frame = 0x04,
    Trace = 0x05,
    HeapSegment = 0x1c,
    HeapEnd = 0x2c,
}

pub enum Root {
    /// Something of the JVM's holds it.
    Jvm,
    /// `depth` counts from the innermost frame. A frame that no trace shows has none.
    Frame {
        thread: u32,
        depth: Option<u32>,
    },
    /// A class that is never unloaded.
    Class,
    Thread {
        thread: u32,
    },
}

pub struct Class {
    pub id: Id,
    /// As a class file spells it.
    pub name: String,
    pub superclass: Id,
    pub loader: Id,
    /// The bytes that its instances' fields take.
    pub field_bytes: u32,
    /// Each with its bits, or the identifier of what it refers to.
    pub statics: Vec<(String, Type, u64)>,
    /// Without the inherited ones.
    pub fields: Vec<(String, Type)>,
}

pub struct Frame<'a> {
    /// The serial number of its class: 1 for the first that is written.
    pub class: u32,
    pub method: &'a str,
    pub descriptor: &'a str,
    pub file: &'a str,
    /// `None` in a native method.
    pub line: Option<u32>,
}

/// The bytes of a value in a dump.
pub fn width(ty: Type) -> usize {
    if ty == Type::Reference { size_of::<Id>() } else { ty.host_size() }
}

fn code(ty: Type) -> u8 {
    match ty {
        Type::Reference => 2,
        Type::Boolean => 4,
        Type::Char => 5,
        Type::Float => 6,
        Type::Double => 7,
        Type::Byte => 8,
        Type::Short => 9,
        Type::Int => 10,
        Type::Long => 11,
    }
}

#[derive(Default)]
pub struct Bytes(Vec<u8>);

impl Bytes {
    fn u8(&mut self, number: u8) -> &mut Bytes {
        self.0.push(number);
        self
    }

    fn u16(&mut self, number: u16) -> &mut Bytes {
        self.0.extend_from_slice(&number.to_be_bytes());
        self
    }

    fn u32(&mut self, number: u32) -> &mut Bytes {
        self.0.extend_from_slice(&number.to_be_bytes());
        self
    }

    fn id(&mut self, id: Id) -> &mut Bytes {
        self.0.extend_from_slice(&id.to_be_bytes());
        self
    }

    fn value(&mut self, ty: Type, bits: u64) -> &mut Bytes {
        self.0.extend_from_slice(&bits.to_be_bytes()[8 - width(ty)..]);
        self
    }

    /// The start of a record whose body has this length.
    fn heading(&mut self, record: Record, length: u64) -> &mut Bytes {
        self.u8(record as u8).u32(0).u32(length as u32)
    }
}

/// A part of the heap, cut into records.
#[derive(Default)]
struct Segments {
    done: Dump,
    open: Bytes,
}

impl Segments {
    /// Ends an entry, whose last so many bytes are zeros that haven't been written.
    fn end_entry(&mut self, zeros: u64) {
        if zeros >= SHORT_ZEROS {
            return self.close(zeros);
        }
        self.open.0.resize(self.open.0.len() + zeros as usize, 0);
        if self.open.0.len() >= SEGMENT_BYTES {
            self.close(0);
        }
    }

    fn close(&mut self, zeros: u64) {
        let (Bytes(body), mut heading) = (take(&mut self.open), Bytes::default());
        if !body.is_empty() {
            heading.heading(Record::HeapSegment, body.len() as u64 + zeros);
            self.done.push(heading.0, 0);
            self.done.push(body, zeros);
        }
    }
}

/// Takes the parts of a dump in any order, and gives them in the one that readers expect.
#[derive(Default)]
pub struct Writer {
    strings: FxHashMap<String, Id>,
    string_records: Bytes,
    class_records: Bytes,
    class_count: u32,
    stack_records: Bytes,
    frame_count: u64,
    classes: Segments,
    objects: Segments,
    roots: Segments,
}

impl Writer {
    fn string(&mut self, text: &str) -> Id {
        if let Some(&id) = self.strings.get(text) {
            return id;
        }
        let id = self.strings.len() as Id + 1;
        self.strings.insert(text.to_owned(), id);
        let records = self.string_records.heading(Record::String, 8 + text.len() as u64).id(id);
        records.0.extend_from_slice(text.as_bytes());
        id
    }

    pub fn class(&mut self, class: &Class) {
        self.class_count += 1;
        let name = self.string(&class.name);
        let record = self.class_records.heading(Record::LoadClass, 24);
        record.u32(self.class_count).id(class.id).u32(NO_TRACE).id(name);

        let entry = self.classes.open.u8(0x20).id(class.id).u32(NO_TRACE);
        // No signers, protection domain or constant pool, and two words that are reserved.
        entry.id(class.superclass).id(class.loader).id(0).id(0).id(0).id(0);
        entry.u32(class.field_bytes).u16(0).u16(class.statics.len() as u16);
        for (name, ty, bits) in &class.statics {
            let name = self.string(name);
            self.classes.open.id(name).u8(code(*ty)).value(*ty, *bits);
        }
        self.classes.open.u16(class.fields.len() as u16);
        for (name, ty) in &class.fields {
            let name = self.string(name);
            self.classes.open.id(name).u8(code(*ty));
        }
        self.classes.end_entry(0);
    }

    /// The fields are the class's own, and then each superclass's in turn.
    pub fn instance(&mut self, id: Id, class: Id, fields: &[(Type, u64)]) {
        let length: usize = fields.iter().map(|&(ty, _)| width(ty)).sum();
        let entry = self.objects.open.u8(0x21).id(id).u32(NO_TRACE).id(class).u32(length as u32);
        for &(ty, bits) in fields {
            entry.value(ty, bits);
        }
        self.objects.end_entry(0);
    }

    /// The elements after `first` are null.
    pub fn object_array(&mut self, id: Id, class: Id, length: u32, first: &[Id]) {
        let entry = self.objects.open.u8(0x22).id(id).u32(NO_TRACE).u32(length).id(class);
        for &element in first {
            entry.id(element);
        }
        self.objects.end_entry(8 * (u64::from(length) - first.len() as u64));
    }

    /// `first` has the little-endian bytes of the first elements, and the rest are zero.
    pub fn primitive_array(&mut self, id: Id, ty: Type, length: u32, first: &[u8]) {
        let entry = self.objects.open.u8(0x23).id(id).u32(NO_TRACE).u32(length).u8(code(ty));
        let start = entry.0.len();
        entry.0.extend_from_slice(first);
        entry.0[start..].chunks_exact_mut(width(ty)).for_each(<[u8]>::reverse);
        self.objects.end_entry(u64::from(length) * width(ty) as u64 - first.len() as u64);
    }

    pub fn root(&mut self, id: Id, root: Root) {
        let entry = &mut self.roots.open;
        match root {
            Root::Jvm => entry.u8(0xff).id(id),
            Root::Frame { thread, depth } => {
                entry.u8(0x03).id(id).u32(thread).u32(depth.unwrap_or(u32::MAX))
            }
            Root::Class => entry.u8(0x05).id(id),
            Root::Thread { thread } => entry.u8(0x08).id(id).u32(thread).u32(NO_TRACE + thread),
        };
        self.roots.end_entry(0);
    }

    pub fn frame(&mut self, frame: &Frame<'_>) -> Id {
        const NATIVE: u32 = -3_i32 as u32;
        self.frame_count += 1;
        let names = [frame.method, frame.descriptor, frame.file].map(|it| self.string(it));
        let record = self.stack_records.heading(Record::Frame, 40).id(self.frame_count);
        record.id(names[0]).id(names[1]).id(names[2]);
        record.u32(frame.class).u32(frame.line.unwrap_or(NATIVE));
        self.frame_count
    }

    /// Threads are numbered from 1, and frames go from the innermost.
    pub fn stack(&mut self, thread: u32, frames: &[Id]) {
        let record = self.stack_records.heading(Record::Trace, 12 + 8 * frames.len() as u64);
        record.u32(NO_TRACE + thread).u32(thread).u32(frames.len() as u32);
        for &frame in frames {
            record.id(frame);
        }
    }

    /// `millis` is the time, counted from 1970.
    pub fn finish(self, millis: u64) -> Dump {
        let mut header = Bytes(b"JAVA PROFILE 1.0.2\0".to_vec());
        header.u32(size_of::<Id>() as u32).id(millis);
        let (mut no_trace, mut end) = (Bytes::default(), Bytes::default());
        no_trace.heading(Record::Trace, 12).u32(NO_TRACE).u32(0).u32(0);
        end.heading(Record::HeapEnd, 0);

        let mut dump = Dump::default();
        for part in [header, self.string_records, self.class_records, no_trace, self.stack_records]
        {
            dump.push(part.0, 0);
        }
        for mut segments in [self.classes, self.objects, self.roots] {
            segments.close(0);
            dump.append(segments.done);
        }
        dump.push(end.0, 0);
        dump
    }
}
