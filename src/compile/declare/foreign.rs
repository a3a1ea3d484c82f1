//! Libraries outside the JDK that lessons on memory use, and what jmem offers in their place.

use crate::diagnostic::{Diagnostic, Span};

struct Foreign {
    name: &'static str,
    /// A part of each of its packages' names, also where another project has copied them.
    package: &'static str,
    /// What listings use of it, often without showing their imports.
    classes: &'static [&'static str],
    instead: &'static str,
}

const LOAD_COPY: &str = "in a `.jmem` spec, `loadCopy(A.class)` defines a class again in a loader \
    of its own, which fills the method area as generated classes do";
const LAYOUTS: &str =
    "`show: layouts` prints each class's layout, and `size(x)` and `retained(x)` give sizes";
const MAIN: &str = "delete the import and its annotations, and call the test's method from \
    `public static void main(String[] args)`";

const LIBRARIES: [Foreign; 7] = [
    Foreign {
        name: "cglib",
        package: "cglib",
        classes: &["Enhancer", "MethodInterceptor", "MethodProxy"],
        instead: LOAD_COPY,
    },
    Foreign {
        name: "ASM",
        package: "objectweb.asm",
        classes: &["ClassWriter", "Opcodes", "MethodVisitor"],
        instead: LOAD_COPY,
    },
    Foreign {
        name: "Javassist",
        package: "javassist",
        classes: &["ClassPool", "CtClass"],
        instead: LOAD_COPY,
    },
    Foreign {
        name: "Byte Buddy",
        package: "net.bytebuddy",
        classes: &["ByteBuddy"],
        instead: LOAD_COPY,
    },
    Foreign {
        name: "JOL",
        package: "org.openjdk.jol",
        classes: &["ClassLayout", "GraphLayout"],
        instead: LAYOUTS,
    },
    Foreign { name: "JUnit", package: "junit", classes: &[], instead: MAIN },
    Foreign { name: "TestNG", package: "org.testng", classes: &[], instead: MAIN },
];

impl Foreign {
    fn refusal(&self, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("jmem doesn't have {}", self.name)).hint(self.instead).gap()
    }
}

/// `name` is that of a package or of a class in one, with dots.
pub fn qualified(name: &str, span: Span) -> Option<Diagnostic> {
    let has = |it: &&Foreign| format!(".{name}.").contains(&format!(".{}.", it.package));
    LIBRARIES.iter().find(has).map(|it| it.refusal(span))
}

pub fn simple(class: &str, span: Span) -> Option<Diagnostic> {
    let library = LIBRARIES.iter().find(|it| it.classes.contains(&class))?;
    Some(library.refusal(span).label(format!("{} has a class of this name", library.name)))
}
