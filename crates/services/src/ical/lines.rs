//! A file's bytes as components and their properties, each with the line where it begins.

use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8};
use skippy_protocol::{Error, ErrorCode, Result};

const COMPONENTS: [&str; 4] = ["VEVENT", "VTIMEZONE", "STANDARD", "DAYLIGHT"];
const TIMES: [&str; 5] = ["DTSTART", "DTEND", "RECURRENCE-ID", "RDATE", "EXDATE"];
const OTHERS: [&str; 16] = [
    "BEGIN",
    "DURATION",
    "END",
    "EXRULE",
    "LOCATION",
    "METHOD",
    "RRULE",
    "SEQUENCE",
    "STATUS",
    "SUMMARY",
    "TRANSP",
    "TZID",
    "TZOFFSETFROM",
    "TZOFFSETTO",
    "UID",
    "X-MICROSOFT-CDO-ALLDAYEVENT",
];
const DEEPEST: usize = 8;

/// It holds only the properties and components that Skippy uses.
pub struct Component {
    pub name: String,
    pub line: usize,
    properties: Vec<Property>,
    children: Vec<Component>,
}

pub struct Property {
    pub name: &'static str,
    pub line: usize,
    parameters: String,
    pub value: String,
}

impl Component {
    /// An empty property counts as absent.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(move |it| it.name == name && !it.value.is_empty())
    }

    pub fn get(&self, name: &str) -> Option<&Property> {
        self.all(name).next()
    }

    pub fn says(&self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|property| property.value.eq_ignore_ascii_case(value))
    }

    pub fn required(&self, name: &str) -> Result<&Property> {
        self.get(name).ok_or_else(|| fault(self.line, format!("this {} has no {name}", self.name)))
    }

    pub fn parts(&self, name: &str) -> impl Iterator<Item = &Component> {
        self.children.iter().filter(move |child| child.name == name)
    }
}

impl Property {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        let parameters = self.parameters.split(outside_quotes(';'));
        let mut pairs = parameters.filter_map(|parameter| parameter.split_once('='));
        let (_, value) = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim().trim_matches('"'))
    }

    pub fn has(&self, name: &str, value: &str) -> bool {
        self.parameter(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
    }

    pub fn fault(&self, problem: impl Display) -> Error {
        fault(self.line, format!("{} {problem}", self.name))
    }
}

pub fn fault(line: usize, problem: impl Display) -> Error {
    let message = format!(
        "Line {line}: {problem}. Nothing was imported. Correct it, or export the calendar again."
    );
    Error::new(ErrorCode::Invalid, message)
}

/// The file's `VCALENDAR`s.
pub fn calendars(bytes: &[u8]) -> Result<Vec<Component>> {
    let decoded;
    let bytes = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => &bytes[mark..],
        Some((encoding, _)) => {
            decoded = encoding.decode(bytes).0;
            decoded.as_bytes()
        }
        None => bytes,
    };
    let not_a_calendar = |line| fault(line, "a calendar file must start with BEGIN:VCALENDAR");
    let (mut open, mut calendars) = (Vec::<Component>::new(), Vec::new());
    for (line, content) in unfold(bytes) {
        // Files that were joined end to end each bring their own byte order mark.
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&content).trim_ascii();
        if content.is_empty() {
            continue;
        }
        if open.is_empty() && !content.eq_ignore_ascii_case(b"BEGIN:VCALENDAR") {
            // Feeds often end with a comment, but an event there would be lost.
            if calendars.is_empty() || content.eq_ignore_ascii_case(b"BEGIN:VEVENT") {
                return Err(not_a_calendar(line));
            }
            continue;
        }
        let Some(property) = property(line, content)? else { continue };
        match property.name {
            "BEGIN" => {
                let name = property.value.to_uppercase();
                let inside = open.last().filter(|parent| {
                    open.len() == DEEPEST || name == "VEVENT" && parent.name != "VCALENDAR"
                });
                if let Some(parent) = inside {
                    return Err(unclosed(parent, line));
                }
                open.push(Component { name, line, properties: Vec::new(), children: Vec::new() });
            }
            "END" => match (open.pop(), open.last_mut()) {
                (Some(ended), _) if !ended.name.eq_ignore_ascii_case(&property.value) => {
                    return Err(unclosed(&ended, line));
                }
                (ended, Some(parent)) => {
                    parent.children.extend(ended.filter(|it| COMPONENTS.contains(&&*it.name)));
                }
                (ended, None) => calendars.extend(ended),
            },
            _ => {
                if let Some(component) = open.last_mut() {
                    component.properties.push(property);
                }
            }
        }
    }
    match open.last() {
        Some(cut) => Err(fault(cut.line, format!("the file stops inside this {:.40}", cut.name))),
        None if calendars.is_empty() => Err(not_a_calendar(1)),
        None => Ok(calendars),
    }
}

fn unclosed(open: &Component, line: usize) -> Error {
    fault(line, format!("the {:.40} that begins on line {} has not ended", open.name, open.line))
}

/// It joins bytes, because a fold may fall inside a character.
pub fn unfold(bytes: &[u8]) -> impl Iterator<Item = (usize, Vec<u8>)> {
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = bytes.split(move |&byte| byte == ending).map(|mut line| {
        while let [rest @ .., b'\r'] = line {
            line = rest;
        }
        line
    });
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut joined = first.to_vec();
        while let Some((_, more)) = lines.next_if(|(_, line)| matches!(line, [b' ' | b'\t', ..])) {
            joined.extend(more.iter().skip(1));
        }
        Some((number, joined))
    })
}

/// None for a property that Skippy has no use for.
fn property(line: usize, content: &[u8]) -> Result<Option<Property>> {
    let malformed = || fault(line, "this is not of the form NAME:VALUE");
    let end = content.iter().position(|byte| matches!(byte, b':' | b';')).ok_or_else(malformed)?;
    let (name, rest) = content.split_at(end);
    let name = name.trim_ascii();
    if !name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)) {
        return Err(malformed());
    }
    let mut known = TIMES.into_iter().chain(OTHERS);
    let Some(name) = known.find(|known| name.eq_ignore_ascii_case(known.as_bytes())) else {
        return Ok(None);
    };
    let rest = str::from_utf8(rest).map_err(|_| fault(line, "the text is not saved as UTF-8"))?;
    // A time holds no colon, but Outlook leaves one bare in a zone's name, or misplaces a quote.
    let is_zoned = TIMES.contains(&name) && rest.starts_with(';');
    let split = if is_zoned { rest.rsplit_once(':') } else { rest.split_once(outside_quotes(':')) };
    let (parameters, value) = split.ok_or_else(malformed)?;
    Ok(Some(Property { name, line, parameters: parameters.into(), value: value.trim().into() }))
}

fn outside_quotes(separator: char) -> impl FnMut(char) -> bool {
    let mut quoted = false;
    move |letter| {
        quoted ^= letter == '"';
        letter == separator && !quoted
    }
}
