//! Random programs that allocate, link, drop and collect, and the JVMs that they are run on.
#![allow(dead_code)]

use std::fmt::Write;

use fastrand::Rng;

const MIB: u32 = 1 << 20;
const SLOTS: usize = 16;

/// One way to set the JVM up.
pub struct Setting {
    pub name: &'static str,
    pub releases: &'static [u32],
    flags: &'static str,
    /// Whether `-Xms` equals `-Xmx`, unless that is left to chance.
    fixed_heap: Option<bool>,
    /// Whether the program sleeps after each pause, so that a marking cycle ends before the next.
    settles: bool,
    /// Whether half of the programs are loops, with the JVM's start-up data still young.
    has_loops: bool,
}

const fn setting(name: &'static str, releases: &'static [u32], flags: &'static str) -> Setting {
    Setting { name, releases, flags, fixed_heap: None, settles: false, has_loops: false }
}

const fn parallel(name: &'static str, fixed_heap: Option<bool>, flags: &'static str) -> Setting {
    Setting { fixed_heap, has_loops: true, ..setting(name, ALL, flags) }
}

const ALL: &[u32] = &[7, 8, 11, 17, 21, 25];

pub const SERIAL: Setting = setting("serial", ALL, "-Xint -XX:+UseSerialGC -XX:-UseTLAB");
pub const SERIAL_WITH_TLABS: Setting =
    setting("serial-tlabs", ALL, "-Xint -XX:+UseSerialGC -XX:+UseTLAB");
pub const PARALLEL_UNADAPTIVE: Setting = parallel(
    "parallel-unadaptive",
    None,
    "-Xint -XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:-UseTLAB -XX:-UseAdaptiveSizePolicy",
);
pub const PARALLEL_FIXED: Setting = parallel(
    "parallel-fixed",
    Some(true),
    "-Xint -XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:+UseTLAB",
);
pub const PARALLEL_GROWING: Setting = parallel(
    "parallel-growing",
    Some(false),
    "-Xint -XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:-UseTLAB",
);
pub const G1: Setting = Setting {
    settles: true,
    ..setting("g1", &[17, 21, 25], "-Xint -XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:-UseTLAB")
};
pub const G1_EARLY: Setting = Setting { name: "g1-early", releases: &[11], ..G1 };
pub const STOCK_PARALLEL: Setting = Setting {
    releases: &[7, 8],
    ..parallel(
        "stock-parallel",
        None,
        "-Xmixed -XX:+UseParallelGC -XX:ParallelGCThreads=2 -XX:+UseTLAB",
    )
};
pub const STOCK_G1: Setting =
    setting("stock-g1", &[11, 17, 21, 25], "-XX:+UseG1GC -XX:ParallelGCThreads=2 -XX:+UseTLAB");

pub struct Sample {
    pub name: String,
    pub flags: Vec<String>,
    pub source: String,
}

/// A cleared sentinel or a rise in free memory shows that a pause has run.
const SETTLE: &str = "
    static java.lang.ref.WeakReference<Object> sentinel;
    static long free;

    static <T> T settled(T made) {
        if (sentinel == null || sentinel.get() == null || Runtime.getRuntime().freeMemory() > free) {
            sentinel = new java.lang.ref.WeakReference<Object>(new Object());
            try { Thread.sleep(100); } catch (InterruptedException never) { }
        }
        free = Runtime.getRuntime().freeMemory();
        return made;
    }
";

impl Setting {
    pub fn sample(&self, seed: u64) -> Sample {
        let mut random = Rng::with_seed(seed);
        let heap = random.u32(16..=64);
        let name = format!("Sample{seed}");
        let mut flags: Vec<String> = self.flags.split(' ').map(str::to_owned).collect();
        flags.push("-XX:MaxRAM=1g".into());
        flags.extend(self.random_flags(&mut random, heap));
        let is_loop = self.has_loops && seed / self.releases.len() as u64 % 2 == 1;
        let members =
            if is_loop { churn(&mut random, heap) } else { self.script(&mut random, heap) };
        let source = format!("// flags: {}\npublic class {name} {{{members}}}\n", flags.join(" "));
        Sample { name, flags, source }
    }

    /// Steps that are written out one by one, after a collection that promotes the JVM's own data.
    fn script(&self, random: &mut Rng, heap: u32) -> String {
        let mut steps = String::new();
        // From programs whose data fits easily to some that run out of memory.
        let largest = heap * MIB / random.u32(4..24);
        for _ in 0..random.u32(30..90) {
            writeln!(steps, "            {}", self.random_step(random, largest)).unwrap();
        }
        let (settle, bytes) = (if self.settles { SETTLE } else { "" }, self.made("byte[bytes]"));
        let first = if self.settles { "settled(a);\n        " } else { "" };
        format!(
            "
    static class Node {{ Object next; Object data; }}
    static Object[] kept = new Object[{SLOTS}];
{settle}
    static Node chain(int nodes, int bytes) {{
        Node head = null;
        for (int i = 0; i < nodes; i++) {{
            Node node = new Node();
            node.next = head;
            node.data = {bytes};
            head = node;
        }}
        return head;
    }}

    static void link(Object holder, Object target) {{
        if (holder instanceof Node) ((Node) holder).data = target;
    }}

    static void litter(int arrays, int bytes) {{
        for (int i = 0; i < arrays; i++) {{ byte[] unused = {bytes}; }}
    }}

    public static void main(String[] args) {{
        Object a = chain(1, 0), b = OutOfMemoryError.class, c = null;
        {first}System.gc();
        try {{
{steps}        }} catch (OutOfMemoryError error) {{
            Runtime.getRuntime().exit(3);
        }}
    }}
"
        )
    }

    fn made(&self, array: &str) -> String {
        if self.settles { format!("settled(new {array})") } else { format!("new {array}") }
    }

    fn random_flags(&self, random: &mut Rng, heap: u32) -> Vec<String> {
        let fixed = self.fixed_heap.unwrap_or_else(|| random.bool());
        let highest = if self.fixed_heap.is_some() { heap - 4 } else { heap };
        let initial = if fixed { heap } else { random.u32(12..=highest) };
        let young = match random.bool() {
            true => format!("-Xmn{}m", random.u32(3..=initial / 2)),
            false => format!("-XX:NewRatio={}", random.u32(1..=3)),
        };
        let optional = [
            young,
            format!("-XX:SurvivorRatio={}", random.u32(2..=10)),
            // A sentinel that is promoted at once is never cleared.
            format!("-XX:MaxTenuringThreshold={}", random.u32(self.settles.into()..=6)),
            format!("-XX:TargetSurvivorRatio={}", random.u32(20..=90)),
            format!("-XX:PretenureSizeThreshold={}k", random.u32(200..3000)),
        ];
        let chosen = optional.into_iter().filter(|_| random.u32(..5) < 2);
        [format!("-Xms{initial}m"), format!("-Xmx{heap}m")].into_iter().chain(chosen).collect()
    }

    fn random_step(&self, random: &mut Rng, largest: u32) -> String {
        let [place, other] = [(); 2].map(|()| match random.usize(..SLOTS + 3) {
            slot @ 0..SLOTS => format!("kept[{slot}]"),
            local => ["a", "b", "c"][local - SLOTS].to_owned(),
        });
        let size = random.u32(largest / 2..largest) >> random.u32(..4);
        let count = random.u32(2..40);
        match random.u32(..100) {
            0..30 => format!("{place} = {};", self.made(&format!("byte[{size}]"))),
            30..45 => format!("{place} = chain({count}, {});", size / count),
            45..55 => format!("link({place}, {other});"),
            55..60 => format!("link({place}, {});", self.made(&format!("long[{}]", size / 16))),
            60..75 => format!("{place} = null;"),
            75..98 => format!("litter({count}, {});", size / count * 4),
            _ => "System.gc();".into(),
        }
    }
}

/// A loop that replaces the arrays in a table at random, and makes garbage in between.
fn churn(random: &mut Rng, heap: u32) -> String {
    let (state, steps) = (random.u16(..), random.u32(60..200));
    let (slots, keeps_one_in) = (random.u32(4..=24), random.u32(2..=4));
    // The arrays are one to four units long, so a full table takes a tenth to half of the heap.
    let unit = heap * MIB / 100 * random.u32(10..=50) / slots * 2 / 5;
    format!(
        "
    static int state = {state};

    static int next(int bound) {{
        state = state * 1103515245 + 12345;
        return (state >>> 16) % bound;
    }}

    static void litter(int bytes) {{ byte[] unused = new byte[bytes]; }}

    public static void main(String[] args) {{
        byte[][] table = new byte[{slots}][];
        for (int step = 0; step < {steps}; step++) {{
            int slot = next(table.length), bytes = (1 + next(4)) * {unit};
            if (next({keeps_one_in}) == 0) {{
                table[slot] = null;
                table[slot] = new byte[bytes];
            }} else {{
                litter(bytes);
            }}
        }}
    }}
"
    )
}
