use dungeon_miners_art::gallery::Image;
use resvg::tiny_skia::Pixmap;

/// Two pixels by two, of which the top right is red.
const SVG: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"
    viewBox="0 0 2 2"><path fill="#ff0000" d="M1 0v1h1v-1"/></svg>"##;

#[test]
fn a_picture_is_drawn_at_its_own_size_a_width_or_a_zoom() {
    let images = [Image::from_svg(SVG), Image::with_width(SVG, 10), Image::with_zoom(SVG, 3)];
    for (image, side) in images.map(Result::unwrap).iter().zip([100, 10, 6]) {
        assert_eq!((image.width(), image.height()), (side, side));
        assert_eq!([image.pixel(side - 1, 0), image.pixel(0, 0)], [[255, 0, 0, 255], [0; 4]]);
        assert_eq!(image.pixel(2 * side - 1, 0), [0; 4], "outside");

        let png = Pixmap::decode_png(&image.to_png()).unwrap();
        assert_eq!((png.width(), png.pixel(side - 1, 0).unwrap().red()), (side, 255));
    }
}

#[test]
fn what_cannot_be_drawn_gives_its_cause() {
    let tall = SVG.replace("height=\"100\"", "height=\"1000000000\"");
    for (result, cause) in [
        (Image::from_svg(""), "cannot draw the picture: "),
        (Image::from_svg(&SVG[..80]), "cannot draw the picture: "),
        (Image::from_svg(&tall), "100×1000000000 is not from 1 to 4096"),
        (Image::with_width(SVG, 0), "0×0 is not from 1 to 4096"),
        (Image::with_zoom(SVG, u32::MAX), "is not from 1 to 4096"),
        (Image::with_zoom(&SVG.replace("0 0 2 2", "0 0 2.5 2"), 1), "no viewBox of whole numbers"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_picture_cannot_show_a_file_of_this_computer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("private.svg");
    std::fs::write(&path, SVG).unwrap();
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2">
           <image width="2" height="2" href="{}"/></svg>"#,
        path.display()
    );
    assert_eq!(Image::from_svg(&svg).unwrap().pixel(1, 0), [0; 4]);
}
