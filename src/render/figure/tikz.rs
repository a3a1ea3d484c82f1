//! A figure's geometry as a TikZ picture in greys, with one point for each pixel.

use super::{Anchor, Arrow, Figure, Font, Look, Rect, Shape, Text};
use crate::render::markup::tex::spaced;

impl Figure {
    pub fn tikz(&self) -> String {
        let shapes = self.shapes.iter().map(|shape| match shape {
            Shape::Box { rect, look, .. } => rectangle(*rect, *look),
            Shape::Text(text) => label(text),
            Shape::Arrow(line) => arrow(line),
        });
        format!(
            "\\begin{{tikzpicture}}[x=1pt,y=-1pt,inner sep=0pt,line width=0.8pt]\n\
         \\useasboundingbox (0,0) rectangle ({},{});\n{}\\end{{tikzpicture}}\n",
            self.width,
            self.height,
            shapes.collect::<String>()
        )
    }
}

fn rectangle(rect: Rect, look: Look) -> String {
    let style = match look {
        Look::Area => "fill=black!6,draw=black!40,rounded corners=6pt",
        Look::Space => "fill=black!1,draw=black!25,rounded corners=4pt",
        Look::Card => "fill=white,draw,rounded corners=3pt",
        Look::Fading => "fill=white,draw,dash pattern=on 7pt off 3pt,rounded corners=3pt",
        Look::Garbage => {
            "fill=black!14,draw=black!60,dash pattern=on 2pt off 3pt,rounded corners=3pt"
        }
        Look::Summary => "fill=black!4,draw=black!40,rounded corners=3pt",
        Look::Gauge => "fill=white,draw=black!60",
        Look::Level => "fill=black!60",
    };
    format!(
        "\\path[{style}] ({},{}) rectangle ({},{});\n",
        rect.x,
        rect.y,
        rect.right(),
        rect.bottom()
    )
}

fn label(Text { at, anchor, font, text, .. }: &Text) -> String {
    let side = if *anchor == Anchor::End { "east" } else { "west" };
    let weight = if font.is_bold() { "\\bfseries" } else { "" };
    let ink = if *font == Font::Note { "black!70" } else { "black" };
    let (x, size) = (at.x, font.size());
    format!(
        "\\node[anchor=base {side},text={ink}] at ({x},{}) \
         {{\\fontsize{{{size}}}{{{size}}}\\ttfamily{weight}\\selectfont {}}};\n",
        at.y + size / 3,
        spaced(&crate::render::printable(text))
    )
}

fn arrow(Arrow { points, dashed }: &Arrow) -> String {
    let points: Vec<_> = points.iter().map(|point| format!("({},{})", point.x, point.y)).collect();
    let dot = points.first().map(|first| format!("\\fill {first} circle (2.6pt);\n"));
    let dashes = if *dashed { ",dashed" } else { "" };
    format!(
        "\\draw[-latex,line width=1.2pt{dashes}] {};\n{}",
        points.join(" -- "),
        dot.unwrap_or_default()
    )
}
