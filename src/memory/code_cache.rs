//! The code cache: the methods that a JIT compiler would have compiled, with estimated sizes.

use std::rc::Rc;

use super::{Compiler, LoaderId, Memory, round_up};
use crate::settings::Settings;

#[derive(Debug, Clone)]
pub struct CompiledMethod {
    pub method: Rc<str>,
    pub loader: LoaderId,
    pub compiler: Compiler,
    pub size: u64,
}

pub struct CodeCache {
    methods: Vec<CompiledMethod>,
    capacity: u64,
}

impl CodeCache {
    pub fn new(Settings { release, flags, .. }: &Settings) -> CodeCache {
        let capacity = flags.reserved_code_cache_size.unwrap_or(release.code_cache_size());
        CodeCache { methods: Vec::new(), capacity }
    }

    /// Drops the code of the classes that have been unloaded.
    pub fn sweep(&mut self, is_loaded: impl Fn(LoaderId) -> bool) {
        self.methods.retain(|code| is_loaded(code.loader));
    }
}

impl Memory {
    /// Notes that a JIT compiler would have compiled a method, replacing its earlier code.
    pub fn compile(
        &mut self,
        method: Rc<str>,
        loader: LoaderId,
        compiler: Compiler,
        bytecode_bytes: u64,
    ) {
        // C1's code also counts calls and branches, which makes it the larger.
        let size = match compiler {
            Compiler::C1 => 700 + 22 * bytecode_bytes,
            Compiler::C2 => 500 + 9 * bytecode_bytes,
        };
        let CodeCache { methods, capacity } = &mut self.code_cache;
        methods.retain(|code| (&code.method, code.loader) != (&method, loader));
        if methods.iter().map(|code| code.size).sum::<u64>() + size <= *capacity {
            methods.push(CompiledMethod { method, loader, compiler, size: round_up(size, 8) });
        }
    }

    /// The code cache, in the order of compilation.
    pub fn compiled_methods(&self) -> &[CompiledMethod] {
        &self.code_cache.methods
    }
}
