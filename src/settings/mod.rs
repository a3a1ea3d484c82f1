//! What a run is given besides its program: a release, JVM flags and the keys of the front matter.
//!
//! Settings record what was asked for. They never know what the JVM makes of it (default sizes
//! and geometry are the memory's business), nor where their text came from.

mod at;
pub mod flags;
pub mod front;
mod jvm;
pub mod log;
mod params;
mod picture;
pub mod release;
mod show;
mod toy;
pub(crate) mod typing;

pub use at::{At, Site};
pub use flags::{Collector, Execution, Flags};
pub use front::{Cover, FrontMatter, Target};
pub use jvm::Jvm;
pub use log::Logging;
pub use params::{Param, ParamValue};
pub use picture::{Collections, Picture, View};
pub use release::Release;
pub use show::{Area, Detail, Show};
pub use toy::{ToyHeap, ToyRegions};
pub use typing::Complaint;

/// The settings of one run, on one release.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub title: Option<String>,
    pub release: Release,
    pub jvm: Jvm,
    /// Those given, over what `jvm` stands for.
    pub flags: Flags,
    pub log: Logging,
    /// What the launcher says about the flags before the program starts.
    pub warnings: Vec<LaunchWarning>,
    /// A toy heap, which takes the place of the one that the flags would give.
    pub heap: Option<ToyHeap>,
    /// Always [`Startup::None`] with a toy heap.
    pub startup: Startup,
    pub model: Model,
    pub show: Show,
    pub picture: Picture,
    /// The program's standard input.
    pub input: Option<String>,
    /// Picks the thread interleaving.
    pub seed: u64,
    /// Where maps are captured, besides at each `snapshot`.
    pub at: Vec<At>,
    /// False if the program is meant never to end, so that reaching the work budget is its result.
    pub ends: bool,
    /// The value of each of the `params` in this run: constants that the program can name.
    pub params: Vec<(String, ParamValue)>,
}

impl Settings {
    pub fn target(&self) -> Target {
        Target { release: self.release, jvm: self.jvm }
    }

    /// A run with no front matter and no flags.
    pub fn new(release: Release) -> Settings {
        Settings {
            title: None,
            release,
            jvm: Jvm::default(),
            flags: Flags::default(),
            log: Logging::default(),
            warnings: Vec::new(),
            heap: None,
            startup: Startup::default(),
            model: Model::default(),
            show: Show::default(),
            picture: Picture::default(),
            input: None,
            seed: 0,
            at: Vec::new(),
            ends: true,
            params: Vec::new(),
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings::new(Release::default())
    }
}

/// One line that the JVM prints about a flag that it accepts with reservations.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LaunchWarning {
    /// The whole line, with the release's prefix and without a line end.
    pub text: String,
    pub on_stderr: bool,
}

/// Whether the JVM's own objects take room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Startup {
    #[default]
    Real,
    None,
}

/// What the JVM specification allows and HotSpot doesn't do. The default is HotSpot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Model {
    /// `references: handles`
    pub handles: bool,
    /// `native-stack: separate`
    pub separate_native_stack: bool,
    /// `stack: expandable`
    pub expandable_stack: bool,
    /// `native-memory: SIZE`, the process's limit in bytes.
    pub native_memory: Option<u64>,
}
