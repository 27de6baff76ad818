//! The `skippy-files` program, which holds the parsers that are written in Rust. It takes a job and
//! a file, and prints the text, or fails with the reason.

mod document;
mod office;
mod pixels;
mod recording;
mod workbook;

use std::{
    env, fs,
    io::{self, Write},
    process::ExitCode,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use skippy_protocol::{Error, Result};

pub(crate) use self::{
    pixels::{GREY, SMALL, WHITES},
    recording::SPEECH,
};
use crate::unreadable;

pub(crate) const NAME: &str = "skippy-files";
/// The status with which Rust ends a program that panics.
pub(crate) const PANICKED: i32 = 101;

pub(crate) const TEXT: &str = "text";
pub(crate) const HTML: &str = "html";
pub(crate) const OFFICE: &str = "office";
pub(crate) const RECORDING: &str = "recording";
pub(crate) const PICTURE: &str = "picture";
/// libheif turns a photo upright, and may still copy the tag that says to turn it.
pub(crate) const UPRIGHT_PICTURE: &str = "upright-picture";

/// A width, in columns, that leaves nearly every paragraph on one line.
const UNWRAPPED: usize = 2_000;

pub fn run() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let (job, file) = (arguments.next().unwrap_or_default(), arguments.next().unwrap_or_default());
    let bytes = || fs::read(&file).map_err(|cause| Error::io("read its copy", &cause));
    let text = match job.to_str() {
        Some(TEXT) => bytes().map(|bytes| text(&bytes)),
        Some(HTML) => bytes().and_then(|bytes| html(&text(&bytes))),
        Some(OFFICE) => bytes().and_then(|bytes| office::read(&bytes)),
        Some(RECORDING) => recording::decode(file.as_ref()).map(|()| String::new()),
        Some(PICTURE) => bytes().and_then(|bytes| pixels::prepare(&bytes, true)),
        Some(UPRIGHT_PICTURE) => bytes().and_then(|bytes| pixels::prepare(&bytes, false)),
        _ => Err(unreadable("Skippy runs this program himself. Use `skippy read FILE`.")),
    };
    match text.and_then(print) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = write!(io::stderr(), "{error}");
            ExitCode::FAILURE
        }
    }
}

fn print(text: String) -> Result<()> {
    let mut output = io::stdout();
    let written = output.write_all(text.as_bytes()).and_then(|()| output.flush());
    written.map_err(|cause| Error::io("keep its text", &cause))
}

fn html(source: &str) -> Result<String> {
    let plain =
        html2text::config::plain().raw_mode(true).link_footnotes(false).allow_width_overflow();
    plain
        .string_from_read(source.as_bytes(), UNWRAPPED)
        .map_err(|_| unreadable("It is not laid out as a web page is."))
}

pub(crate) fn text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, true);
    // Where the bytes could be either, the English reading wins: "£" and not "Ł".
    let (text, ..) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}
