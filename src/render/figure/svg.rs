//! A figure as plain SVG: no style sheet, script or font of its own.

use askama::filters::{Html, escape};

use super::{Anchor, Arrow, Figure, Font, Look, Rect, Shape, Text};

/// What the arrows of any figure refer to.
pub const DEFS: &str = concat!(
    r#"<defs><marker id="jmem-head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" "#,
    r#"markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">"#,
    r##"<path class="tip" d="M0 .8 8 4 0 7.2z" fill="#1f2933"/></marker>"##,
    r#"<marker id="jmem-dot" viewBox="0 0 6 6" refX="3" refY="3" markerWidth="6" "#,
    r#"markerHeight="6" markerUnits="userSpaceOnUse">"#,
    r##"<circle class="tip" cx="3" cy="3" r="2.6" fill="#1f2933"/></marker></defs>"##,
);

const FAMILIES: &str = "'DejaVu Sans Mono',Menlo,Consolas,'Noto Sans Mono CJK SC',monospace";
const INK: &str = "#1f2933";

impl Figure {
    pub fn svg(&self) -> String {
        let Figure { width, height, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FAMILIES}\">\n\
             <title>{title}</title>\n{DEFS}\n\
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
            Shape::Text(text) => text_element(text),
            Shape::Arrow(arrow) => arrow_element(arrow),
        }
    }
}

fn box_element(Rect { x, y, width, height }: Rect, look: Look, object: Option<&str>) -> String {
    let (class, radius, fill, stroke, dashes) = match look {
        Look::Area => ("area", 6, "#eef2f6", "#9aa5b1", None),
        Look::Space => ("space", 4, "#fbfcfd", "#bcc5ce", None),
        Look::Card => ("card", 3, "#fff", INK, None),
        Look::Fading => ("fading", 3, "#fff", INK, Some("7 3")),
        Look::Garbage => ("garbage", 3, "#dcdcdc", "#616e7c", Some("2 3")),
        Look::Summary => ("summary", 3, "#f3f5f7", "#9aa5b1", None),
        Look::Gauge => ("gauge", 0, "#fff", "#616e7c", None),
        Look::Level => ("level", 0, "#486581", "none", None),
    };
    format!(
        "<rect class=\"{class}\"{} x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         rx=\"{radius}\" fill=\"{fill}\" stroke=\"{stroke}\"{}/>",
        attribute("data-object", object),
        attribute("stroke-dasharray", dashes),
    )
}

fn text_element(Text { at, anchor, font, text, object }: &Text) -> String {
    let (class, fill) = if *font == Font::Note { ("note", "#52606d") } else { ("ink", INK) };
    // Not every renderer can centre a line vertically, so this gives the baseline.
    let baseline = at.y + font.size() * 35 / 100;
    format!(
        "<text class=\"{class}\"{} x=\"{}\" y=\"{baseline}\" font-size=\"{}\" fill=\"{fill}\"{}{}{}>{}</text>",
        attribute("data-object", object.as_deref()),
        at.x,
        font.size(),
        attribute("font-weight", font.is_bold().then_some("bold")),
        attribute("text-anchor", (*anchor == Anchor::End).then_some("end")),
        attribute("xml:space", text.contains("  ").then_some("preserve")),
        escaped(text),
    )
}

fn arrow_element(Arrow { points, dashed }: &Arrow) -> String {
    let points: Vec<String> = points.iter().map(|it| format!("{},{}", it.x, it.y)).collect();
    format!(
        "<polyline class=\"arrow\" points=\"{}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.2\"{} \
         marker-start=\"url(#jmem-dot)\" marker-end=\"url(#jmem-head)\"/>",
        points.join(" "),
        attribute("stroke-dasharray", dashed.then_some("4 3")),
    )
}

fn attribute(name: &str, value: Option<&str>) -> String {
    value.map(|value| format!(" {name}=\"{}\"", escaped(value))).unwrap_or_default()
}

fn escaped(text: &str) -> String {
    let Ok(safe) = escape(crate::render::printable(text), Html);
    safe.to_string()
}
