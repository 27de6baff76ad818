//! A PDF's text, through Poppler. A page that has next to none is taken for a scan.

use skippy_protocol::{Error, Result};

use crate::{
    bench::{Bench, INPUT, Program},
    cut_short, encrypted, holds,
    ocr::{self, Layout, letters},
    unreadable,
};

const POPPLER: &str = "poppler-utils, or Homebrew's poppler";
const INFO: Program = Program { name: "pdfinfo", package: POPPLER };
pub(crate) const TO_TEXT: Program = Program { name: "pdftotext", package: POPPLER };
const TO_PICTURE: Program = Program { name: "pdftoppm", package: POPPLER };

/// The end mark is within this many bytes of the end.
const TAIL: usize = 4_096;
/// A scanner's stamp or a page number has fewer letters than this.
const SPARSE: usize = 100;
/// In rows.
const A_TABLE: usize = 2;
const MOST_COLUMNS_OF_PROSE: usize = 3;
/// Each takes a few seconds.
const MOST_SCANS: usize = 50;
/// About 300 dots an inch on A4.
const LONGER_SIDE: &str = "3400";

pub(crate) async fn read(bench: &Bench, bytes: &[u8]) -> Result<String> {
    // Poppler would give the pages that are left, and no sign that there were more.
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    if !holds(&bytes[end.saturating_sub(TAIL)..end], b"%%EOF") {
        return Err(cut_short());
    }
    let mut pages = typed_pages(bench).await?;
    let mut has_text = pages.iter().any(|page| letters(page) > 0);
    let mut failure = None;
    let sparse = pages.iter_mut().zip(1..).filter(|(page, _)| letters(page) < SPARSE);
    for (count, (page, number)) in sparse.enumerate() {
        if count == MOST_SCANS {
            failure = Some(unreadable(format!("Only {MOST_SCANS} scans are read in one file.")));
        }
        let scanned = match failure.clone() {
            Some(failure) => Err(failure),
            None => scan(bench, number).await,
        };
        match scanned {
            Ok(text) if letters(&text) > 2 * letters(page) => {
                *page = format!(
                    "(This page is a scan, so some of it may be missed or misread.)\n{text}"
                );
                has_text = true;
            }
            Ok(_) if letters(page) == 0 => *page += "(No text on this page could be made out.)",
            Ok(_) => {}
            Err(error) => {
                *page += &format!("\n(If this page is a scan, it was not read. {error})");
                failure = Some(error);
            }
        }
    }
    if !has_text {
        return Err(failure.unwrap_or_else(|| unreadable("No text in it could be made out.")));
    }
    Ok(numbered(&pages))
}

/// The order of writing follows columns of prose. It also parts a form's answers from its questions
/// and hides a table's empty cells, so those are given as they are laid out.
async fn typed_pages(bench: &Bench) -> Result<Vec<String>> {
    let info = bench.run(INFO, &[INPUT], refusal).await?;
    let form = info.lines().rev().find_map(|line| line.strip_prefix("Form:")).map(str::trim);
    let laid_out = pages(bench, "-layout").await?;
    Ok(match form {
        Some("XFA") => {
            let note = "(Some of this form may show only in Adobe's reader.)";
            laid_out.iter().map(|page| format!("{page}\n{note}")).collect()
        }
        Some("AcroForm") => laid_out,
        _ => {
            let both = pages(bench, "-raw").await?.into_iter().zip(laid_out);
            both.map(|(written, laid_out)| if has_table(&laid_out) { laid_out } else { written })
                .collect()
        }
    })
}

async fn pages(bench: &Bench, order: &str) -> Result<Vec<String>> {
    let text = bench.run(TO_TEXT, &[order, "-enc", "UTF-8", INPUT, "-"], refusal).await?;
    Ok(text.split_terminator('\u{c}').map(|page| page.trim_matches('\n').to_owned()).collect())
}

fn has_table(laid_out: &str) -> bool {
    laid_out.lines().filter(|line| is_row(line)).count() >= A_TABLE
}

/// It has more columns than prose does, or a number that stands apart as a statement's do.
fn is_row(line: &str) -> bool {
    let is_figure = |cell: &&str| {
        cell.contains(char::is_numeric) && cell.chars().filter(|it| it.is_alphabetic()).count() <= 3
    };
    let cells: Vec<_> = line.split("  ").filter(|cell| !cell.trim().is_empty()).collect();
    cells.len() > MOST_COLUMNS_OF_PROSE || cells.iter().skip(1).any(is_figure)
}

async fn scan(bench: &Bench, page: usize) -> Result<String> {
    let page = page.to_string();
    let arguments =
        ["-f", &page, "-l", &page, "-gray", "-scale-to", LONGER_SIDE, "-singlefile", INPUT, "page"];
    bench.run(TO_PICTURE, &arguments, refusal).await?;
    ocr::read(bench, "page.pgm", Layout::Page).await
}

fn numbered(pages: &[String]) -> String {
    if let [only] = pages {
        return only.clone();
    }
    let pages = pages.iter().zip(1..).map(|(page, number)| format!("(Page {number})\n{page}"));
    pages.collect::<Vec<_>>().join("\n\n")
}

fn refusal(complaint: String) -> Error {
    if complaint.contains("Incorrect password") { encrypted() } else { cut_short() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_told_from_columns_of_prose() {
        assert!(has_table("Rent     700.00\nPay   900 GBP"));
        assert!(has_table("    Mon   Tue   Wed   Thu\nBins   Leo   Maya   Rosa"));
        assert!(!has_table("It was a long     and in 2020 we\nwinter, and so     moved house"));
    }
}
