//! The keys of a spec's front matter and of `jmem.yaml`, and the settings that they come to.

mod cover;
mod keys;
mod picture;
mod reader;
mod text;

pub use cover::{COVER_KEYS, Cover};
pub use keys::{
    HEAP_KEYS, KEYS, Key, MODEL_KEYS, SHOW_WORDS, parse_encoding, parse_jvm, parse_release,
    parse_show,
};
pub use picture::{parse_collections, parse_count, parse_view, parse_width};
pub use text::{parse, parse_defaults, parse_picture, split};

use encoding_rs::Encoding;

use super::flags::{self, Fault, LaunchFailure};
use super::params::substitute;
use super::{
    At, Complaint, Jvm, Model, Param, ParamValue, Picture, Release, Settings, Show, Startup,
    ToyHeap,
};
use crate::diagnostic::{Diagnostic, Span};

/// What one file, or the command line, says. `None` leaves a key to the layer below.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub jdk: Option<Listed<Release>>,
    pub jvm: Option<Listed<Jvm>>,
    pub flags: Option<Vec<Placed<String>>>,
    pub startup: Option<Placed<Startup>>,
    pub heap: Option<Placed<ToyHeap>>,
    pub model: Option<Model>,
    pub show: Option<Show>,
    pub picture: Picture,
    pub source: Option<Vec<Placed<String>>>,
    pub at: Option<Vec<Placed<At>>>,
    pub params: Option<Vec<Param>>,
    pub input: Option<String>,
    pub seed: Option<u64>,
    pub encoding: Option<&'static Encoding>,
    pub compiles: Option<Placed<bool>>,
    pub ends: Option<bool>,
    pub points: Option<f64>,
    pub paper: Cover,
}

/// The value of a key that gives a run for each item of a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed<T> {
    /// Never empty, and without repeats.
    pub all: Vec<T>,
    /// Whether they were written as a list, which puts the item in each snapshot's name.
    pub listed: bool,
}

impl<T: std::hash::Hash + Eq> Listed<T> {
    /// `None` if there are none.
    pub fn new(items: impl IntoIterator<Item = T>, listed: bool) -> Option<Listed<T>> {
        let all: indexmap::IndexSet<T> = items.into_iter().collect();
        (!all.is_empty()).then(|| Listed { all: Vec::from_iter(all), listed })
    }
}

impl<T> From<T> for Listed<T> {
    fn from(item: T) -> Listed<T> {
        Listed { all: vec![item], listed: false }
    }
}

/// What one of a lesson's runs is made on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub release: Release,
    pub jvm: Jvm,
}

/// Picks a run: a [`Target`], or a release for the first of the JVMs.
pub trait On {
    fn target(self, front: &FrontMatter) -> Target;
}

impl On for Target {
    fn target(self, _: &FrontMatter) -> Target {
        self
    }
}

impl On for Release {
    fn target(self, front: &FrontMatter) -> Target {
        Target { release: self, jvm: front.jvms()[0] }
    }
}

/// A value that may turn out wrong later, with where it was written if that is in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placed<T> {
    pub value: T,
    pub span: Option<Span>,
}

impl<T> From<T> for Placed<T> {
    fn from(value: T) -> Placed<T> {
        Placed { value, span: None }
    }
}

/// Why there are no settings for a release.
#[derive(Debug, Clone)]
pub struct SettingsError {
    pub diagnostic: Diagnostic,
    /// What the real launcher would print, if it is the one that refuses.
    pub launch: Option<LaunchFailure>,
}

impl From<Diagnostic> for SettingsError {
    fn from(diagnostic: Diagnostic) -> SettingsError {
        SettingsError { diagnostic, launch: None }
    }
}

impl FrontMatter {
    /// Takes from `defaults` each key that is missing here.
    #[must_use]
    pub fn over(self, defaults: FrontMatter) -> FrontMatter {
        // A toy heap says `startup: none`, and `startup: real` says that there is no toy heap.
        let real = self.startup.as_ref().is_some_and(|startup| startup.value == Startup::Real);
        FrontMatter {
            title: self.title.or(defaults.title),
            jdk: self.jdk.or(defaults.jdk),
            jvm: self.jvm.or(defaults.jvm),
            flags: self.flags.or(defaults.flags),
            startup: self.startup.or(defaults.startup.filter(|_| self.heap.is_none())),
            heap: self.heap.or(defaults.heap.filter(|_| !real)),
            model: self.model.or(defaults.model),
            show: self.show.or(defaults.show),
            picture: self.picture.over(defaults.picture),
            source: self.source.or(defaults.source),
            at: self.at.or(defaults.at),
            params: self.params.or(defaults.params),
            input: self.input.or(defaults.input),
            seed: self.seed.or(defaults.seed),
            encoding: self.encoding.or(defaults.encoding),
            compiles: self.compiles.or(defaults.compiles),
            ends: self.ends.or(defaults.ends),
            points: self.points.or(defaults.points),
            paper: self.paper.over(defaults.paper),
        }
    }

    pub fn releases(&self) -> &[Release] {
        self.jdk.as_ref().map_or(&[Release::Jdk25], |jdk| &jdk.all)
    }

    pub fn jvms(&self) -> &[Jvm] {
        self.jvm.as_ref().map_or(&[Jvm::Textbook], |jvm| &jvm.all)
    }

    /// Each JVM of each release.
    pub fn targets(&self) -> Vec<Target> {
        let on = |&release| self.jvms().iter().map(move |&jvm| Target { release, jvm });
        self.releases().iter().flat_map(on).collect()
    }

    pub fn params(&self) -> &[Param] {
        self.params.as_deref().unwrap_or_default()
    }

    /// False for a spec that is about a compile error.
    pub fn compiles(&self) -> bool {
        self.compiles.as_ref().is_none_or(|compiles| compiles.value)
    }

    /// The settings of one run, with the first value of each parameter.
    pub fn settings(&self, on: impl On) -> Result<Settings, SettingsError> {
        self.settings_with(on, self.params().iter().map(|param| param.value(0)))
    }

    /// The settings of one run, with a value for each of [`Self::params`] in order.
    pub fn settings_with(
        &self,
        on: impl On,
        values: impl IntoIterator<Item = ParamValue>,
    ) -> Result<Settings, SettingsError> {
        let Target { release, jvm } = on.target(self);
        let mut settings = Settings {
            jvm,
            title: self.title.clone(),
            heap: self.heap.as_ref().map(|it| it.value),
            startup: self.startup()?,
            model: self.model.unwrap_or_default(),
            show: self.show.clone().unwrap_or_default(),
            input: self.input.clone(),
            seed: self.seed.unwrap_or_default(),
            picture: self.picture.clone(),
            at: self.at.iter().flatten().map(|at| at.value.clone()).collect(),
            ends: self.ends.unwrap_or(true),
            params: self.params().iter().map(|param| param.name.clone()).zip(values).collect(),
            ..Settings::new(release)
        };
        self.apply_flags(&mut settings)?;
        Ok(settings)
    }

    fn startup(&self) -> Result<Startup, Diagnostic> {
        match (&self.startup, &self.heap) {
            (Some(Placed { value: Startup::Real, span }), Some(_)) => {
                Err(Complaint::new("the JVM's start-up objects don't fit in a toy heap")
                    .hint("leave `startup` out, or size the heap with flags in place of `heap`")
                    .at(*span))
            }
            (_, Some(_)) => Ok(Startup::None),
            (startup, None) => Ok(startup.as_ref().map(|it| it.value).unwrap_or_default()),
        }
    }

    fn apply_flags(&self, settings: &mut Settings) -> Result<(), SettingsError> {
        let regions = self.heap.as_ref().filter(|it| matches!(it.value, ToyHeap::Regions(_)));
        if let Some(heap) = regions.filter(|_| !settings.release.has_modelled_g1()) {
            let complaint = Complaint::new(
                "a heap of regions is G1's, which jmem models from JDK 8 on",
            )
            .hint("choose a later release, or give `heap` an `eden`, a `survivor` and an `old`");
            return Err(complaint.at(heap.span).into());
        }
        let implied = regions.map(|_| Placed::from("-XX:+UseG1GC".to_owned()));
        let given: Vec<_> = implied.iter().chain(self.flags.iter().flatten()).collect();
        let words = given.iter().map(|flag| match flag.span {
            Some(_) => substitute(&flag.value, &settings.params).map_err(|it| it.at(flag.span)),
            None => Ok(flag.value.clone()),
        });
        let words = words.collect::<Result<Vec<_>, _>>()?;
        flags::apply(&words, settings).map_err(|error| {
            let span = given[error.index].span;
            match error.fault {
                Fault::Refused(complaint) => complaint.at(span).into(),
                Fault::Rejected { failure, hint } => {
                    let reason = failure.reason.lines().next().unwrap_or_default();
                    let (release, flag) = (settings.release, &words[error.index]);
                    let message = format!("{release} wouldn't start with `{flag}`: {reason}");
                    let diagnostic = Complaint { message, hint }.at(span);
                    SettingsError { diagnostic, launch: Some(failure) }
                }
            }
        })
    }
}
