//! A figure as plain SVG: no style sheet, script, font or id, so that many can share a page.

use askama::filters::{Html, escape};

use super::shape::FONT_SIZE;
use super::{Anchor, Arrow, Figure, Font, Look, Point, Rect, Shape, Text};

/// Rules that redraw figures for a dark page.
pub const DARK: &str = "svg .paper{fill:#14191f}\
    svg .area{fill:#1d242c;stroke:#4a5664}svg .space{fill:#171d24;stroke:#3a4551}\
    svg .card{fill:#3a3420;stroke:#cfd6dd}svg .frame{fill:#1f3550}\
    svg .summary{fill:#252d36;stroke:#6b7886}svg .garbage{fill:#33373c;stroke:#9aa5b1}\
    svg .cell,svg .gauge{fill:#14191f;stroke:#77838f}svg .level{fill:#44678b}svg .candidate{stroke:#ff9c8f}\
    svg .region.eden{fill:#27492b}svg .region.survivor{fill:#574a17}\
    svg .region.old{fill:#24405f}svg .region.humongous{fill:#5c2c37}\
    svg .ink,svg .tip{fill:#e6ebf0}svg .note{fill:#b4bfca}svg .arrow{stroke:#e6ebf0}";

const FAMILIES: &str = "'DejaVu Sans Mono',Menlo,Consolas,'Noto Sans Mono CJK SC',monospace";
const INK: &str = "#1f2933";
const CORNER_RADIUS: f32 = 5.0;

impl Figure {
    pub fn svg(&self) -> String {
        let Figure { width, height, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" class=\"jmem\" role=\"img\" font-family=\"{FAMILIES}\">\n\
             <title>{title}</title>\n\
             <rect class=\"paper\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             {elements}\n</svg>\n",
            title = escaped(&self.title),
            elements = self.shapes.iter().map(Shape::element).collect::<Vec<_>>().join("\n"),
        )
    }
}

impl Shape {
    /// Text takes its monospaced font from the element around it.
    pub fn element(&self) -> String {
        match self {
            Shape::Box { rect, look, object } => box_element(*rect, *look, object.as_deref()),
            Shape::Cell { rect, index } => format!(
                "<rect class=\"cell\"{} {} fill=\"#fff\" stroke=\"#8793a0\"/>",
                attribute("data-index", index.map(|it| it.to_string()).as_deref()),
                placement(*rect),
            ),
            Shape::Text(text) => text_element(text),
            Shape::Arrow(arrow) => arrow_element(arrow),
        }
    }
}

fn placement(Rect { x, y, width, height }: Rect) -> String {
    format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

fn box_element(rect: Rect, look: Look, object: Option<&str>) -> String {
    let (class, radius, fill, stroke, dashes) = match look {
        Look::Area => ("area", 6, "#f1f4f7", "#b4bec8", None),
        Look::Space => ("space", 4, "#fff", "#cbd2d9", None),
        Look::Frame => ("card frame", 3, "#dfebf8", INK, None),
        Look::Card => ("card", 3, "#fff6d6", INK, None),
        Look::Fading => ("card fading", 3, "#fffbec", INK, Some("7 3")),
        Look::Garbage => ("card garbage", 3, "#dcdcdc", "#616e7c", Some("2 3")),
        Look::Summary => ("summary", 3, "#f3f5f7", "#9aa5b1", None),
        Look::GarbageSummary => ("summary garbage", 3, "#dcdcdc", "#616e7c", Some("2 3")),
        Look::Gauge => ("gauge", 0, "#fff", "#616e7c", None),
        Look::EdenRegion => ("region eden", 0, "#cdeccb", "#616e7c", None),
        Look::SurvivorRegion => ("region survivor", 0, "#fdeaa6", "#616e7c", None),
        Look::OldRegion => ("region old", 0, "#c9ddf5", "#616e7c", None),
        Look::HumongousRegion => ("region humongous", 0, "#f6cfd6", "#616e7c", None),
        Look::Bar => ("tip", 0, INK, "none", None),
        Look::Candidate => ("region old candidate", 0, "#c9ddf5", "#b42318", Some("3 2")),
        Look::Level => ("level", 0, "#9dbbd9", "none", None),
    };
    format!(
        "<rect class=\"{class}\"{} {} rx=\"{radius}\" fill=\"{fill}\" stroke=\"{stroke}\"{}/>",
        attribute("data-object", object),
        placement(rect),
        attribute("stroke-dasharray", dashes),
    )
}

fn text_element(Text { at, anchor, font, text }: &Text) -> String {
    let (class, fill) = if *font == Font::Note { ("note", "#52606d") } else { ("ink", INK) };
    let anchor = match anchor {
        Anchor::Start => None,
        Anchor::Middle => Some("middle"),
        Anchor::End => Some("end"),
    };
    // Not every renderer can centre a line vertically, so this gives the baseline.
    let baseline = at.y + FONT_SIZE / 3;
    format!(
        "<text class=\"{class}\" x=\"{}\" y=\"{baseline}\" font-size=\"{FONT_SIZE}\" fill=\"{fill}\"{}{}{}>{}</text>",
        at.x,
        attribute("font-weight", (*font == Font::Bold).then_some("bold")),
        attribute("text-anchor", anchor),
        attribute("xml:space", text.contains("  ").then_some("preserve")),
        escaped(text),
    )
}

type Vector = (f32, f32);

fn arrow_element(Arrow { points, dashed }: &Arrow) -> String {
    let (start, [before, tip]) = (points[0], [2, 1].map(|back| points[points.len() - back]));
    let mut line = vec![beside(start, (0.0, 0.0))];
    line.extend(points.windows(3).flat_map(|it| rounded(it[0], it[1], it[2])));
    line.push(beside(tip, (0.0, 0.0)));
    let (x, y) = towards(tip, before, 1.0);
    let barb = |side: f32| (8.0 * x + side * y, 8.0 * y - side * x);
    let head = [(0.0, 0.0), barb(3.2), barb(-3.2)].map(|it| beside(tip, it));
    format!(
        "<polyline class=\"arrow\" points=\"{}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.2\"{}/>\
         <circle class=\"tip\" cx=\"{}\" cy=\"{}\" r=\"2.6\" fill=\"{INK}\"/>\
         <polygon class=\"tip\" points=\"{}\" fill=\"{INK}\"/>",
        line.join(" "),
        attribute("stroke-dasharray", dashed.then_some("4 3")),
        start.x,
        start.y,
        head.join(" "),
    )
}

/// The points that take a corner's place, on a parabola.
fn rounded(before: Point, corner: Point, after: Point) -> [String; 4] {
    let [back, on] = [before, after].map(|it| towards(corner, it, CORNER_RADIUS));
    [(1.0, 0.0), (0.44, 0.11), (0.11, 0.44), (0.0, 1.0)]
        .map(|(a, b)| beside(corner, (a * back.0 + b * on.0, a * back.1 + b * on.1)))
}

fn towards(from: Point, to: Point, length: f32) -> Vector {
    let (x, y) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
    let scale = length / (x * x + y * y).sqrt().max(1.0);
    (x * scale, y * scale)
}

fn beside(at: Point, (x, y): Vector) -> String {
    let [x, y] = [at.x as f32 + x, at.y as f32 + y].map(|it| (it * 10.0).round() / 10.0);
    format!("{x},{y}")
}

fn attribute(name: &str, value: Option<&str>) -> String {
    value.map(|value| format!(" {name}=\"{}\"", escaped(value))).unwrap_or_default()
}

fn escaped(text: &str) -> String {
    let Ok(safe) = escape(crate::render::printable(text), Html);
    safe.to_string()
}
