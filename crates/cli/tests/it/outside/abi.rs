//! What each program really exports, against the interfaces in `abi/`.

use std::collections::BTreeSet;
use std::fs;

use dungeon_miners_programs::PROGRAMS;
use serde_json::Value;

use super::{package, root, share_builds, solc, tool};

fn types(parameters: &Value) -> String {
    let name = |parameter: &Value| {
        let name = parameter["type"].as_str().unwrap();
        match name.strip_prefix("tuple") {
            Some(suffix) => format!("({}){suffix}", types(&parameter["components"])),
            None => name.to_string(),
        }
    };
    parameters.as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(",")
}

fn functions(abi: &str) -> BTreeSet<String> {
    let items: Vec<Value> = serde_json::from_str(abi).unwrap();
    let describe = |item: &Value| {
        let (inputs, outputs) = (types(&item["inputs"]), types(&item["outputs"]));
        // A program that reads no storage exports `pure` where its interface promises `view`.
        let mutability = item["stateMutability"].to_string().replace("pure", "view");
        format!("{}({inputs}) {mutability} ({outputs})", item["name"])
    };
    items.iter().filter(|item| item["type"] == "function").map(describe).collect()
}

#[test]
fn solc_compiles_each_exported_interface_and_it_matches_the_published_one() {
    let _builds = share_builds();
    let interfaces =
        ["IDungeonMiners", "IRenderer", "IPortraits", "IBeacon", "IExpeditions", "ITraining"];
    assert_eq!(interfaces.len(), PROGRAMS.len());
    for (program, interface) in PROGRAMS.iter().zip(interfaces) {
        let export = ["stylus", "export-abi", "--contract", &package(program.name)];
        let exported = tool(&root(), "cargo", &export);
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Exported.sol"), &exported.says(&[interface]).stdout).unwrap();

        let exported = functions(&solc(folder.path(), "Exported.sol", interface, "abi"));
        let published = fs::read_to_string(root().join(format!("abi/{interface}.json"))).unwrap();
        assert!(!exported.is_empty());
        assert_eq!(exported, functions(&published));
    }
}
