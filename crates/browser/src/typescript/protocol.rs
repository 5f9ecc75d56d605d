//! The types of the requests and their answers.

use std::any::TypeId;
use std::collections::HashSet;

use dungeon_miners_engine::{Class, Encounter, Gender, Item, Status};
use dungeon_miners_expansions::hero::Grade;
use ts_rs::{Config, TS, TypeVisitor};

use crate::rules::{Answers, FilmAnswers, FilmRequest, Reply, Request};

/// A module that declares `Request`, `Answers`, `Reply` and every type in them.
pub fn protocol() -> String {
    // JSON has no `bigint`. What may pass 2^53 is sent as a string.
    let config = Config::new().with_large_int("number");
    let text = union("Status", &Status::ALL.map(Status::name))
        + &union("Grade", &Grade::ALL.map(Grade::name))
        + &union("ClassName", &Class::ALL.map(Class::name))
        + &union("GenderName", &Gender::ALL.map(Gender::name))
        + &union("ItemName", &Item::ALL.map(Item::name))
        + &union("EncounterName", &Encounter::ALL.map(Encounter::name));
    let mut module = Module { config, seen: HashSet::new(), text };
    module.visit::<Request>();
    module.visit::<Answers>();
    module.visit::<FilmRequest>();
    module.visit::<FilmAnswers>();
    module.visit::<Reply<()>>();
    module.text
}

fn union(name: &str, members: &[&str]) -> String {
    format!("export type {name} = \"{}\";\n\n", members.join("\" | \""))
}

/// Gathers declarations in one text, where ts-rs itself would write a file for each.
struct Module {
    config: Config,
    seen: HashSet<TypeId>,
    text: String,
}

impl TypeVisitor for Module {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_declared = T::output_path().is_some();
        if is_declared && self.seen.insert(TypeId::of::<T>()) {
            let docs = T::docs().unwrap_or_default();
            self.text += &format!("{docs}export {}\n\n", T::decl(&self.config));
            T::visit_dependencies(self);
        }
    }
}
