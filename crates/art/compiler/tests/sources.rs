//! The sprite compiler, on good and bad sources.

use dungeon_miners_sprite_compiler::{Layout, Packing, compile};

const LAYOUT: Layout = Layout {
    folders: &[("figure", Packing::Pixels), ("map", Packing::Tiles), ("portrait", Packing::Pixels)],
    borrowed_ramps: &[("tin", &[[0x10; 3], [0x80; 3]])],
};

const FILE: &str = "sprites/portrait/a.sprite";
const GOOD: &str = "ramp steel 101010 808080\nsprite helm at 1 2\nink ab steel\n|a.b|\n|bba|\n";

fn compiled(path: &str, text: &str) -> Result<String, String> {
    compile(&LAYOUT, &[(path.to_owned(), text.to_owned())]).map_err(|error| error.to_string())
}

#[test]
fn a_bad_line_is_reported_with_its_file_line_and_cause() {
    // Each case follows the five good lines.
    for (more, line, cause) in [
        ("|ab|", 6, "2 wide, but the first is 3"),
        ("|abz|", 6, "'z' has no ink"),
        ("|a b|", 6, "' ' has no ink"),
        ("|aé.|", 6, "'é' has no ink"),
        ("|aba", 6, "between two bars"),
        ("|", 6, "between two bars"),
        ("ink c brass", 6, "no ramp `brass`"),
        ("ink cde steel", 6, "only 2 shades"),
        ("ink cdefghijk @skin", 6, "only 8 shades"),
        ("ink a steel", 6, "'a' already has an ink"),
        ("ink . steel", 6, "can't be an ink"),
        ("ink c", 6, "`ink CHARACTERS RAMP`"),
        ("flag", 6, "`flag WORD`"),
        ("\n# A comment.\npaint it", 8, "\"paint\""),
        ("ramp brass 12345", 6, "six hex digits"),
        ("ramp brass", 6, "1 to 8 colours"),
        ("ramp steel 000000", 6, "already taken at sprites/portrait/a.sprite:1"),
        ("ramp tin 000000", 6, "already taken at the borrowed ramps:1"),
        ("sprite helm like helm", 6, "already taken at sprites/portrait/a.sprite:2"),
        ("sprite Hat", 6, "not a name"),
        ("sprite hat at 1", 6, "`sprite NAME"),
        ("sprite hat at -1 0", 6, "not a coordinate"),
        ("sprite hat", 6, "has no rows"),
        ("sprite hat like cap", 6, "no sprite `cap`"),
        ("sprite hat like hat", 6, "in a circle"),
        ("sprite hat like helm\n|a|", 7, "no rows of its own"),
        ("sprite hat like helm at 62 0", 6, "off the 64×64 canvas"),
        ("flag a b c d e f g h i j k l m n o p q", 6, "over 16 flags"),
        (
            "sprite hat\nink abcdefgh @a\nink ijklmnop @b\nink qrstuvwx @c\nink 01234567 @d\n\
             |abcdefghijklmnopqrstuvwx01234567|",
            6,
            "32 inks",
        ),
    ] {
        let error = compiled(FILE, &format!("{GOOD}{more}")).unwrap_err();
        assert!(error.starts_with(&format!("{FILE}:{line}: ")), "{more:?} gave {error}");
        assert!(error.contains(cause), "{more:?} gave {error}");
    }
}

#[test]
fn rows_never_join_a_sprite_of_another_file() {
    let files = [(FILE, GOOD), ("sprites/map/b.sprite", "|aba|")];
    let error =
        compile(&LAYOUT, &files.map(|(path, text)| (path.into(), text.into()))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "sprites/map/b.sprite:1: this line needs a `sprite` line above it"
    );
}

#[test]
fn a_sprite_outside_the_known_folders_is_refused() {
    let error = compiled("sprites/a.sprite", GOOD).unwrap_err();
    assert_eq!(error, "sprites/a.sprite:2: sprites go in a folder: figure, map, portrait");
}

#[test]
fn what_editors_add_changes_nothing() {
    let edited = format!("\u{feff}{}", GOOD.replace('\n', " \r\n\t").replace(" 10", " #10"));
    assert_eq!(compiled(FILE, &edited).unwrap(), compiled(FILE, GOOD).unwrap());
}

/// The generated module of one folder.
fn module(code: &str, folder: &str) -> String {
    let (_, rest) = code.split_once(&format!("pub mod {folder} ")).unwrap();
    rest.split("pub mod ").next().unwrap().to_owned()
}

#[test]
fn a_sprite_goes_only_into_the_sheet_of_its_folder() {
    let empty = compiled(FILE, "").unwrap();
    for (folder, _) in LAYOUT.folders {
        let code = compiled(&format!("sprites/{folder}/deeper/a.sprite"), GOOD).unwrap();
        for (other, _) in LAYOUT.folders {
            assert_eq!(module(&code, other) != module(&empty, other), other == folder);
        }
    }
}

#[test]
fn a_borrowed_ramp_packs_as_the_same_colours_of_one_s_own() {
    let sheet = |text: &str| module(&compiled(FILE, text).unwrap(), "portrait");
    assert_eq!(sheet(&GOOD.replace("ink ab steel", "ink ab tin")), sheet(GOOD));
}
