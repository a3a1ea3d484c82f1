//! Gathers a lesson's files and layers its settings.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::read::{self, Decoded};
use super::{Folders, Lesson, Rejection, has_extension, neighbours};
use crate::diagnostic::{Diagnostic, FileId, Sources, Span};
use crate::settings::front::{self, Placed};
use crate::settings::{Complaint, FrontMatter, Jvm, Target};
use crate::syntax::tree::Unit;
use crate::syntax::{self, Dialect};

/// What the command line adds to every lesson.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// These keys win over the lesson's.
    pub keys: FrontMatter,
    /// These follow the lesson's flags, so that they win as on `java`'s command line.
    pub flags: Vec<String>,
}

impl Request {
    fn over(&self, lesson: FrontMatter) -> FrontMatter {
        let mut front = self.keys.clone().over(lesson);
        front.flags.get_or_insert_default().extend(self.flags.iter().cloned().map(Placed::from));
        front
    }
}

/// Loads lessons. One loader can serve many threads.
#[derive(Default)]
pub struct Loader {
    pub request: Request,
    pub folders: Folders,
    /// Whether even a `.java` file gets a spec's JVM, as in a book.
    pub stays_textbook: bool,
}

impl Loader {
    pub fn new(request: Request) -> Loader {
        Loader { request, ..Loader::default() }
    }

    /// Loads the files of one program. The first is the one to run.
    pub fn open(&self, paths: &[PathBuf]) -> Result<Lesson, Rejection> {
        self.open_from(&Folders::absolute(Path::new(".")), paths)
    }

    /// The same, with files named from the folder `base` in place of the working folder.
    pub fn open_from(&self, base: &Path, paths: &[PathBuf]) -> Result<Lesson, Rejection> {
        let (first, others) = paths.split_first().ok_or(Complaint::new("no file was given"))?;
        let (load, path) = (Load::new(self, base), Folders::absolute(first));
        let bytes = read::bytes(first, &load.name(&path))?;
        load.run(|load| load.gather(&path, &bytes, None, others))
    }

    /// Loads text that stands for the file at `path`, such as an editor's unsaved buffer or a
    /// block in a book. Defaults, `source` and neighbours are found from that place.
    pub fn open_text(&self, path: &Path, text: &str) -> Result<Lesson, Rejection> {
        self.open_text_from(&Folders::absolute(Path::new(".")), path, text)
    }

    /// The same, with files named from the folder `base` in place of the working folder.
    pub fn open_text_from(
        &self,
        base: &Path,
        path: &Path,
        text: &str,
    ) -> Result<Lesson, Rejection> {
        let path = Folders::absolute(path);
        Load::new(self, base).run(|load| load.gather(&path, text.as_bytes(), Some(UTF_8), &[]))
    }

    /// A lesson that touches no file. It is plain Java if `name` ends in `.java`.
    pub fn detached(&self, name: &str, text: &str) -> Result<Lesson, Rejection> {
        Load::new(self, Path::new("")).run(|load| {
            let file = load.add(name.into(), Decoded::new(text.as_bytes(), UTF_8))?;
            let (own, start) = load.front_matter(file)?;
            if let Some(source) = own.source.iter().flatten().next() {
                return Err(Complaint::new("`source` needs a project to look in").at(source.span));
            }
            load.parse(file, start, None);
            let own = own.over(self.last_defaults(Path::new(name)));
            let own_targets = own.targets();
            Ok(Gathered { file, main: file, front: self.request.over(own), own_targets })
        })
    }

    /// A Java file runs as it would under `java`, unless something says otherwise.
    fn last_defaults(&self, path: &Path) -> FrontMatter {
        let is_stock = dialect(path) == Dialect::Java && !self.stays_textbook;
        FrontMatter { jvm: is_stock.then(|| Jvm::Stock.into()), ..FrontMatter::default() }
    }
}

struct Load<'a> {
    loader: &'a Loader,
    base: &'a Path,
    sources: Sources,
    inputs: Vec<PathBuf>,
    units: Vec<(Unit, Option<PathBuf>)>,
    syntax_errors: Vec<Diagnostic>,
    unparsed: Vec<Span>,
}

struct Gathered {
    file: FileId,
    main: FileId,
    front: FrontMatter,
    own_targets: Vec<Target>,
}

impl<'a> Load<'a> {
    fn new(loader: &'a Loader, base: &'a Path) -> Load<'a> {
        let (sources, inputs, units, syntax_errors, unparsed) = Default::default();
        Load { loader, base, sources, inputs, units, syntax_errors, unparsed }
    }

    fn run(
        mut self,
        gather: impl FnOnce(&mut Self) -> Result<Gathered, Diagnostic>,
    ) -> Result<Lesson, Rejection> {
        match gather(&mut self) {
            Ok(Gathered { file, main, front, own_targets }) => {
                let units = match self.syntax_errors.is_empty() {
                    true => Ok(self.units.into_iter().map(|(unit, _)| unit).collect()),
                    false => Err(self.syntax_errors),
                };
                let Load { sources, inputs, unparsed, .. } = self;
                let coverage = Default::default();
                Ok(Lesson {
                    sources,
                    file,
                    main,
                    front,
                    inputs,
                    units,
                    unparsed,
                    own_targets,
                    coverage,
                })
            }
            Err(error) => Err(Rejection { sources: self.sources, diagnostics: vec![error] }),
        }
    }

    /// `known` is the first file's encoding, if that is beyond doubt.
    fn gather(
        &mut self,
        path: &Path,
        bytes: &[u8],
        known: Option<&'static Encoding>,
        others: &[PathBuf],
    ) -> Result<Gathered, Diagnostic> {
        let (request, folder) = (&self.loader.request, path.parent().unwrap_or(path));
        let defaults = self.defaults(folder)?;
        let decoded = decode(path, bytes, known.or(request.keys.encoding), &defaults);
        self.inputs.push(path.into());
        let file = self.add(self.name(path), decoded)?;
        let (own, start) = self.front_matter(file)?;
        let own = own.over(defaults).over(self.loader.last_defaults(path));
        let own_targets = own.targets();
        let front = request.over(own);

        let encoding = front.encoding.unwrap_or(UTF_8);
        let is_spec = dialect(path) == Dialect::Spec;
        let project = || self.loader.folders.project(folder).unwrap_or_else(|| self.base.into());
        let project = is_spec.then(project);
        self.parse(file, start, Some(path));
        let mut main = None;
        for (source, project) in front.source.iter().flatten().zip(project.iter().cycle()) {
            let path = locate(&source.value, folder, project).map_err(|it| it.at(source.span))?;
            main = main.or(self.add_file(&path, encoding, source.span)?);
        }
        // A spec that only says how to run its source is no part of the program.
        self.units.retain(|(unit, _)| main.is_none() || unit.file != file || has_code(unit));
        for other in others {
            self.add_file(&Folders::absolute(other), encoding, None)?;
        }
        self.add_neighbours(encoding, project.as_deref())?;
        let drives = self.units.iter().any(|(it, _)| it.file == file && !it.statements.is_empty());
        Ok(Gathered { file, main: main.filter(|_| !drives).unwrap_or(file), front, own_targets })
    }

    fn defaults(&mut self, folder: &Path) -> Result<FrontMatter, Diagnostic> {
        let mut defaults = FrontMatter::default();
        for config in self.loader.folders.configs(folder).iter() {
            let bytes = config.bytes.as_ref().map_err(|it| it.clone().at(None))?;
            self.inputs.push(config.path.clone());
            let file = self.add(self.name(&config.path), Decoded::new(bytes, UTF_8))?;
            defaults = defaults.over(front::parse_defaults(self.sources[file].text(), file)?);
        }
        Ok(defaults)
    }

    /// A file's keys, and the offset of its code.
    fn front_matter(&self, file: FileId) -> Result<(FrontMatter, usize), Diagnostic> {
        let source = &self.sources[file];
        if dialect(Path::new(source.name())) == Dialect::Java {
            return Ok((FrontMatter::default(), 0));
        }
        let (yaml, start) = front::split(source.text(), file)?;
        Ok((front::parse(source.text(), yaml, file)?, start))
    }

    /// Adds a further file of the program, unless it is there already.
    fn add_file(
        &mut self,
        path: &Path,
        encoding: &'static Encoding,
        named_at: Option<Span>,
    ) -> Result<Option<FileId>, Diagnostic> {
        if self.inputs.iter().any(|input| input == path) {
            return Ok(None);
        }
        let name = self.name(path);
        let bytes = read::bytes(path, &name).map_err(|it| it.at(named_at))?;
        self.inputs.push(path.into());
        let file = self.add(name, Decoded::new(&bytes, encoding))?;
        self.parse(file, 0, Some(path));
        Ok(Some(file))
    }

    /// Adds the files of the classes that are named and not yet declared, and theirs in turn.
    fn add_neighbours(
        &mut self,
        encoding: &'static Encoding,
        project: Option<&Path>,
    ) -> Result<(), Diagnostic> {
        let mut next = 0;
        while let Some((unit, Some(path))) = self.units.get(next) {
            let code = self.sources.text(unit.span);
            for neighbour in neighbours::of(unit, code, path, &self.loader.folders) {
                let is_it = |(unit, _): &(Unit, _)| {
                    unit.classes.iter().any(|class| *class.name.name == neighbour.class)
                        && neighbours::package_of(unit) == neighbour.package
                };
                let allowed = project.is_none_or(|project| is_inside(&neighbour.path, project));
                if allowed && !self.units.iter().any(is_it) && neighbour.path.is_file() {
                    let added = self.add_file(&neighbour.path, encoding, None)?;
                    // A file of that name may belong to another package.
                    self.units.pop_if(|last| Some(last.0.file) == added && !is_it(last));
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn add(&mut self, name: String, decoded: Decoded) -> Result<FileId, Diagnostic> {
        let fault = decoded.fault();
        let file = self.sources.add(name, decoded.text);
        fault.map_or(Ok(file), |fault| Err(fault(file)))
    }

    fn parse(&mut self, file: FileId, start: usize, path: Option<&Path>) {
        let dialect = dialect(Path::new(self.sources[file].name()));
        match syntax::parse(&self.sources, file, start, dialect) {
            Ok(unit) => self.units.push((unit, path.map(Path::to_path_buf))),
            Err(errors) => {
                self.syntax_errors.extend(errors);
                self.unparsed.push(Span::new(file, start..self.sources[file].text().len()));
            }
        }
    }

    fn name(&self, path: &Path) -> String {
        Folders::relative(path, self.base)
    }
}

fn dialect(path: &Path) -> Dialect {
    if has_extension(path, "java") { Dialect::Java } else { Dialect::Spec }
}

fn has_code(unit: &Unit) -> bool {
    !(unit.classes.is_empty() && unit.members.is_empty() && unit.statements.is_empty())
}

/// A spec has to be read before it can name an encoding, and the name may be for its `source`.
fn decode(
    path: &Path,
    bytes: &[u8],
    known: Option<&'static Encoding>,
    defaults: &FrontMatter,
) -> Decoded {
    if known.is_some() || dialect(path) == Dialect::Java {
        return Decoded::new(bytes, known.or(defaults.encoding).unwrap_or(UTF_8));
    }
    let unicode = Decoded::new(bytes, UTF_8);
    if unicode.is_sound() {
        return unicode;
    }
    let (text, file) = (&unicode.text, FileId::default());
    let own = front::split(text, file).and_then(|(yaml, _)| front::parse(text, yaml, file));
    match own.ok().and_then(|own| own.encoding).or(defaults.encoding) {
        Some(named) => Decoded::new(bytes, named),
        None => unicode,
    }
}

/// A `source` is looked for from the spec's folder, then from the project's.
fn locate(source: &str, folder: &Path, project: &Path) -> Result<PathBuf, Complaint> {
    let portable = source.replace('\\', "/");
    let places = [folder, project].map(|start| Folders::absolute(&start.join(&portable)));
    let path = places.iter().find(|path| path.is_file()).unwrap_or(&places[0]);
    if !path.starts_with(project) || path.is_file() && !is_inside(path, project) {
        return Err(Complaint::new(format!("`{source}` is outside the project")).hint(
            "a spec may read only below the folder of `jmem.yaml`, or else the working folder",
        ));
    }
    if dialect(path) != Dialect::Java || !path.is_file() {
        return Err(Complaint::new(format!("there is no Java file `{source}`")).hint(
            "give the path of a `.java` file, from the spec's folder or from the project's",
        ));
    }
    Ok(path.clone())
}

/// Whether the file is in the project once every link is followed.
fn is_inside(path: &Path, project: &Path) -> bool {
    let real = path.canonicalize().and_then(|path| Ok((path, project.canonicalize()?)));
    real.is_ok_and(|(path, project)| path.starts_with(project))
}
