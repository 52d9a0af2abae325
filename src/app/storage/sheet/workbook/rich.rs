//! Superscripts and crossings-out within a cell. Calamine gives only the plain text, in which
//! 4⁴ is 44, so they are written into that text before it reads the workbook.

use std::{
    collections::HashMap,
    io::{Cursor, Read, Write},
};

use quick_xml::events::{BytesStart, Event};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::refusal::{Archive, WorkbookError, damaged};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Effects {
    is_raised: bool,
    is_struck: bool,
}

/// A copy of the workbook with its effects in its text; `None` if it has none.
pub(super) fn flattened(archive: &mut Archive<'_>) -> Result<Option<Vec<u8>>, WorkbookError> {
    const SIGNS: [&str; 4] = ["superscript", "strike", "text-position", "line-through"];
    let mut changed = HashMap::new();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        let name = part.name().map_err(damaged)?.to_string();
        let has_text = ["content.xml", "xl/sharedStrings.xml"].contains(&name.as_str())
            || name.starts_with("xl/worksheets/s");
        let mut xml = String::new();
        // What is encrypted or damaged is for calamine to name.
        if has_text
            && part.read_to_string(&mut xml).is_ok()
            && SIGNS.iter().any(|sign| xml.contains(sign))
        {
            changed.insert(index, (name, flatten(&xml)));
        }
    }
    if changed.is_empty() {
        return Ok(None);
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let Some((name, xml)) = changed.remove(&index) else {
            copy.raw_copy_file(archive.by_index(index).map_err(damaged)?).map_err(damaged)?;
            continue;
        };
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        copy.start_file(name, options).map_err(damaged)?;
        copy.write_all(xml.as_bytes()).map_err(damaged)?;
    }
    Ok(Some(copy.finish().map_err(damaged)?.into_inner()))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    tag.try_get_attribute(name)
        .ok()
        .flatten()
        .map_or_else(String::new, |one| one.value.into_owned())
}

/// An xlsx run gives its effects before its text. An ods span or cell names a style.
fn flatten(xml: &str) -> String {
    let mut reader = quick_xml::Reader::from_str(xml);
    let (mut flat, mut copied) = (String::with_capacity(xml.len()), 0);
    let (mut styles, mut style) = (HashMap::new(), String::new());
    let (mut run, mut cell) = (Effects::default(), Effects::default());
    // Where the text of each open element starts, and what is done to it.
    let mut open: Vec<(usize, Effects)> = Vec::new();
    while let Ok(event) = reader.read_event() {
        let end = usize::try_from(reader.buffer_position()).unwrap_or(xml.len());
        let mut raw =
            xml.get(std::mem::replace(&mut copied, end)..end).unwrap_or_default().to_owned();
        let mut effects = Effects::default();
        match &event {
            Event::Eof => break,
            Event::End(_) => {
                open.pop().into_iter().for_each(|(start, effects)| apply(effects, &mut flat, start))
            }
            Event::Start(tag) | Event::Empty(tag) => {
                let styled = |name| styles.get(&attribute(tag, name)).copied().unwrap_or_default();
                match tag.local_name().as_ref() {
                    "strike" => {
                        run.is_struck = !["0", "false"].contains(&attribute(tag, "val").as_str())
                    }
                    "vertAlign" => run.is_raised = attribute(tag, "val") == "superscript",
                    "r" | "si" | "c" => run = Effects::default(),
                    "t" => effects = run,
                    "span" => effects = styled("text:style-name"),
                    "p" => effects = cell,
                    "style" => style = attribute(tag, "style:name"),
                    "text-properties" => drop(styles.insert(style.clone(), effects_of(tag))),
                    "table-cell" => {
                        cell = Effects { is_raised: false, ..styled("table:style-name") };
                        // A value or a formula would be read in place of the text that is crossed out.
                        if cell.is_struck && matches!(event, Event::Start(_)) {
                            let repeats = attribute(tag, "table:number-columns-repeated")
                                .parse()
                                .unwrap_or(1_u32);
                            raw = format!(
                                r#"<table:table-cell office:value-type="string" table:number-columns-repeated="{repeats}">"#
                            );
                        }
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        flat += &raw;
        open.extend(matches!(event, Event::Start(_)).then_some((flat.len(), effects)));
    }
    flat + xml.get(copied..).unwrap_or_default()
}

fn effects_of(properties: &BytesStart<'_>) -> Effects {
    let position = attribute(properties, "style:text-position");
    let is_set = |name| !["", "none"].contains(&attribute(properties, name).as_str());
    Effects {
        is_raised: position.starts_with("super")
            || position.starts_with(|c| ('1'..='9').contains(&c)),
        is_struck: ["style:text-line-through-style", "style:text-line-through-type"]
            .into_iter()
            .any(is_set),
    }
}

/// Spells the `effects` of all that follows `start`. The `st` of 1st is no power.
fn apply(effects: Effects, flat: &mut String, start: usize) {
    if effects == Effects::default() || flat[start..].trim().is_empty() {
        return;
    }
    let text = flat.split_off(start);
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    *flat += &match text.chars().map(raised).collect::<Option<String>>() {
        _ if effects.is_struck => format!("~~{}~~", text.replace("~~", "")),
        Some(digits) => digits,
        None if text.contains(char::is_numeric) => format!("^({text})"),
        None => text,
    };
}
