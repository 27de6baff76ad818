//! A file's name, as it is safe to show and to save under.

use super::File;
use crate::limits;

/// File systems allow 255, which leaves room to number a second copy.
const MOST_BYTES: usize = 200;
const LONGEST_ENDING: usize = 10;

/// One line, with no folder and no leading dot. It keeps its ending however long it is.
pub fn plain_name(name: &str) -> String {
    // These reverse the text after them, so that one ending could pass for another.
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let name = limits::one_line(&name.replace(['/', '\\'], "-").replace(reorders, ""));
    let name = name.trim_start_matches(['.', '-', ' ']);
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= LONGEST_ENDING);
    let (stem, ending) = name.split_at(dot.unwrap_or(name.len()));
    let stem = &stem[..stem.floor_char_boundary(MOST_BYTES - ending.len())];
    format!("{}{ending}", if stem.is_empty() { "File" } else { stem })
}

/// What stands for the words of a message that has only files.
pub fn names(files: &[File]) -> String {
    files.iter().map(|file| file.info.name.as_str()).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_leads_nowhere_and_is_otherwise_left_alone() {
        for (given, kept) in [
            ("Zoë's <b>bill</b> (2).PDF", "Zoë's <b>bill<-b> (2).PDF"),
            ("../../etc/passwd", "etc-passwd"),
            ("C:\\Users\\a.txt", "C:-Users-a.txt"),
            ("a\r\nb\0.txt", "a b .txt"),
            ("photo\u{202e}gpj.sh", "photogpj.sh"),
            ("..", "File"),
        ] {
            assert_eq!(plain_name(given), kept);
        }
        let long = plain_name(&format!("{}.docx", "日".repeat(300)));
        assert!(long.len() <= MOST_BYTES && long.ends_with("日.docx"));
    }
}
