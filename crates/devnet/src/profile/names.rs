//! Function names, from a module's name section.

use std::collections::BTreeMap;

use wasmparser::{KnownCustom, Name, Parser, Payload};

/// Demangled names by function index. The section is only a hint, so a broken one is cut short.
pub(crate) fn function_names(wasm: &[u8]) -> BTreeMap<u32, String> {
    let mut names = BTreeMap::new();
    for payload in Parser::new(0).parse_all(wasm).map_while(Result::ok) {
        let Payload::CustomSection(section) = payload else { continue };
        let KnownCustom::Name(subsections) = section.as_known() else { continue };
        for subsection in subsections.map_while(Result::ok) {
            let Name::Function(functions) = subsection else { continue };
            for function in functions.into_iter().map_while(Result::ok) {
                let name = rustc_demangle::demangle(function.name);
                names.insert(function.index, format!("{name:#}"));
            }
        }
    }
    names
}
