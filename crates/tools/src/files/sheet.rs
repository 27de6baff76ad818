//! A spreadsheet. In xlsx a cell says what it is, so no text is ever taken for a formula or a date.

use rust_xlsxwriter::{Format, Workbook, XlsxError};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, Result};

pub(super) type Row = Vec<Option<Cell>>;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Cell {
    Text(String),
    Number(f64),
}

pub(super) fn workbook(rows: &[Row]) -> Result<Vec<u8>> {
    let write = || {
        let (mut workbook, formats) = (Workbook::new(), [Format::new().set_bold(), Format::new()]);
        let sheet = workbook.add_worksheet();
        for (cells, row) in rows.iter().zip(0..) {
            let format = &formats[usize::from(row > 0)];
            for (cell, column) in cells.iter().zip(0..=u16::MAX) {
                match cell {
                    Some(Cell::Text(text)) => {
                        sheet.write_string_with_format(row, column, text, format)?
                    }
                    Some(Cell::Number(number)) => {
                        sheet.write_number_with_format(row, column, *number, format)?
                    }
                    None => continue,
                };
            }
        }
        sheet.autofit();
        workbook.save_to_buffer()
    };
    write().map_err(|cause: XlsxError| {
        Error::new(ErrorCode::Invalid, format!("The sheet could not be made. {cause}"))
    })
}

/// As it would be read back.
pub(super) fn text(rows: &[Row]) -> String {
    let shown = |cell: &Option<Cell>| match cell {
        Some(Cell::Text(text)) => text.clone(),
        Some(Cell::Number(number)) => number.to_string(),
        None => String::new(),
    };
    rows.iter().map(|cells| cells.iter().map(shown).collect::<Vec<_>>().join("\t") + "\n").collect()
}
