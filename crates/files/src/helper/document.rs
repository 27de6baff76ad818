//! A Word document's text, as it reads with its tracked changes accepted.

use std::io::{BufRead, BufReader};

use quick_xml::{Reader, escape::unescape, events::Event};
use skippy_protocol::Result;

use super::office::Package;
use crate::cut_short;

/// The parts that hold text, each with what it is introduced by.
const PARTS: [(&str, &str); 6] = [
    ("document", ""),
    ("footnotes", "(Footnotes)\n"),
    ("endnotes", "(Endnotes)\n"),
    ("comments", "(Comments)\n"),
    ("header", "(Header)\n"),
    ("footer", "(Footer)\n"),
];
/// Text that was deleted or moved, the second copy of a text box, and the list of tab stops.
const UNSEEN: [&str; 4] = ["del", "moveFrom", "Fallback", "tabs"];

pub(super) fn read(package: &mut Package, parts: &[String]) -> Result<String> {
    let mut sections = Vec::new();
    for (kind, heading) in PARTS {
        for name in parts.iter().filter(|name| kind_of(name) == Some(kind)) {
            let part = package.by_name(name).map_err(|_| cut_short())?;
            let text = words(BufReader::new(part)).map_err(|_| cut_short())?;
            let section = format!("{heading}{}\n", text.trim_start_matches('\n').trim_end());
            if !text.trim().is_empty() && !sections.contains(&section) {
                sections.push(section);
            }
        }
    }
    Ok(sections.join("\n"))
}

/// "header", of "word/header2.xml".
fn kind_of(part: &str) -> Option<&str> {
    Some(part.strip_prefix("word/")?.strip_suffix(".xml")?.trim_end_matches(char::is_numeric))
}

fn words(xml: impl BufRead) -> quick_xml::Result<String> {
    let mut reader = Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut text) = (Vec::new(), String::new());
    let (mut in_text, mut cells, mut spanned) = (false, 0_usize, 0);
    loop {
        buffer.clear();
        let line_end = if cells > 0 { ' ' } else { '\n' };
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) => match element.local_name().as_ref() {
                "t" => in_text = true,
                "tc" => cells += 1,
                "tab" | "ptab" => text.push(if cells > 0 { ' ' } else { '\t' }),
                "br" | "cr" => text.push(line_end),
                "noBreakHyphen" => text.push('-'),
                "den" => text.push('/'),
                "sym" | "checkBox" | "ddList" => text.push_str("(unread mark)"),
                "gridSpan" | "gridBefore" => {
                    let columns = element.try_get_attribute("w:val")?;
                    let columns = columns.and_then(|it| it.value.parse::<u8>().ok()).unwrap_or(1);
                    match element.local_name().as_ref() {
                        "gridSpan" => spanned = usize::from(columns.saturating_sub(1)),
                        _ => text.push_str(&"\t".repeat(columns.into())),
                    }
                }
                "numPr" => text.push_str("- "),
                name if UNSEEN.contains(&name) => {
                    reader.read_to_end_into(element.name(), &mut Vec::new())?;
                }
                _ => {}
            },
            Event::End(element) => match element.local_name().as_ref() {
                "t" => in_text = false,
                "p" => text.push(line_end),
                "tc" => {
                    cells = cells.saturating_sub(1);
                    end_with(&mut text, &[' '], '\t');
                    text.push_str(&"\t".repeat(std::mem::take(&mut spanned)));
                }
                "tr" => end_with(&mut text, &[' ', '\t'], line_end),
                _ => {}
            },
            Event::Text(words) if in_text => text.push_str(&words),
            Event::CData(words) if in_text => text.push_str(&words),
            Event::GeneralRef(name) if in_text => {
                text.push_str(&unescape(&format!("&{};", &*name))?)
            }
            Event::Eof => return Ok(text),
            _ => {}
        }
    }
}

fn end_with(text: &mut String, in_place_of: &[char], end: char) {
    text.truncate(text.trim_end_matches(in_place_of).len());
    text.push(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_as_it_would_on_the_page() {
        let xml = r#"<w:body>
            <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:t>Fish &amp; chips on </w:t>
                <w:del><w:t>Friday</w:t></w:del><w:ins><w:t>Thurs</w:t></w:ins><w:t>day</w:t>
                <w:instrText>PAGE</w:instrText></w:p>
            <w:p><w:numPr/><w:t>Caf&#233;</w:t><mc:Fallback><w:t>Café</w:t></mc:Fallback></w:p>
            <w:tbl><w:tr><w:tc><w:p><w:t>Leo</w:t></w:p><w:p><w:t>Maya</w:t></w:p></w:tc>
                <w:tc><w:gridSpan w:val="2"/><w:p/></w:tc><w:tc><w:p><w:t>4</w:t></w:p></w:tc></w:tr></w:tbl></w:body>"#;
        assert_eq!(
            words(xml.as_bytes()).unwrap(),
            "Fish & chips on Thursday\n- Café\nLeo Maya\t\t\t4\n"
        );
    }
}
