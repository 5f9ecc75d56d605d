//! Chromium and resvg draw the same pixels, and Chromium plays the animations.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use base64::prelude::*;
use dungeon_miners_art::gallery::Image;
use dungeon_miners_art::{asset_svg, dungeon_svg, item_icon_svg, item_svg, piece_svg, task_svg};
use dungeon_miners_engine::{Choices, Class, Encounter, Gender, Miner, Status};
use dungeon_miners_expansions::expedition::{Asset, Item, Rarity, Task};
use dungeon_miners_expansions::hero::{Dungeon, Piece, Slot};
use dungeon_miners_miner_art::{collection_svg, token_svg};
use resvg::tiny_skia::Pixmap;

/// What shows through a clear pixel. No picture has this colour.
const PAGE: [u8; 4] = [0xff, 0x00, 0xff, 0xff];

fn chromium() -> PathBuf {
    const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
    let path = env::var_os("PATH").unwrap_or_default();
    let mut on_path = env::split_paths(&path).flat_map(|dir| NAMES.map(|name| dir.join(name)));
    let chosen = env::var_os("CHROMIUM").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| on_path.find(|path| path.is_file()))
        .expect("these tests need Chromium: put it on PATH, or name it in $CHROMIUM")
}

/// Shows `elements`, each `side` pixels wide and in a square of its own, one below another. An
/// inline picture's `data-time` says at which second to stop it.
fn screenshot(elements: &[String], side: u32) -> Pixmap {
    let folder = tempfile::tempdir().unwrap();
    let [page, shot, profile] = ["page.html", "shot.png", "profile"].map(|n| folder.path().join(n));
    let html = format!(
        "<!doctype html><style>body{{margin:0;background:#f0f}}\
         img,svg{{display:block;width:{side}px;height:{side}px;\
         object-fit:contain;object-position:top}}</style>\
         {}<script>for (const svg of document.querySelectorAll('svg')) {{\
         svg.pauseAnimations(); svg.setCurrentTime(svg.dataset.time) }}</script>",
        elements.concat()
    );
    fs::write(&page, html).unwrap();

    let mut command = Command::new(chromium());
    command.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    command.args(["--disable-sync", "--hide-scrollbars", "--force-device-scale-factor=1"]);
    command.arg("--force-color-profile=srgb");
    // The page is ours, so its owner is this process's user. Root can't use the sandbox.
    if fs::metadata(&page).unwrap().uid() == 0 {
        command.arg("--no-sandbox");
    }
    // Some versions count the browser's own bars in the window's height.
    command.arg(format!("--window-size={},{}", side.max(800), side * elements.len() as u32 + 200));
    command.arg(format!("--user-data-dir={}", profile.display()));
    let output =
        command.arg(format!("--screenshot={}", shot.display())).arg(&page).output().unwrap();
    assert!(shot.is_file(), "Chromium failed: {}", String::from_utf8_lossy(&output.stderr));
    Pixmap::load_png(shot).unwrap()
}

/// As a marketplace shows it.
fn as_image(svg: &str) -> String {
    format!("<img src=\"data:image/svg+xml;base64,{}\">", BASE64_STANDARD.encode(svg))
}

fn stopped_at(svg: &str, seconds: f32) -> String {
    svg.replacen("<svg ", &format!("<svg data-time=\"{seconds}\" "), 1)
}

fn colour(shot: &Pixmap, x: u32, y: u32) -> [u8; 4] {
    let pixel = shot.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
}

fn assert_agree(svgs: &[String], side: u32, embed: fn(&str) -> String) {
    let shot = screenshot(&svgs.iter().map(|svg| embed(svg)).collect::<Vec<_>>(), side);
    for (index, svg) in (0..).zip(svgs) {
        let ours = Image::with_width(svg, side).unwrap();
        for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
            let theirs = colour(&shot, x, index * side + y);
            let ours = Some(ours.pixel(x, y)).filter(|&pixel| pixel != [0; 4]).unwrap_or(PAGE);
            assert_eq!(theirs, ours, "picture {index} at ({x}, {y})");
        }
    }
}

/// A Miner whose looks and gear tiers all follow from `number`.
fn miner(number: u8) -> Miner {
    let class = Class::ALL[usize::from(number % 4)];
    let gender = Gender::ALL[usize::from(number / 4 % 2)];
    Miner::spawn(&[255 - 9 * number; 32], Choices { class, gender, ..Choices::default() })
}

#[test]
fn portraits_and_scenes_have_the_same_pixels_in_both() {
    let fallen = (0..12).map(|n| Miner { status: Status::Dead, chamber: 1 + 4 * n, ..miner(n) });
    let escaped = Miner { status: Status::Escaped, chamber: 46, ..miner(0) };
    let miners = fallen.chain([escaped, Miner::arriving(Choices::default())]);
    let svgs: Vec<_> = miners.map(|m| token_svg(&m, &[])).chain([collection_svg()]).collect();
    assert_agree(&svgs, 3 * 64, as_image);
}

#[test]
fn the_expansions_have_the_same_pixels_in_both() {
    // The goods, and the relics of the first draw.
    let items = || (0..200).filter_map(Item::from_id);
    let opaque: Vec<_> = items().map(item_svg).chain(Dungeon::ALL.map(dungeon_svg)).collect();
    assert_agree(&opaque, 2 * 64, as_image);

    let mut icons: Vec<_> = items().map(item_icon_svg).chain(Task::ALL.map(task_svg)).collect();
    icons.extend(Asset::ALL.into_iter().flat_map(|a| Rarity::ALL.map(|r| asset_svg(a, r))));
    icons.extend(Piece::all().flat_map(|piece| Slot::ALL.map(|slot| piece_svg(slot, piece))));
    assert_agree(&icons, 24, as_image);
}

#[test]
fn maps_have_the_same_first_frame_in_both() {
    let met: Vec<_> = Encounter::ALL.into_iter().cycle().take(45).collect();
    let svgs = [(0, 0), (1, 7), (3, 20), (4, 45)].map(|(n, chamber)| {
        let miner = Miner { chamber, curse: n & 1, buff: n & 2, debuff: n & 4, ..miner(n) };
        token_svg(&miner, &met[..chamber.into()])
    });
    assert_agree(&svgs, 3 * 170, |svg| stopped_at(svg, 0.0));
}

#[test]
fn chromium_flashes_the_next_chamber_and_plays_the_three_pulses_in_turn() {
    let svg = token_svg(&Miner { curse: 1, buff: 1, debuff: 1, ..miner(20) }, &[]);
    let shot = screenshot(&[0.0, 0.667, 1.0, 3.0, 5.0].map(|time| stopped_at(&svg, time)), 170);
    let at = |frame: u32, (x, y): (u32, u32)| colour(&shot, x, 170 * frame + y).map(i32::from);

    let (door, chest) = ((28, 16), (22, 152));
    assert!(at(0, door)[0] > 200 && at(1, door)[0] < 100, "{:?}", [at(0, door), at(1, door)]);
    let pulses = [[0xb8, 0x48, 0xf8], [0x48, 0xe8, 0x58], [0xf8, 0x30, 0x30]];
    for (frame, pulse) in (2..).zip(pulses) {
        for (channel, level) in pulse.into_iter().enumerate() {
            let expected = (3 * at(0, chest)[channel] + 7 * level) / 10;
            assert!((at(frame, chest)[channel] - expected).abs() <= 3, "frame {frame}");
        }
    }
}
