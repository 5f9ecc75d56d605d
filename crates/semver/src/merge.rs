//! Copies every view's items into one crate, under new ids.

use std::{collections::HashMap, rc::Rc};

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

use crate::{
    rustdoc::{Crate, Rustdoc, Summary},
    workspace::View,
};

struct Merger {
    rustdoc: Rustdoc,
    index: Map<String, Value>,
    paths: Map<String, Value>,
    last_id: u64,
    /// The new ids of the present view's items, by their crate and their old id.
    copied: HashMap<(String, u64), u64>,
    /// The new ids of items from outside the workspace.
    foreign: HashMap<Summary, u64>,
    /// Their crates. A crate's id is its place here, plus one.
    foreign_crates: Vec<String>,
}

/// One of the workspace's crates, as a view builds it.
struct Source<'a> {
    view: &'a View,
    name: String,
    json: Rc<Crate>,
}

pub fn merge(views: &[View], rustdoc: Rustdoc) -> Result<Value> {
    let mut merger = Merger {
        rustdoc,
        index: Map::new(),
        paths: Map::new(),
        last_id: 0,
        copied: HashMap::new(),
        foreign: HashMap::new(),
        foreign_crates: Vec::new(),
    };
    // cargo-semver-checks looks for this one even where no item names it.
    let path = ["core", "marker", "Sized"].map(str::to_owned).to_vec();
    merger.add_foreign(&Summary { path, kind: "trait".to_owned() });
    let (mut modules, mut sample) = (Vec::new(), None);
    for view in views {
        merger.copied.clear();
        let mut items = Vec::new();
        if let Some(library) = &view.library {
            let source = merger.source(view, library)?;
            items.push(merger.copy(&source, source.json.root)?);
            sample = Some(source.json);
        }
        modules.push(merger.add_module(&view.name, &items));
    }
    let root = merger.add_module("published", &modules);
    merger.index[&root.to_string()]["inner"]["module"]["is_crate"] = json!(true);
    let sample = sample.context("the workspace publishes no library")?;
    let crates = merger.foreign_crates.iter().zip(1_u64..).map(|(name, id)| {
        (id.to_string(), json!({ "name": name, "html_root_url": null, "path": "" }))
    });
    Ok(json!({
        "format_version": sample.format_version,
        "target": sample.target,
        "crate_version": null,
        "includes_private": true,
        "root": root,
        "index": merger.index,
        "paths": merger.paths,
        "external_crates": crates.collect::<Map<_, _>>(),
    }))
}

impl Merger {
    fn source<'a>(&mut self, view: &'a View, name: &str) -> Result<Source<'a>> {
        let json = self.rustdoc.json(name, &view.features[name])?;
        Ok(Source { view, name: name.to_owned(), json })
    }

    /// Copies an item and all that it refers to, from whichever crate defines it.
    fn copy(&mut self, source: &Source<'_>, old: u64) -> Result<u64> {
        let key = (source.name.clone(), old);
        if let Some(&id) = self.copied.get(&key) {
            return Ok(id);
        }
        let Some(item) = source.json.index.get(&old) else {
            let id = self.follow(source, old)?;
            self.copied.insert(key, id);
            return Ok(id);
        };
        let id = self.new_id();
        self.copied.insert(key, id);
        let mut item = item.clone();
        prune(&mut item, source);
        self.renumber(source, &mut item["inner"])?;
        (item["id"], item["crate_id"]) = (json!(id), json!(0));
        self.index.insert(id.to_string(), item);
        if let Some(summary) = source.json.paths.get(&old) {
            self.add_path(id, 0, summary);
        }
        Ok(id)
    }

    /// Finds an item that `source` only names.
    fn follow(&mut self, source: &Source<'_>, old: u64) -> Result<u64> {
        let Some(summary) = source.json.paths.get(&old) else { return Ok(self.new_id()) };
        let name = &summary.path[0];
        if *name == source.name || !source.view.features.contains_key(name) {
            return Ok(self.add_foreign(summary));
        }
        let home = self.source(source.view, name)?;
        let defined = home.json.paths.iter().filter(|(_, other)| *other == summary);
        match defined.map(|(&id, _)| id).min() {
            Some(id) => self.copy(&home, id),
            // This view's features leave it out, so it leads nowhere.
            None => Ok(self.new_id()),
        }
    }

    /// Inside an item, every number is the id of another.
    fn renumber(&mut self, source: &Source<'_>, value: &mut Value) -> Result<()> {
        match value {
            Value::Number(old) => {
                *value = json!(self.copy(source, old.as_u64().context("an id is an integer")?)?);
                Ok(())
            }
            Value::Array(values) => values.iter_mut().try_for_each(|v| self.renumber(source, v)),
            Value::Object(map) => map.values_mut().try_for_each(|v| self.renumber(source, v)),
            _ => Ok(()),
        }
    }

    fn add_foreign(&mut self, summary: &Summary) -> u64 {
        if let Some(&id) = self.foreign.get(summary) {
            return id;
        }
        let known = self.foreign_crates.iter().position(|name| *name == summary.path[0]);
        let place = known.unwrap_or_else(|| {
            self.foreign_crates.push(summary.path[0].clone());
            self.foreign_crates.len() - 1
        });
        let id = self.new_id();
        self.foreign.insert(summary.clone(), id);
        self.add_path(id, place + 1, summary);
        id
    }

    fn add_path(&mut self, id: u64, crate_id: usize, Summary { path, kind }: &Summary) {
        let summary = json!({ "crate_id": crate_id, "path": path, "kind": kind });
        self.paths.insert(id.to_string(), summary);
    }

    fn add_module(&mut self, name: &str, items: &[u64]) -> u64 {
        let id = self.new_id();
        let item = json!({
            "id": id, "crate_id": 0, "name": name, "visibility": "public", "inner": module(items),
            "span": null, "docs": null, "links": {}, "attrs": [], "deprecation": null,
        });
        self.index.insert(id.to_string(), item);
        id
    }

    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }
}

fn module(items: &[u64]) -> Value {
    json!({ "module": { "is_crate": false, "is_stripped": false, "items": items } })
}

/// Drops what other crates decide, which is most of the JSON, and the docs.
fn prune(item: &mut Value, source: &Source<'_>) {
    let is_foreign = |id: &Value| {
        let summary = id.as_u64().and_then(|id| source.json.paths.get(&id));
        summary.is_some_and(|summary| !source.view.features.contains_key(&summary.path[0]))
    };
    let is_blanket = |id: &Value| {
        let item = id.as_u64().and_then(|id| source.json.index.get(&id));
        item.is_some_and(|item| !item["inner"]["impl"]["blanket_impl"].is_null())
    };
    (item["docs"], item["links"]) = (Value::Null, json!({}));

    let import = &item["inner"]["use"];
    if is_foreign(&import["id"]) && import["is_glob"] == false {
        // An empty module holds the name, so that the re-export's loss shows.
        (item["name"], item["inner"]) = (import["name"].clone(), module(&[]));
    } else if is_foreign(&item["inner"]["impl"]["trait"]["id"]) {
        item["inner"]["impl"]["items"] = json!([]);
        item["inner"]["impl"]["provided_trait_methods"] = json!([]);
    } else if let Some(is_crate) = item.pointer_mut("/inner/module/is_crate") {
        *is_crate = json!(false);
    }
    for kind in ["struct", "enum", "union"] {
        if let Some(Value::Array(impls)) = item.pointer_mut(&format!("/inner/{kind}/impls")) {
            impls.retain(|id| !is_blanket(id));
        }
    }
}
