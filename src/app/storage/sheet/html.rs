//! What a page of HTML shows, such as Moodle saves for an answer that was typed online.

use std::{mem, path::Path};

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::school::marking::sheet::{Marker, SheetRow};

pub(super) fn is_html(text: &str, path: &Path) -> bool {
    let start = text.trim_start();
    let starts_with =
        |tag: &str| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    let is_named = path
        .extension()
        .is_some_and(|ending| ["html", "htm"].iter().any(|one| ending.eq_ignore_ascii_case(one)));
    starts_with("<!doctype html") || starts_with("<html") || is_named && start.starts_with('<')
}

/// A row for each paragraph, item or row of a table. Powers and crossings-out stay.
pub(super) fn rows(html: &str) -> Vec<SheetRow> {
    let mut emitter = DefaultEmitter::default();
    // The text of a script or a style is then never taken for tags.
    emitter.naively_switch_states(true);
    let mut page = HtmlPage::default();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => page.start(&tag.name),
            Token::EndTag(tag) => page.end(&tag.name),
            Token::String(words) if !page.is_hidden => page.write(&String::from_utf8_lossy(&words)),
            Token::Comment(words) => {
                let comment = format!("<!--{}-->", String::from_utf8_lossy(&words));
                if Marker::read(&comment).is_some() {
                    page.end_row();
                    page.text = comment;
                    page.end_row();
                }
            }
            _ => {}
        }
    }
    page.end_row();
    page.rows
}

#[derive(Default)]
struct HtmlPage {
    rows: Vec<SheetRow>,
    /// The finished cells of the row that is being read, and the text after them.
    cells: Vec<String>,
    text: String,
    is_in_cell: bool,
    is_hidden: bool,
    is_verbatim: bool,
    /// The number of the last item of an ordered list.
    item: Option<usize>,
}

impl HtmlPage {
    fn write(&mut self, words: &str) {
        for (index, line) in words.split('\n').enumerate() {
            match index {
                0 => {}
                _ if self.is_verbatim => self.end_line(),
                _ => self.text.push(' '),
            }
            self.text += line;
        }
    }

    fn start(&mut self, tag: &[u8]) {
        match tag {
            b"sup" => self.text += "^(",
            b"td" | b"th" => {
                self.end_cell();
                self.is_in_cell = true;
            }
            _ => self.pass(tag, true),
        }
        if let (b"li", Some(item)) = (tag, &mut self.item) {
            *item += 1;
            self.text += &format!("{item}. ");
        }
    }

    fn end(&mut self, tag: &[u8]) {
        match tag {
            b"sup" => self.text += ")",
            b"td" | b"th" => self.end_cell(),
            _ => self.pass(tag, false),
        }
    }

    /// HTML lets many end tags be left out, so a block breaks the line at either of its tags.
    fn pass(&mut self, tag: &[u8], is_start: bool) {
        match tag {
            b"title" | b"script" | b"style" => self.is_hidden = is_start,
            b"s" | b"del" | b"strike" => self.text += "~~",
            b"tr" | b"table" => self.end_row(),
            b"ol" | b"ul" => self.item = (tag == b"ol" && is_start).then_some(0),
            b"pre" => {
                self.is_verbatim = is_start;
                self.end_line();
            }
            b"br" | b"p" | b"div" | b"li" | b"dt" | b"dd" | [b'h', b'1'..=b'6'] => self.end_line(),
            _ => {}
        }
    }

    fn end_line(&mut self) {
        if self.is_in_cell {
            self.text.push('\n');
        } else if !self.text.trim().trim_end_matches('.').bytes().all(|it| it.is_ascii_digit())
            || self.item.is_none()
        {
            self.end_row();
        }
    }

    fn end_cell(&mut self) {
        let text = mem::take(&mut self.text);
        self.cells.extend(mem::take(&mut self.is_in_cell).then_some(text));
    }

    fn end_row(&mut self) {
        self.is_in_cell |= self.cells.is_empty();
        self.end_cell();
        let row = SheetRow::of(self.rows.len() + 1, mem::take(&mut self.cells));
        self.rows.extend((!row.cells.is_empty()).then_some(row));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_lines_cells_powers_and_signs() {
        let page = "<html><head><title>7</title><script>if (1<a) b = '<p>4'</script></head>\
            <p title='a>b'>256 = 4<sup>4</sup><br/><s>8</s> &radic;4\n&#215; &x;<!-- 4+4 -->\
            <ol><li><p>4/4</ol><!-- fours:key --><table><tr><td><p>8</p><td><td>4+4<tr><th>9</table>";
        let cells =
            |row: &SheetRow| Vec::from_iter((0..row.width).map(|at| row.text(at))).join("|");
        assert_eq!(
            Vec::from_iter(rows(page).iter().map(cells)),
            ["256 = 4^(4)", "~~8~~ √4 × &x;", "1. 4/4", "<!-- fours:key -->", "8||4+4", "9"]
        );
    }
}
