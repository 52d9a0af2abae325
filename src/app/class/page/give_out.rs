//! Giving homework out: as links, as a file and on paper.

use std::fmt::Write;

use qrcodegen::QrCodeEcc;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{error::TeacherError, folder::ClassFolder};
use crate::{
    app::{
        output::Format,
        page::{Page, PageCall, Problem},
        render::TermStyle,
        worksheet::document::{self, SheetPart, WorksheetOutput},
    },
    lang::rules::RuleSet,
    school::{classroom::Handout, teach::worksheet::Worksheet},
};

/// The longest link that Google Classroom takes. A QR code holds more.
const LONGEST_LINK: usize = 2024;
/// What comes between the page's address and a packed handout.
const ROUTE: &str = "#/homework?work=";

/// The whole class's handout, packed, for a copy of the page to carry.
#[derive(Deserialize, TS)]
pub(crate) struct PackHomework {
    class: String,
    file: String,
}

impl PageCall for PackHomework {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        Ok(Handout::for_class(&ClassFolder::open(&self.class, page)?.homework(&self.file)?)
            .packed())
    }
}

/// One link for the class if that fits, or else one for each part of it; or one pupil's own link.
#[derive(Deserialize, TS)]
pub(crate) struct HomeworkLinks {
    class: String,
    file: String,
    /// Where pupils can open the page.
    address: String,
    /// The number of the pupil's sheet, or none for the class.
    sheet: Option<u32>,
}

#[derive(Serialize, TS)]
pub(crate) struct HomeworkLink {
    url: String,
    /// The names of those that it is for.
    pupils: Vec<String>,
}

impl PageCall for HomeworkLinks {
    type Reply = Vec<HomeworkLink>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        let address = self.address.trim().split('#').next().unwrap_or_default().replace(' ', "%20");
        let host = address.strip_prefix("https://").or(address.strip_prefix("http://"));
        if host.is_none_or(str::is_empty) {
            return Err(TeacherError::NoWebAddress.into());
        }
        let assignment = ClassFolder::open(&self.class, page)?.homework(&self.file)?;
        let handout = match self.sheet {
            Some(number) => Handout::for_pupil(&assignment, assignment.sheet(number)?),
            None => Handout::for_class(&assignment),
        };
        let parts = handout
            .parts(LONGEST_LINK.saturating_sub(address.len() + ROUTE.len()))
            .ok_or(TeacherError::TooLongForLink)?;
        let link = |part: &Handout| {
            let sheets = part.sheets().iter().filter_map(|it| assignment.sheet(it.number).ok());
            let pupils = sheets.map(|sheet| sheet.pupil.name.clone()).collect();
            HomeworkLink { url: format!("{address}{ROUTE}{}", part.packed()), pupils }
        };
        Ok(parts.iter().map(link).collect())
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct QrCode {
    text: String,
}

#[derive(Serialize, TS)]
pub(crate) struct QrPicture {
    /// The side, in modules, without the blank border.
    size: i32,
    /// An SVG path of the dark modules.
    path: String,
}

impl PageCall for QrCode {
    type Reply = QrPicture;

    fn call(self, _: &mut Page) -> Result<QrPicture, Problem> {
        let code = qrcodegen::QrCode::encode_text(&self.text, QrCodeEcc::Low)
            .map_err(|_| TeacherError::TooLongForQrCode)?;
        let (size, mut path) = (code.size(), String::new());
        for (x, y) in (0..size * size)
            .map(|at| (at % size, at / size))
            .filter(|&(x, y)| code.get_module(x, y))
        {
            write!(path, "M{x} {y}h1v1h-1z").expect("a string takes any text");
        }
        Ok(QrPicture { size, path })
    }
}

/// A document for the whole class, from the questions as they were set.
#[derive(Deserialize, TS)]
pub(crate) struct PrintHomework {
    class: String,
    file: String,
    wanted: Printable,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum Printable {
    Sheets,
    SheetsWithExample,
    Key,
    /// A blank table in CSV.
    Table,
}

impl PageCall for PrintHomework {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let assignment = ClassFolder::open(&self.class, page)?.homework(&self.file)?;
        let rules = &assignment.rule_set(page.loader())?;
        let sheets = assignment.worksheets(
            self.wanted == Printable::SheetsWithExample,
            rules,
            &page.budget(),
        )?;
        let part = match self.wanted {
            Printable::Sheets | Printable::SheetsWithExample => SheetPart::Questions,
            Printable::Key => SheetPart::Key,
            Printable::Table => SheetPart::Table,
        };
        Ok(document(&sheets, &assignment.title, rules, part))
    }
}

/// A child's sheet does not say how hard it is.
pub(super) fn document(
    sheets: &[Worksheet],
    title: &str,
    rules: &RuleSet,
    part: SheetPart,
) -> String {
    let format = if part == SheetPart::Table { Format::Csv } else { Format::Html };
    let (rules_name, title) = (rules.name.as_str(), Some(title));
    let output =
        WorksheetOutput { sheets, rules_name, title, shows_difficulty: false, part, format };
    document::written(output, TermStyle::PLAIN)
}
