//! An expression drawn as a tree, with its last step at the top.

use crate::{app::render::text, lang::syntax::Expr};

const GAP: usize = 3;

/// The columns that a node and all below it take.
#[derive(Clone, Copy, Default)]
struct Block {
    width: usize,
    /// The column of its stem, from its left edge.
    stem: usize,
    /// Where the blocks of its operands begin, from its left edge.
    indent: usize,
}

/// The lines of the tree, whose nodes have `labels`; `None` if it is wider than `room`.
pub(super) fn draw(expr: &Expr, labels: &[String], room: usize) -> Option<Vec<String>> {
    let blocks = measure(expr, labels);
    if blocks[expr.root()].width > room {
        return None;
    }
    let mut canvas = Canvas::default();
    // The row and the left edge of each node.
    let mut corners = vec![(0, 0); blocks.len()];
    for node in (0..blocks.len()).rev() {
        let ((row, left), block) = (corners[node], blocks[node]);
        canvas.write(row, left + block.stem - lead(&labels[node]), &labels[node]);
        let (mut edge, mut stems) = (left + block.indent, Vec::new());
        for operand in expr.operands(node) {
            corners[operand] = (row + 2, edge);
            stems.push(edge + blocks[operand].stem);
            edge += blocks[operand].width + GAP;
        }
        match stems[..] {
            [only] => canvas.write(row + 1, only, "│"),
            [first, last] => {
                canvas.write(row + 1, first, &format!("┌{}┐", "─".repeat(last - first - 1)));
                canvas.write(row + 1, left + block.stem, "┴");
            }
            _ => {}
        }
    }
    Some(canvas.0.into_iter().map(String::from_iter).collect())
}

/// How far a label reaches to the left of its stem, which is under the middle of its first word.
fn lead(label: &str) -> usize {
    text::width(label.split(' ').next().unwrap_or(label)).saturating_sub(1) / 2
}

fn measure(expr: &Expr, labels: &[String]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::with_capacity(labels.len());
    for (node, label) in labels.iter().enumerate() {
        let (below, middle) = match expr.operands(node)[..] {
            [only] => (blocks[only].width, blocks[only].stem),
            [first, last] => {
                let (first, last) = (blocks[first], blocks[last]);
                let offset = first.width + GAP;
                (offset + last.width, usize::midpoint(first.stem, offset + last.stem))
            }
            _ => (0, 0),
        };
        let indent = lead(label).saturating_sub(middle);
        let stem = indent + middle;
        let width = (indent + below).max(stem - lead(label) + text::width(label));
        blocks.push(Block { width, stem, indent });
    }
    blocks
}

#[derive(Default)]
struct Canvas(Vec<Vec<char>>);

impl Canvas {
    fn write(&mut self, row: usize, column: usize, text: &str) {
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let (line, end) = (&mut self.0[row], column + text.chars().count());
        line.resize(line.len().max(end), ' ');
        line.splice(column..end, text.chars());
    }
}
