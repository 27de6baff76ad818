use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};
use skippy_protocol::app::Step;

use crate::job::Job;

/// A file's SHA-256 in hexadecimal.
pub(crate) fn sha256(path: &Path, job: &mut Job) -> io::Result<String> {
    let file = File::open(path)?;
    let total = file.metadata()?.len();
    let mut reader = BufReader::with_capacity(1 << 20, file);
    let mut hasher = Sha256::new();
    let mut done = 0;
    loop {
        let block = reader.fill_buf()?;
        if block.is_empty() {
            return Ok(hex::encode(hasher.finalize()));
        }
        hasher.update(block);
        let length = block.len();
        reader.consume(length);
        done += length as u64;
        job.advance(Step::Checking, done, total)?;
    }
}
