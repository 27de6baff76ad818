use skippy_doors::{Check, Verdict, checkup};
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{console, session::Session, speech::cache};

pub async fn run(session: &Session) -> Result<()> {
    let mut unwell = Vec::new();
    let mut printed = Ok(());
    checkup(&session.home, &session.link, &cache()?, |Check { subject, verdict }| {
        let (mark, detail) = match verdict {
            Verdict::Well(detail) => ("ok", detail + "."),
            Verdict::Note(detail) => ("note", detail + "."),
            Verdict::Unwell(error) => {
                unwell.push(subject);
                ("FAIL", error.message)
            }
        };
        printed = console::print(format_args!("{mark:<5} {subject:<12} {detail}\n"));
    })
    .await;
    printed?;
    if unwell.is_empty() {
        return Ok(());
    }
    Err(Error::new(ErrorCode::Invalid, format!("These need attention: {}.", unwell.join(", "))))
}
