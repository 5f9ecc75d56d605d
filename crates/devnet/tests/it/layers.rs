//! The source follows the table of layers in `src/lib.rs`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// A path from the crate's root.
type Names = Vec<String>;

#[test]
fn a_module_uses_only_lower_layers() {
    let rows = include_str!("../../src/lib.rs").lines().filter(|line| line.starts_with("//! | `"));
    let mut depths = BTreeMap::new();
    for (depth, row) in rows.enumerate() {
        let names = row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        depths.extend(names.map(|name| (name, depth)));
    }
    let mut imports = imports();
    imports.remove(&Names::new());
    let modules: BTreeSet<&str> = imports.keys().map(|file| file[0].as_str()).collect();
    assert_eq!(modules, depths.keys().copied().collect(), "the table must name every module");

    for (file, used) in &imports {
        for other in used {
            assert!(!other.is_empty(), "{file:?} imports through lib.rs, which hides the layer");
            let is_allowed = file[0] == other[0] || depths[&*file[0]] < depths[&*other[0]];
            assert!(is_allowed, "{file:?} uses {other:?}, which is not below it");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    // Peels off the files at either end of a chain of imports, until only circles remain.
    while let Some(end) = left.keys().find(|&file| {
        !left[file].iter().any(|used| left.contains_key(used))
            || !left.values().any(|used| used.contains(file))
    }) {
        left.remove(&end.clone());
    }
    assert!(left.is_empty(), "these form a circle: {:?}", left.keys());
}

/// For each file, the others that it names.
fn imports() -> BTreeMap<Names, BTreeSet<Names>> {
    let mut sources = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    let file_of = |mut path: Names| {
        while !sources.contains_key(&path) {
            path.pop();
        }
        path
    };
    let mut imports = BTreeMap::new();
    for (file, source) in &sources {
        let mut paths = Vec::new();
        collect_paths(source.clone(), &[], &mut paths);
        let used = paths.iter().map(|path| file_of(absolute(file, path)));
        imports.insert(file.clone(), used.filter(|other| other != file).collect());
    }
    imports
}

fn read(folder: &Path, module: &[String], sources: &mut BTreeMap<Names, TokenStream>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let mut name = module.to_vec();
        match path.file_stem().unwrap().to_str().unwrap() {
            "lib" | "mod" => {}
            stem => name.push(stem.to_owned()),
        }
        if path.is_dir() {
            read(&path, &name, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(name, fs::read_to_string(path).unwrap().parse().unwrap());
        }
    }
}

/// Every `a::b`, with `a::{b, c}` spelled out. Tokens show those inside macros too.
fn collect_paths(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Names>) {
    let (mut path, mut goes_on) = (prefix.to_vec(), true);
    let end = |path: &mut Names, paths: &mut Vec<Names>| {
        let whole = std::mem::replace(path, prefix.to_vec());
        paths.extend((whole.len() > prefix.len().max(1)).then_some(whole));
    };
    for token in tokens {
        match token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => {
                goes_on |= mark.spacing() == Spacing::Joint;
                continue;
            }
            TokenTree::Ident(name) => {
                if !goes_on {
                    end(&mut path, paths);
                }
                path.push(name.to_string());
            }
            TokenTree::Group(group) if goes_on && group.delimiter() == Delimiter::Brace => {
                collect_paths(
                    group.stream(),
                    &std::mem::replace(&mut path, prefix.to_vec()),
                    paths,
                );
            }
            TokenTree::Group(group) => collect_paths(group.stream(), &[], paths),
            TokenTree::Punct(glob) if goes_on && glob.as_char() == '*' => path.push("*".into()),
            _ => {}
        }
        goes_on = false;
    }
    end(&mut path, paths);
}

/// A path into another crate comes out as one inside `file`, and so counts as no import.
fn absolute(file: &[String], path: &[String]) -> Names {
    let mut absolute = file.to_vec();
    for name in path {
        match name.as_str() {
            "crate" => absolute.clear(),
            "super" => drop(absolute.pop()),
            "self" => {}
            _ => absolute.push(name.clone()),
        }
    }
    absolute
}
