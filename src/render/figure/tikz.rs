//! A figure as a TikZ picture in greys. As in CSS, a pixel is 0.75 pt, which gives 9 pt text.

use super::shape::FONT_SIZE;
use super::{Anchor, Arrow, Figure, Font, Look, Rect, Shape, Text};
use crate::render::markup::tex::spaced;

impl Figure {
    /// It needs only the package `tikz`, and for Chinese whatever the document sets that with.
    pub fn tikz(&self) -> String {
        let shapes = self.shapes.iter().map(|shape| match shape {
            Shape::Box { rect, look, .. } => rectangle(*rect, style(*look)),
            Shape::Cell { rect, .. } => rectangle(*rect, "fill=white,draw=black!50"),
            Shape::Text(text) => label(text),
            Shape::Arrow(line) => arrow(line),
        });
        format!(
            "% Drawn by jmem. It needs \\usepackage{{tikz}}.\n\
             \\begin{{tikzpicture}}[x=0.75pt,y=-0.75pt,inner sep=0pt,line width=0.6pt,\
             font=\\fontsize{{9}}{{9}}\\ttfamily\\selectfont]\n\
             \\providecommand\\wide{{}}\n\
             \\useasboundingbox (0,0) rectangle ({},{});\n{}\\end{{tikzpicture}}\n",
            self.width,
            self.height,
            shapes.collect::<String>()
        )
    }
}

fn style(look: Look) -> &'static str {
    match look {
        Look::Area => "fill=black!3,draw=black!35,rounded corners=4pt",
        Look::Space => "fill=white,draw=black!25,rounded corners=3pt",
        Look::Frame | Look::Card => "fill=black!7,draw,rounded corners=2pt",
        Look::Fading => "fill=black!3,draw,dash pattern=on 5pt off 2pt,rounded corners=2pt",
        Look::Garbage | Look::GarbageSummary => {
            "fill=black!18,draw=black!60,dash pattern=on 1.5pt off 2pt,rounded corners=2pt"
        }
        Look::Summary => "fill=black!3,draw=black!40,rounded corners=2pt",
        Look::Gauge => "fill=white,draw=black!60",
        Look::EdenRegion | Look::SurvivorRegion => "fill=black!7,draw=black!60",
        Look::OldRegion => "fill=black!20,draw=black!60",
        Look::HumongousRegion => "fill=black!33,draw=black!60",
        Look::Bar => "fill",
        Look::Candidate => "fill=black!20,draw,line width=1.2pt,dash pattern=on 2pt off 1.5pt",
        Look::Level => "fill=black!35",
    }
}

fn rectangle(rect: Rect, style: &str) -> String {
    let (right, bottom) = (rect.right(), rect.bottom());
    format!("\\path[{style}] ({},{}) rectangle ({right},{bottom});\n", rect.x, rect.y)
}

fn label(Text { at, anchor, font, text }: &Text) -> String {
    let side = match anchor {
        Anchor::Start => " west",
        Anchor::Middle => "",
        Anchor::End => " east",
    };
    let weight = if *font == Font::Bold { "\\bfseries " } else { "" };
    let ink = if *font == Font::Note { ",text=black!70" } else { "" };
    // LaTeX's default encoding has no command for it, but every typewriter font has it there.
    let text = spaced(text).replace("\\textquotedbl", "\\char34");
    let (x, baseline) = (at.x, at.y + FONT_SIZE / 3);
    format!("\\node[anchor=base{side}{ink}] at ({x},{baseline}) {{{weight}{text}}};\n")
}

fn arrow(Arrow { points, dashed }: &Arrow) -> String {
    let points: Vec<_> = points.iter().map(|point| format!("({},{})", point.x, point.y)).collect();
    let dashes = if *dashed { ",dashed" } else { "" };
    format!(
        "\\draw[-latex,line width=0.8pt,rounded corners=2pt{dashes}] {};\n\\fill {} circle (2pt);\n",
        points.join(" -- "),
        points[0]
    )
}
