//! A plain reader of our SVG, quick enough for thousands of pictures.

use svgtypes::{SimplePathSegment, SimplifyingPathParser};

/// A picture's first frame: `0xffrrggbb` or 0 for each pixel.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pixels {
    /// The width.
    pub side: usize,
    /// Row by row.
    pub colours: Vec<u32>,
}

impl Pixels {
    /// Panics unless every path is whole rectangles inside the picture.
    pub fn of(svg: &str) -> Self {
        let document = roxmltree::Document::parse(svg).unwrap();
        let view_box = document.root_element().attribute("viewBox").unwrap();
        let [side, height]: [usize; 2] =
            [2, 3].map(|n| view_box.split(' ').nth(n).unwrap().parse().unwrap());
        let mut colours = vec![0; side * height];
        for path in document.descendants().filter(|node| node.has_tag_name("path")) {
            let fill = u32::from_str_radix(&path.attribute("fill").unwrap()[1..], 16).unwrap();
            for [left, top, right, bottom] in rectangles(path.attribute("d").unwrap()) {
                assert!(left < right && right <= side && top < bottom && bottom <= height);
                if path.attribute("opacity") != Some("0") {
                    (top..bottom)
                        .for_each(|y| colours[y * side..][left..right].fill(fill | !0 << 24));
                }
            }
        }
        Self { side, colours }
    }

    /// The colours of a part of the picture, row by row.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Vec<u32> {
        (y..y + height).flat_map(|y| &self.colours[y * self.side + x..][..width]).copied().collect()
    }
}

/// As [`assert_portable`], for a picture with no clear pixel.
pub fn assert_portable_and_opaque(svg: &str) -> Pixels {
    let pixels = assert_portable(svg);
    assert!(!pixels.colours.contains(&0), "a hole");
    pixels
}

/// Reads a picture, and panics if it uses anything that viewers draw differently.
pub fn assert_portable(svg: &str) -> Pixels {
    let document = roxmltree::Document::parse(svg).unwrap();
    for node in document.root_element().descendants() {
        assert_eq!(node.tag_name().namespace(), Some("http://www.w3.org/2000/svg"));
        let allowed: &[&str] = match node.tag_name().name() {
            "svg" => &["width", "height", "viewBox", "shape-rendering"],
            "g" => &[],
            "path" => &["fill", "d", "opacity"],
            "animate" => &["attributeName", "values", "dur", "repeatCount", "calcMode"],
            other => panic!("<{other}> is not drawn alike everywhere"),
        };
        assert!(node.attributes().all(|attribute| allowed.contains(&attribute.name())), "{node:?}");
    }
    let (root, pixels) = (document.root_element(), Pixels::of(svg));
    let [width, height]: [usize; 2] =
        ["width", "height"].map(|name| root.attribute(name).unwrap().parse().unwrap());
    assert!(width >= 1_000 && width.is_multiple_of(pixels.side));
    assert_eq!(height, width / pixels.side * (pixels.colours.len() / pixels.side));
    assert_eq!(root.attribute("shape-rendering"), Some("crispEdges"));
    assert!(!pixels.colours.contains(&0xffff_00ff), "a run-time ramp that was never bound");
    pixels
}

/// In how many pixels two pictures differ.
pub fn count_differences(a: &[u32], b: &[u32]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

fn rectangles(data: &str) -> Vec<[usize; 4]> {
    let whole = |value: f64| usize::try_from(value as i64).unwrap();
    let (mut rectangles, mut corners) = (Vec::new(), Vec::new());
    for segment in SimplifyingPathParser::from(data) {
        match segment.unwrap() {
            SimplePathSegment::MoveTo { x, y } => {
                assert!(corners.len() <= 1, "an open shape");
                corners = vec![(whole(x), whole(y))];
            }
            SimplePathSegment::LineTo { x, y } => corners.push((whole(x), whole(y))),
            other => panic!("{other:?} is no part of a rectangle"),
        }
        if let [(left, top), second, (right, bottom), fourth] = corners[..] {
            assert_eq!((second, fourth), ((left, bottom), (right, top)));
            rectangles.push([left, top, right, bottom]);
            corners.clear();
        }
    }
    assert!(corners.is_empty(), "an open shape");
    rectangles
}
