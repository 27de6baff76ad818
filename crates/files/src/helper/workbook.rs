//! An Excel workbook as text: a line for each row, with tabs between its cells.

use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxError};
use skippy_protocol::Result;

use crate::unreadable;

pub(super) fn read(bytes: &[u8]) -> Result<String> {
    sheets(bytes).map_err(|cause| {
        unreadable(format!("It is not a sound xlsx workbook ({cause}). Save it again as one."))
    })
}

fn sheets(bytes: &[u8]) -> Result<String, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut text = String::new();
    for Sheet { name, typ, visible } in workbook.sheets_metadata().to_vec() {
        if typ != SheetType::WorkSheet {
            continue;
        }
        let kind = if visible == SheetVisible::Visible { "Sheet" } else { "Hidden sheet" };
        // Cell by cell, as a grid that reached one stray cell could be billions of them.
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        let mut last = None;
        while let Some(cell) = cells.next_cell_with_formula()? {
            let shown = match (Data::from(cell.value), cell.formula) {
                (Data::Empty, Some(formula)) => format!("(not worked out: ={formula})"),
                (Data::Empty, None) => continue,
                (value, _) => shown(&value),
            };
            if last.is_none() {
                text += &format!("({kind} \"{name}\")");
            }
            let (row, column) = cell.pos;
            let from = last.replace(cell.pos).filter(|last| last.0 == row).map(|last| last.1);
            text.extend(from.is_none().then_some('\n'));
            text += &"\t".repeat(column.saturating_sub(from.unwrap_or(0)) as usize);
            text += &shown.replace(['\t', '\r', '\n'], " ");
        }
        text.extend(last.map(|_| "\n\n"));
    }
    Ok(text)
}

fn shown(value: &Data) -> String {
    match value {
        // A spreadsheet keeps 15 digits, and so never shows 0.30000000000000004.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(moment) => time(moment),
        other => other.to_string(),
    }
}

fn time(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        let seconds = (days.abs() * 86_400.0).round() as u64;
        let sign = if days < 0.0 { "-" } else { "" };
        return format!("{sign}{}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    match (hour, minute, second) {
        (0, 0, 0) => date,
        _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
    }
}

#[cfg(test)]
mod tests {
    use calamine::ExcelDateTimeType::{DateTime, TimeDelta};

    use super::*;

    #[test]
    fn a_value_is_shown_as_a_spreadsheet_would_show_it() {
        let moment =
            |days, kind, on_a_mac| Data::DateTime(ExcelDateTime::new(days, kind, on_a_mac));
        for (value, expected) in [
            (Data::Float(0.1 + 0.2), "0.3"),
            (Data::Float(447_700_900_123.0), "447700900123"),
            (moment(46_087.0, DateTime, false), "2026-03-06"),
            (moment(44_625.0, DateTime, true), "2026-03-06"),
            (moment(46_087.645_833_333_33, DateTime, false), "2026-03-06 15:30:00"),
            (moment(0.375, DateTime, false), "9:00:00"),
            (moment(1.5, TimeDelta, false), "36:00:00"),
        ] {
            assert_eq!(shown(&value), expected);
        }
    }
}
