//! Cuts a library file into its members with a byte scan, so that only what a run uses is parsed.

use std::ops::Range;
use std::rc::Rc;

use super::nodes::Rule;
use super::translate::Translation;
use super::tree::{Block, Class, EnumConstant, Flags, ImportKind, Member};
use super::{read, scan};
use crate::diagnostic::{Diagnostic, FileId, Sources, Span};

/// A library file. Every name is a span, so outlining allocates next to nothing.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Each import's kind and its dotted path, without a final `.*`.
    pub imports: Vec<(ImportKind, Span)>,
    /// The file's one top-level class.
    pub class: Piece,
}

/// A class or a member, not yet parsed.
#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    /// Empty for an initialiser. `int a, b;` gives two pieces that differ only in their names.
    pub name: Span,
    /// The modifiers as written.
    pub flags: Flags,
    /// What stands between the quotes of each `@Feature("…")`.
    pub features: Vec<Span>,
    /// The whole declaration, annotations included.
    pub span: Span,
    /// From the `{` of a body, or the `=` of a field's value, to the end of the declaration.
    pub body: Option<Span>,
    /// The members of a class, in order.
    pub members: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Class,
    EnumConstant,
    Field,
    Method,
    Constructor,
    Initializer,
}

/// Outlines a library file.
pub fn outline(sources: &Sources, file: FileId) -> Result<Outline, Diagnostic> {
    let mut cutter = Cutter { text: sources[file].text(), file, at: 0, end_of_last: 0 };
    cutter.file().ok_or_else(|| {
        Diagnostic::error(cutter.span(cutter.at..cutter.at), "this library file can't be outlined")
            .hint("it must hold one class; `jmem check` finds its syntax errors")
    })
}

impl Piece {
    /// Parses a class without its members and constants.
    pub fn parse_header(&self, sources: &Sources) -> Result<Class, Diagnostic> {
        let text = Translation::new(sources, self.head()).map_err(first)?;
        read(sources, text, Rule::library_header, |it, root| it.class(root, root)).map_err(first)
    }

    /// Parses a method or constructor without its body, or a field without its value. A field has
    /// the one declarator that this piece names.
    pub fn parse_signature(&self, sources: &Sources) -> Result<Member, Diagnostic> {
        let is_compact =
            self.kind == PieceKind::Constructor && self.head().end <= self.name.end + 1;
        // Neither `Point {` nor the `b` of `int a = 1, b;` can be read from the head alone.
        if self.body.is_none() || is_compact || !self.head().contains(self.name) {
            return self.parse_member(sources);
        }
        let mut text = Translation::new(sources, self.head()).map_err(first)?;
        text.insert_semicolon(text.text().len());
        self.member(sources, text)
    }

    /// Parses all of a method, constructor, initialiser, field or class. A field has the one
    /// declarator that this piece names.
    pub fn parse_member(&self, sources: &Sources) -> Result<Member, Diagnostic> {
        self.member(sources, Translation::new(sources, self.span).map_err(first)?)
    }

    /// Parses the body alone of a method, constructor or initialiser, if it has one.
    pub fn parse_body(&self, sources: &Sources) -> Result<Option<Block>, Diagnostic> {
        let Some(body) = self.body else { return Ok(None) };
        let text = Translation::new(sources, body).map_err(first)?;
        let block =
            read(sources, text, Rule::library_body, |it, root| it.block(root.get(Rule::block)?));
        block.map(Some).map_err(first)
    }

    /// Parses an enum constant.
    pub fn parse_constant(&self, sources: &Sources) -> Result<EnumConstant, Diagnostic> {
        let text = Translation::new(sources, self.span).map_err(first)?;
        read(sources, text, Rule::library_constant, |it, root| {
            it.enum_constant(root.get(Rule::enum_constant)?)
        })
        .map_err(first)
    }

    /// The declaration without its body.
    fn head(&self) -> Span {
        Span { end: self.body.map_or(self.span.end, |body| body.start), ..self.span }
    }

    fn member(&self, sources: &Sources, text: Translation) -> Result<Member, Diagnostic> {
        let mut member = read(sources, text, Rule::library_member, |it, root| {
            it.member(root.get(Rule::member)?, None)
        })
        .map_err(first)?;
        if let Member::Field(fields) = &mut member {
            Rc::make_mut(fields).declarators.retain(|field| field.name.span == self.name);
        }
        Ok(member)
    }
}

fn first(mut errors: Vec<Diagnostic>) -> Diagnostic {
    errors.swap_remove(0)
}

/// Walks the tokens of declarations, and jumps over whatever is in brackets.
struct Cutter<'a> {
    text: &'a str,
    file: FileId,
    at: usize,
    end_of_last: usize,
}

impl<'a> Cutter<'a> {
    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    /// Moves to the next token and gives it, without taking it.
    fn peek(&mut self) -> Option<&'a str> {
        let bytes = self.text.as_bytes();
        loop {
            if bytes.get(self.at)?.is_ascii_whitespace() {
                self.at += 1;
            } else if let Some(end) = scan::comment_end(bytes, self.at) {
                self.at = end.ok()?;
            } else {
                return Some(&self.text[self.at..scan::token_end(bytes, self.at)]);
            }
        }
    }

    /// Takes a token, or a bracket with all that it holds.
    fn take(&mut self) -> Option<Span> {
        let token = self.peek()?;
        let start = self.at;
        self.at = match token {
            "(" | "[" | "{" => brackets_end(self.text.as_bytes(), start)?,
            _ => start + token.len(),
        };
        self.end_of_last = self.at;
        Some(self.span(start..self.at))
    }

    fn take_if(&mut self, token: &str) -> bool {
        self.peek() == Some(token) && self.take().is_some()
    }

    fn file(&mut self) -> Option<Outline> {
        if self.take_if("package") {
            self.take_through(";")?;
        }
        let mut imports = Vec::new();
        while self.take_if("import") {
            let is_static = self.take_if("static");
            let start = self.take()?.start as usize;
            self.take_through(";")?;
            let path = self.text[start..self.at - 1].trim_end();
            let (path, kind) = match (path.strip_suffix(".*"), is_static) {
                (None, false) => (path, ImportKind::Type),
                (None, true) => (path, ImportKind::Static),
                (Some(path), false) => (path, ImportKind::AllTypes),
                (Some(path), true) => (path, ImportKind::AllStatic),
            };
            imports.push((kind, self.span(start..start + path.len())));
        }
        let mut classes = Vec::new();
        self.member("", &mut classes)?;
        let class =
            classes.pop().filter(|it| it.kind == PieceKind::Class && self.peek().is_none())?;
        Some(Outline { imports, class })
    }

    fn take_through(&mut self, last: &str) -> Option<()> {
        while !self.take_if(last) {
            self.take()?;
        }
        Some(())
    }

    /// Starts a piece with its modifiers and annotations.
    fn start(&mut self, kind: PieceKind) -> Option<Piece> {
        self.peek()?;
        let span = self.span(self.at..self.at);
        let (features, members) = (Vec::new(), Vec::new());
        let mut piece =
            Piece { kind, name: span, flags: Flags::empty(), features, span, body: None, members };
        loop {
            let token = self.peek()?;
            let rest = &self.text[self.at..];
            let token = if rest.starts_with("non-sealed") { "non-sealed" } else { token };
            if let Some(flag) = Flags::from_keyword(token) {
                piece.flags |= flag;
                self.at += token.len();
            } else if token == "@" && !rest.starts_with("@interface") {
                piece.features.extend(self.annotation()?);
            } else {
                return Some(piece);
            }
        }
    }

    /// Takes an annotation, and gives the feature that it names, if any.
    fn annotation(&mut self) -> Option<Option<Span>> {
        self.take()?;
        let is_feature = self.peek()? == "Feature";
        self.take()?;
        while self.take_if(".") {
            self.take()?;
        }
        if self.peek()? != "(" {
            return Some(None);
        }
        let Span { file, start, end } = self.take()?;
        Some(is_feature.then_some(Span { file, start: start + 2, end: end - 2 }))
    }

    /// Adds the member that starts here: one piece, or one for each field that it declares.
    fn member(&mut self, owner: &str, pieces: &mut Vec<Piece>) -> Option<()> {
        let mut piece = self.start(PieceKind::Field)?;
        let mut names = Vec::new();
        let mut angles = 0;
        // The words outside `<…>`: a constructor has one, and a method its result too.
        let mut words = 0;
        loop {
            let token = self.peek()?;
            match token {
                "class" | "interface" | "enum" | "record" if words == 0 => {
                    pieces.push(self.class(piece)?);
                    return Some(());
                }
                "<" => angles += 1,
                ">" => angles -= 1,
                "," if angles == 0 => names.push(piece.name),
                "(" | "{" | "=" | ";" => break,
                _ if angles == 0 && scan::is_word_byte(token.as_bytes()[0]) => {
                    words += 1;
                    piece.name = self.span(self.at..self.at + token.len());
                }
                _ => {}
            }
            self.take()?;
        }
        piece.kind = match (self.peek()?, words) {
            ("{", 0) => PieceKind::Initializer,
            ("(" | "{", 1) if &self.text[piece.name.range()] == owner => PieceKind::Constructor,
            ("(", _) => PieceKind::Method,
            _ => PieceKind::Field,
        };
        if piece.kind == PieceKind::Field {
            return self.fields(piece, names, pieces);
        }
        while piece.body.is_none() && !self.take_if(";") {
            let is_body = self.peek()? == "{";
            piece.body = Some(self.take()?).filter(|_| is_body);
        }
        pieces.push(self.finish(piece));
        Some(())
    }

    /// `names` are those of the declaration that come before the name of `piece`.
    fn fields(
        &mut self,
        mut piece: Piece,
        mut names: Vec<Span>,
        pieces: &mut Vec<Piece>,
    ) -> Option<()> {
        names.push(piece.name);
        let value_start = (self.peek()? == "=").then_some(self.at);
        let mut angles = 0;
        while !self.take_if(";") {
            let token = self.peek()?;
            // Type arguments, unlike comparisons, are written without a space before them.
            let is_attached = self.end_of_last == self.at;
            self.take()?;
            match token {
                "<" if is_attached && self.text.as_bytes()[self.at - 2] != b'<' => angles += 1,
                ">" if angles > 0 => angles -= 1,
                "," if angles == 0 => names.push(self.take()?),
                _ => {}
            }
        }
        piece.body = value_start.map(|start| self.span(start..self.at));
        let piece = self.finish(piece);
        pieces.extend(names.into_iter().map(|name| Piece { name, ..piece.clone() }));
        Some(())
    }

    fn class(&mut self, mut piece: Piece) -> Option<Piece> {
        let is_enum = self.peek()? == "enum";
        self.take()?;
        piece.kind = PieceKind::Class;
        piece.name = self.take()?;
        while self.peek()? != "{" {
            self.take()?;
        }
        let body_start = self.at;
        self.at += 1;
        while is_enum && !matches!(self.peek()?, ";" | "}") {
            piece.members.push(self.constant()?);
        }
        while !self.take_if("}") {
            if !self.take_if(";") {
                self.member(&self.text[piece.name.range()], &mut piece.members)?;
            }
        }
        piece.body = Some(self.span(body_start..self.at));
        Some(self.finish(piece))
    }

    fn constant(&mut self) -> Option<Piece> {
        let mut piece = self.start(PieceKind::EnumConstant)?;
        piece.name = self.take()?;
        while matches!(self.peek()?, "(" | "{") {
            self.take()?;
        }
        let piece = self.finish(piece);
        self.take_if(",");
        Some(piece)
    }

    fn finish(&self, mut piece: Piece) -> Piece {
        piece.span.end = self.end_of_last as u32;
        piece
    }
}

/// The end of the bracket that closes the one at `start`.
fn brackets_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut depth) = (start, 0);
    loop {
        at = match bytes.get(at)? {
            b'(' | b'[' | b'{' => {
                depth += 1;
                at + 1
            }
            b')' | b']' | b'}' if depth == 1 => return Some(at + 1),
            b')' | b']' | b'}' => {
                depth -= 1;
                at + 1
            }
            b'"' | b'\'' => scan::literal_end(bytes, at).ok()?,
            b'/' if let Some(end) = scan::comment_end(bytes, at) => end.ok()?,
            _ => at + 1,
        };
    }
}
