//! Finds printed English in a picture, with Tesseract.

use skippy_protocol::Result;

use crate::{
    bench::{Bench, Program},
    unreadable,
};

pub(crate) const TESSERACT: Program =
    Program { name: "tesseract", package: "tesseract-ocr, or Homebrew's tesseract" };
/// Out of 100. Below this a line is more likely grass or gravel.
const LEAST_CONFIDENCE: f32 = 50.0;

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Columns and paragraphs, whichever way up they are.
    Page,
    Scattered,
}

pub(crate) async fn read(bench: &Bench, file: &str, layout: Layout) -> Result<String> {
    let mode = match layout {
        Layout::Page => "1",
        Layout::Scattered => "11",
    };
    let refusal = |complaint: String| {
        unreadable(format!("Tesseract failed: {}", complaint.lines().next().unwrap_or_default()))
    };
    let table = bench.run(TESSERACT, &[file, "-", "--psm", mode, "tsv"], refusal).await?;
    Ok(sure_lines(&table))
}

pub(crate) fn letters(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_alphanumeric()).count()
}

struct Word<'a> {
    line: [&'a str; 3],
    confidence: f32,
    text: &'a str,
}

fn sure_lines(table: &str) -> String {
    let words: Vec<_> = table.lines().filter_map(word).collect();
    let lines = words.chunk_by(|one, other| one.line == other.line).filter_map(|line| {
        let confidence = line.iter().map(|word| word.confidence).sum::<f32>() / line.len() as f32;
        let text = line.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
        (confidence >= LEAST_CONFIDENCE && letters(&text) > 1).then_some(text)
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn word(row: &str) -> Option<Word<'_>> {
    match row.split('\t').collect::<Vec<_>>()[..] {
        ["5", _, block, paragraph, line, .., confidence, text] if !text.trim().is_empty() => {
            Some(Word {
                line: [block, paragraph, line],
                confidence: confidence.parse().ok()?,
                text,
            })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubtful_word_stays_in_a_sure_line_and_a_doubtful_line_goes() {
        let rows =
            [(1, 96, "Total"), (1, 30, "£12.50"), (2, 35, "ae"), (3, 90, "|"), (4, 91, "Paid")];
        let row =
            |(line, sure, text)| format!("5\t1\t1\t1\t{line}\t1\t0\t0\t9\t9\t{sure}\t{text}\n");
        assert_eq!(sure_lines(&rows.map(row).concat()), "Total £12.50\nPaid");
    }
}
