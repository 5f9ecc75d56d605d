//! The whole check, on two versions of a small workspace.

use std::{fs, path::Path, process::Command};

use tempfile::TempDir;

/// A package's name, the rest of its manifest, and its library.
type Package<'a> = (&'a str, &'a str, &'a str);

const RELEASED: [Package<'_>; 2] = [
    (
        "old",
        "[features]\nextra = []\nspare = []",
        r#"pub use std::time::Duration;
        pub fn stays() {}
        #[derive(Clone)]
        pub struct Moved { pub left: u8, pub right: u8 }
        impl Moved { pub fn method(&self) {} }
        pub mod inner { pub enum Choice { One, Two } }
        #[macro_export]
        macro_rules! nothing { () => {} }
        #[cfg(feature = "extra")]
        pub fn optional() {}"#,
    ),
    ("other", "", ""),
];

/// Nothing is lost, though most of it is now in a private module of another crate. `other` turns
/// `extra` on, so Cargo would merge that feature into `old`.
const MOVED: [Package<'_>; 3] = [
    (
        "old",
        "[dependencies]\nnew.path = '../new'\n[features]\nextra = ['new/extra']\nspare = []",
        r#"pub use std::time::Duration;
        pub fn stays() {}
        pub use new::Moved;
        pub use new::nothing;
        pub mod inner { pub use new::choices::*; }
        #[cfg(feature = "extra")]
        pub use new::optional;"#,
    ),
    ("other", "[dependencies]\nold = { path = '../old', features = ['extra'] }", ""),
    (
        "new",
        "[features]\nextra = []",
        r#"mod private {
            #[derive(Clone)]
            pub struct Moved { pub left: u8, pub right: u8 }
            impl Moved { pub fn method(&self) {} }
        }
        pub use private::Moved;
        pub mod choices { pub enum Choice { One, Two } }
        #[macro_export]
        macro_rules! nothing { () => {} }
        #[cfg(feature = "extra")]
        pub fn optional() {}"#,
    ),
];

#[test]
#[ignore = "needs cargo-semver-checks: scripts/test-semver.sh runs it"]
fn moved_items_pass() {
    assert_eq!(check(&[]), Ok(()));
}

#[test]
#[ignore = "needs cargo-semver-checks: scripts/test-semver.sh runs it"]
fn each_kind_of_loss_is_reported() {
    let gate = "#[cfg(feature = \"extra\")] pub fn stays";
    let losses = [
        ("pub fn stays", gate, "function published::old::old::stays,"),
        (
            "pub use new::optional;",
            "fn private() {}",
            "function published::old+extra::old::optional,",
        ),
        (", pub right: u8", "", "field right of struct Moved"),
        ("pub fn method", "fn method", "Moved::method"),
        ("#[derive(Clone)]", "", "Moved no longer derives Clone"),
        ("One, Two", "One", "variant Choice::Two"),
        ("pub use std::time::Duration;", "", "published::old::old::Duration"),
        ("pub use new::nothing;", "", "macro nothing"),
        ("spare = []", "", "published::old+spare"),
        ("name = 'other'", "name = 'other'\npublish = false", "published::other"),
    ];
    let report = check(&losses.map(|(from, to, _)| (from, to))).unwrap_err();
    for (.., words) in losses {
        assert!(report.contains(words), "no {words:?} in:\n{report}");
    }
}

/// Compares [`MOVED`], after these replacements, with [`RELEASED`].
fn check(edits: &[(&str, &str)]) -> Result<(), String> {
    let (released, current) = (describe(&RELEASED, &[]), describe(&MOVED, edits));
    let output = Command::new("cargo")
        .args(["semver-checks", "--release-type=minor", "--color=never", "--baseline-rustdoc"])
        .arg(released.path().join("api.json"))
        .arg("--current-rustdoc")
        .arg(current.path().join("api.json"))
        .output()
        .unwrap();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(()) } else { Err(report) }
}

fn describe(packages: &[Package<'_>], edits: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    let write = |path: &Path, text: String| {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, edits.iter().fold(text, |text, (from, to)| text.replace(from, to)))
            .unwrap();
    };
    write(&root.join("Cargo.toml"), "[workspace]\nresolver = '3'\nmembers = ['crates/*']".into());
    for (name, manifest, library) in packages {
        let package = root.join("crates").join(name);
        let head = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'");
        write(&package.join("Cargo.toml"), format!("{head}\n{manifest}"));
        write(&package.join("src/lib.rs"), (*library).into());
    }
    let run = |command: &mut Command| {
        // The two versions have the same names, so they must not share a build folder.
        command.current_dir(root).env("CARGO_BUILD_BUILD_DIR", root.join("build"));
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    run(Command::new("cargo").args(["generate-lockfile", "--offline"]));
    let json = run(&mut Command::new(env!("CARGO_BIN_EXE_dungeon-miners-semver")));
    fs::write(root.join("api.json"), json).unwrap();
    folder
}
