//! Keeps the imports one-way: no cycle among files or among modules, and the top level in the order of `lib.rs`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

/// Every module but the tests, with its code.
fn read_modules(folder: &Path, parent: &Module, modules: &mut BTreeMap<Module, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [parent.clone(), vec![name.clone()]].concat();
        if ["tests", "testing", "lib", "main"].contains(&name.as_str()) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &child, modules);
        } else {
            let text = std::fs::read_to_string(path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            modules.insert(if name == "mod" { parent.clone() } else { child }, code.join("\n"));
        }
    }
}

/// The paths that begin with `crate` or `super`, in a `use` or in place, with one level of braces expanded.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let is_path = |next: char| next.is_alphanumeric() || "_:".contains(next);
    let starts = code.match_indices("crate::").chain(code.match_indices("super::")).map(|(at, _)| at);
    let mut found = Vec::new();
    for start in starts.filter(|&at| !code[..at].ends_with(is_path) && !code[..at].ends_with("pub(in ")) {
        let (stem, rest) = code[start..].split_at(code[start..].find(|next| !is_path(next)).unwrap());
        let members = rest.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
        let path = |member| stem.split("::").chain(str::split(member, "::")).map(str::trim).collect();
        found.extend(
            members.split(',').filter(|member| members.is_empty() || !member.trim().is_empty()).map(path),
        );
    }
    found
}

/// A module's `mod.rs`, as a sibling of its children.
fn own_file(module: &Module) -> Module {
    [module.clone(), vec!["mod".to_owned()]].concat()
}

/// Each module's imports, as edges between children of the nearest module that holds both ends.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let (mut modules, mut imports) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut modules);
    for (module, code) in &modules {
        for path in paths(code) {
            let mut target = module.clone();
            for name in path.iter().filter(|name| !name.is_empty()) {
                match *name {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    name if modules.contains_key(&[&target[..], &[name.to_owned()]].concat()) => {
                        target.push(name.into())
                    }
                    _ => break,
                }
            }
            let shared = module.iter().zip(&target).take_while(|(a, b)| a == b).count();
            if shared < module.len() {
                let used = if shared < target.len() { target[..=shared].to_vec() } else { own_file(&target) };
                imports.entry(module[..=shared].to_vec()).or_default().insert(used);
            }
        }
        let is_used = |child: &&Module| match child.split_last() {
            Some((name, parent)) => parent == &module[..] && code.contains(&format!("{name}::")),
            None => false,
        };
        imports.entry(own_file(module)).or_default().extend(modules.keys().filter(is_used).cloned());
    }
    imports
}

#[test]
fn no_files_or_modules_import_each_other() {
    let mut imports = imports();
    assert!(imports.values().flatten().count() > 300, "too few imports were found");
    // What imports nothing that is left can go. Only cycles, and what leads to them, remain.
    while let Some(leaf) =
        imports.iter().find(|(_, used)| used.iter().all(|used| !imports.contains_key(used)))
    {
        imports.remove(&leaf.0.clone());
    }
    assert!(imports.is_empty(), "there is a cycle among {:?}", imports.keys());
}

#[test]
fn each_top_module_imports_only_those_above_it() {
    let declared = |line: &'static str| line.strip_prefix("mod ")?.strip_suffix(';');
    let order: Vec<_> = include_str!("../src/lib.rs").lines().filter_map(declared).collect();
    let place = |module: &Module| order.iter().position(|name| *name == module[0]).unwrap();
    for (module, used) in imports().iter().filter(|(module, _)| module.len() == 1) {
        assert!(used.iter().all(|used| place(used) < place(module)), "{module:?} imports {used:?}");
    }
}
