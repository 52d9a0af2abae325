//! The frame of a self-contained HTML page.

use super::escape;

const STYLE: &str = include_str!("page.css");

/// `style` is more CSS, and `body` is HTML that is escaped already.
pub(crate) fn page(title: &str, style: &str, body: &str) -> String {
    let title = escape::html(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}{style}</style>\n</head>\n\
         <body>\n{body}</body>\n</html>"
    )
}

/// The `<math>` element around some MathML. Display style keeps fractions large enough to read.
pub(crate) fn math(mathml: &str) -> String {
    format!("<math displaystyle=\"true\">{mathml}</math>")
}
