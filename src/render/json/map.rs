//! Maps.

use super::regions::RegionGrid;
use super::retention::{Histogram, Holders};
use super::run::{ClassStep, Place};
use crate::report::map;

records! {
    Map from map::Map {
        moment: Moment,
        place: Option<Place>,
        at_nanos: Option<u64>,
        threads: Vec<Thread>,
        threads_left_out: u32,
        heap: Vec<Space>,
        #[serde(skip_serializing_if = "Option::is_none")]
        regions: Option<RegionGrid>,
        collected: Vec<String>,
        method_area: Option<MethodArea>,
        string_pool: Option<StringPool>,
        direct: Option<DirectMemory>,
        code_cache: Option<CodeCache>,
        histogram: Option<Histogram>,
        holders: Option<Holders>,
    }
    Thread from map::Thread {
        name: String,
        state: ThreadState,
        depth: u32,
        frames: Vec<FrameRow>,
        native_frames: Vec<FrameRow>,
        fields: Vec<Field>,
        locks: Vec<Lock>,
    }
    Lock from map::Lock { relation: LockRelation, object: Label, holder: Option<String> }
    Frame from map::Frame {
        method: String,
        pc: Option<u32>,
        line: Option<u32>,
        library: bool,
        slots: Vec<Slot>,
        slots_left_out: u32,
        details: Option<FrameDetails>,
    }
    FrameDetails from map::FrameDetails {
        size: u64,
        operands: Vec<Value>,
        constant_pool: String,
        returns_to: Option<ReturnAddress>,
    }
    ReturnAddress from map::ReturnAddress { method: String, pc: Option<u32> }
    Slot from map::Slot {
        index: u16,
        wide: bool,
        name: Option<String>,
        in_scope: bool,
        value: Value,
    }
    Label from map::Label { name: String, preview: Option<String> }
    Space from map::Space {
        name: SpaceName,
        used: u64,
        capacity: u64,
        address: Option<u64>,
        rows: Vec<SpaceRow>,
    }
    Object from map::Object {
        #[serde(flatten)]
        label: Label,
        class: String,
        tracked: Vec<String>,
        size: u64,
        age: u8,
        reach: Reach,
        interned: bool,
        opaque: Option<u64>,
        length: Option<u32>,
        fields: Vec<Field>,
        fields_left_out: u32,
        elements: Vec<Element>,
        address: Option<u64>,
        handle: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        region: Option<u32>,
        mark: Option<Mark>,
    }
    Mark from map::Mark { hash: Option<i32>, locked: bool }
    Element from map::Element { index: u32, count: u32, value: Option<Value> }
    Field from map::Field { name: String, value: Value }
    Crowd from map::Crowd {
        class: Option<String>,
        count: u64,
        size: u64,
        reach: Reach,
        more: bool,
    }
    MethodArea from map::MethodArea {
        store: MethodAreaStore,
        usage: Option<Usage>,
        statics_on_heap: bool,
        classes: Vec<Class>,
        classes_left_out: u32,
    }
    Usage from map::Usage { used: u64, limit: u64 }
    Class from map::Class {
        name: String,
        state: ClassStep,
        loader: Option<Label>,
        more_copies: u32,
        statics: Vec<Field>,
        statics_left_out: u32,
        constant_pool: Vec<PoolEntry>,
        layout: Vec<LayoutRow>,
    }
    PoolEntry from map::PoolEntry { text: String, resolved: bool, object: Option<Label> }
    LayoutRow from map::LayoutRow { offset: u32, size: u32, part: LayoutPart, parts: Vec<LayoutRow> }
    StringPool from map::StringPool {
        in_permgen: bool,
        entries: Vec<Label>,
        entries_left_out: u64,
    }
    DirectMemory from map::DirectMemory {
        usage: Usage,
        blocks: Vec<DirectBlock>,
        blocks_left_out: u64,
        unsafe_blocks: u64,
        unsafe_size: u64,
    }
    DirectBlock from map::DirectBlock {
        size: u64,
        owner: Option<Label>,
        garbage: bool,
        temporary: bool,
        from_unsafe: bool,
    }
    CodeCache from map::CodeCache { methods: Vec<CompiledMethod> }
    CompiledMethod from map::CompiledMethod { method: String, compiler: String, size: u64 }
}

choices! {
    #[serde(tag = "kind")]
    Moment from map::Moment {
        Snapshot { label: String },
        BeforeLine { line: u32 },
        BeforeLineAgain { line: u32, time: u32 },
        Returns { method: String, thread: String, value: Option<Value> },
        MainReturns,
        LongSleep,
        ReadsInput,
        Throw { class: String },
        Exit,
        Stopped,
        Step,
    }
    ThreadState from map::ThreadState { Runnable, Paused, Sleeping, Waiting, Blocked }
    #[serde(tag = "row")]
    FrameRow from map::FrameRow { Frame(Frame), Folded { count: u32, methods: Vec<String> } }
    #[serde(tag = "type")]
    Value from map::Value { Null, Primitive { text: String }, Reference(Label) }
    SpaceName from map::SpaceName { Eden, From, To, Survivor, Old, Humongous, Permgen }
    #[serde(tag = "row")]
    SpaceRow from map::SpaceRow {
        Object(Object),
        Crowd(Crowd),
        Jvm { size: u64 },
        DeadWood { size: u64 },
        Holes { count: u64, size: u64 },
        Buffers { thread: Option<String>, count: u64, size: u64, capacity: u64 },
        Filler { size: u64 },
    }
    Reach from map::Reach { Strong, Soft, Weak, Finalizable, Phantom, Garbage }
    MethodAreaStore from map::MethodAreaStore { Permgen, Metaspace }
    LayoutPart from map::LayoutPart {
        Header,
        MarkWord { hash_bit: u32, has_class: bool },
        ClassPointer,
        ArrayLength,
        Elements(String),
        Field(String),
        Unmodelled,
        Padding,
    }
    LockRelation from map::LockRelation {
        HoldsMonitor,
        HoldsLock,
        WantsMonitor,
        AwaitsNotify,
        AwaitsEnd,
        Parked,
        AwaitsClass,
    }
}
