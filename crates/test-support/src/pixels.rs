//! A plain reader of our SVG, quick enough for thousands of pictures.

use roxmltree::Node;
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
    /// Panics unless every path follows the edges of whole pixels, inside the picture.
    pub fn of(svg: &str) -> Self {
        let document = roxmltree::Document::parse(svg).unwrap();
        let view_box = document.root_element().attribute("viewBox").unwrap();
        let [side, height]: [usize; 2] =
            [2, 3].map(|n| view_box.split(' ').nth(n).unwrap().parse().unwrap());
        let mut pixels = Self { side, colours: vec![0; side * height] };
        pixels.draw(document.root_element(), Inherited::default());
        pixels
    }

    fn draw(&mut self, node: Node, inherited: Inherited) {
        let own = inherited.with(node);
        match node.tag_name().name() {
            _ if node.attribute("opacity") == Some("0") => {}
            "svg" | "g" => node.children().for_each(|child| self.draw(child, own)),
            "use" => {
                let id = node.attribute("href").unwrap().strip_prefix('#');
                let mut named = node.document().descendants().filter(|n| n.attribute("id") == id);
                self.draw(named.next().unwrap(), own);
                assert!(named.next().is_none(), "two shapes are called {id:?}");
            }
            "path" => self.fill(node.attribute("d").unwrap(), own),
            _ => {}
        }
    }

    fn fill(&mut self, data: &str, Inherited { x, y, fill, is_even_odd }: Inherited) {
        let mut crossings = crossings(data, (x, y));
        crossings.sort_unstable();
        let mut winding = 0;
        for pair in crossings.windows(2) {
            let ((y, left, turn), (_, right, _)) = (pair[0], pair[1]);
            winding += turn;
            if winding % 2 != 0 || winding != 0 && !is_even_odd {
                self.colours[y * self.side..][..self.side][left..right].fill(fill.unwrap());
            }
        }
    }

    /// The colours of a part of the picture, row by row.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Vec<u32> {
        (y..y + height).flat_map(|y| &self.colours[y * self.side + x..][..width]).copied().collect()
    }
}

/// What an element takes from those around it, or from its `<use>`.
#[derive(Clone, Copy, Default)]
struct Inherited {
    x: f64,
    y: f64,
    fill: Option<u32>,
    is_even_odd: bool,
}

impl Inherited {
    fn with(self, node: Node) -> Self {
        let number = |text: &str| text.parse::<f64>().unwrap();
        let (x, y) = match node.attribute("transform") {
            Some(text) => {
                let both = text.strip_prefix("translate(").and_then(|text| text.strip_suffix(')'));
                both.unwrap().split_once(' ').unwrap()
            }
            None => (node.attribute("x").unwrap_or("0"), node.attribute("y").unwrap_or("0")),
        };
        let colour = |text: &str| u32::from_str_radix(&text[1..], 16).unwrap() | !0 << 24;
        Self {
            x: self.x + number(x),
            y: self.y + number(y),
            fill: node.attribute("fill").map(colour).or(self.fill),
            is_even_odd: node.attribute("fill-rule").map_or(self.is_even_odd, |r| r == "evenodd"),
        }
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
            "defs" => &[],
            "g" => &["id", "transform", "fill", "fill-rule", "opacity"],
            "use" => &["href", "x", "y"],
            "path" => &["id", "fill", "d"],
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

/// The row, the column and the direction of each pixel's length of a path's vertical edges.
fn crossings(data: &str, (dx, dy): (f64, f64)) -> Vec<(usize, usize, i32)> {
    let whole = |value: f64| {
        assert!(value >= 0.0 && value.fract() == 0.0, "{value} is no edge of a pixel");
        value as usize
    };
    let mut loops = Vec::<Vec<_>>::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.unwrap() {
            SimplePathSegment::MoveTo { x, y } => loops.push(vec![(whole(x + dx), whole(y + dy))]),
            SimplePathSegment::LineTo { x, y } => {
                loops.last_mut().unwrap().push((whole(x + dx), whole(y + dy)));
            }
            other => panic!("{other:?} follows no edge of a pixel"),
        }
    }
    let mut crossings = Vec::new();
    for points in &loops {
        for (&(x, from), &(next_x, to)) in points.iter().zip(points.iter().cycle().skip(1)) {
            assert!((x == next_x) != (from == to), "an edge that slants, or has no length");
            let turn = if from < to { 1 } else { -1 };
            crossings.extend((from.min(to)..from.max(to)).map(|y| (y, x, turn)));
        }
    }
    crossings
}
