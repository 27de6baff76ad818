//! The text in a photo or a screenshot.

use skippy_protocol::Result;

use crate::{
    bench::{Bench, INPUT, Program},
    helper,
    ocr::{self, Layout, letters},
    unreadable,
};

pub(crate) const FROM_HEIC: Program =
    Program { name: "heif-convert", package: "libheif-examples, or Homebrew's libheif" };
/// With fewer letters than this, it is no picture of a page.
const A_PAGE: usize = 100;

pub(crate) async fn read(bench: &Bench, heic: bool) -> Result<String> {
    let size = if heic {
        let refusal =
            |_| unreadable("It is cut short, or this libheif cannot decode it. Send it as a JPEG.");
        bench.run(FROM_HEIC, &["-q", "95", INPUT, "photo.jpg"], refusal).await?;
        // The pictures of a burst are numbered.
        let photo = if bench.has("photo.jpg") { "photo.jpg" } else { "photo-1.jpg" };
        bench.run_helper(helper::UPRIGHT_PICTURE, photo).await?
    } else {
        bench.run_helper(helper::PICTURE, INPUT).await?
    };
    let mut text = ocr::read(bench, helper::GREY, Layout::Page).await?;
    if letters(&text) < A_PAGE {
        let captions = ocr::read(bench, helper::WHITES, Layout::Scattered).await?;
        text = std::cmp::max_by_key(captions, text, |text| letters(text));
    }
    Ok(match text.as_str() {
        "" => format!("(A picture of {size} pixels, in which no text could be made out.)"),
        _ => format!(
            "(A picture of {size} pixels. This is only its text, and some may be missed or misread.)\n{text}"
        ),
    })
}
