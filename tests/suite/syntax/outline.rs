//! A file read a piece at a time equals the file read whole.

use std::fs;

use jmem::diagnostic::Sources;
use jmem::syntax::tree::{Class, Member, MethodKind};
use jmem::syntax::{self, Dialect, Piece, PieceKind};

use crate::support::files;

#[test]
fn every_library_file_is_cut_where_the_parser_cuts_it() {
    for path in files("library", "jmem") {
        check(&path.display().to_string(), fs::read_to_string(&path).unwrap());
    }
}

#[test]
fn awkward_members_are_cut_where_the_parser_cuts_them() {
    let text = r#"
        package a.b;
        import java.util.*;
        /** A } in a comment. */
        @Feature("x") public non-sealed class A<K, V extends List<K>> implements B<K, V> {
            int a, b[] = {1, 2}, c = 1 << 2, d = a < c ? 1 : 2, e;
            @Feature("!x") @SuppressWarnings("a") static final Map<K, V> M = new HashMap<K, V>(), N;
            static { char c = '}'; /* } */ }
            { String s = "}\""; };
            <T extends A<K, V>> A(T t) throws E, F {}
            A<K, V> A() { return this; }
            native int[] f(int a, int b);
            enum E { X, @Feature("x") Y(1, 2) { void f() {} }; E(int... n) {} }
            enum None {}
            record R(int x) { R {} }
            @interface T { String value() default "a"; }
        }"#;
    check("A", text.to_owned());
}

fn check(name: &str, text: String) {
    let mut sources = Sources::library();
    let file = sources.add(name, text);
    let draw =
        |errors: &[_]| jmem::diagnostic::render(errors, &sources, jmem::diagnostic::Theme::Plain);
    let unit = syntax::parse(&sources, file, 0, Dialect::Java)
        .unwrap_or_else(|it| panic!("{}", draw(&it)));
    let outline = syntax::outline(&sources, file).unwrap_or_else(|it| panic!("{}", draw(&[it])));
    let cut = outline.imports.iter().map(|(kind, path)| (*kind, sources.text(*path).to_owned()));
    assert!(cut.eq(unit.imports.iter().map(|it| (it.kind, it.path.join(".")))), "{name}");
    check_class(&outline.class, &unit.classes[0], &sources);
}

fn check_class(piece: &Piece, class: &Class, sources: &Sources) {
    let header = piece.parse_header(sources).unwrap();
    assert_eq!((piece.span, piece.flags), (class.span, class.modifiers.flags), "{:?}", class.name);
    assert_eq!(
        (header.name, header.interfaces.len()),
        (class.name.clone(), class.interfaces.len())
    );
    let features = class.modifiers.annotations.iter().filter(|it| it.name.join(".") == "Feature");
    let cut = piece.features.iter().map(|&span| Some(sources.text(span)));
    assert!(cut.eq(features.map(|it| it.value.as_deref())));

    let mut pieces = piece.members.iter();
    for constant in &class.constants {
        assert_eq!(pieces.next().unwrap().parse_constant(sources).unwrap().span, constant.span);
    }
    for member in &class.body.members {
        let count = if let Member::Field(it) = member { it.declarators.len() } else { 1 };
        for index in 0..count {
            check_member(pieces.next().unwrap(), member, index, sources);
        }
    }
    assert!(pieces.next().is_none(), "{:?}", class.name);
}

fn check_member(piece: &Piece, member: &Member, index: usize, sources: &Sources) {
    let text = sources.text(piece.span);
    match (member, piece.kind) {
        (Member::Class(class), PieceKind::Class) => check_class(piece, class, sources),
        (Member::Initializer(block), PieceKind::Initializer) => {
            assert_eq!(piece.parse_body(sources).unwrap().unwrap().span, block.body.span, "{text}");
        }
        (Member::Field(fields), PieceKind::Field) => {
            let Ok(Member::Field(alone)) = piece.parse_signature(sources) else { panic!("{text}") };
            assert_eq!(alone.declarators[0].name, fields.declarators[index].name, "{text}");
            assert_eq!((piece.span, alone.declarators.len()), (fields.span, 1), "{text}");
        }
        (Member::Method(method), kind) => {
            assert_eq!(kind == PieceKind::Method, method.kind == MethodKind::Method, "{text}");
            let Ok(Member::Method(alone)) = piece.parse_signature(sources) else {
                panic!("{text}")
            };
            assert_eq!((&alone.name, piece.span), (&method.name, method.span), "{text}");
            assert_eq!(alone.parameters.len(), method.parameters.len(), "{text}");
            assert_eq!(piece.body, method.body.as_ref().map(|it| it.span), "{text}");
        }
        _ => panic!("{text} was cut as {:?}", piece.kind),
    }
}
