//! QR codes, as rows in which true is dark.

use qrcode::{Color, EcLevel, QrCode};
use skippy_protocol::{Error, ErrorCode, Result};

pub(crate) fn rows(text: &str) -> Result<Vec<Vec<bool>>> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).map_err(|cause| {
        Error::new(ErrorCode::TooLarge, format!("That does not fit a QR code: {cause}."))
    })?;
    let row = |colours: &[Color]| colours.iter().map(|&colour| colour == Color::Dark).collect();
    Ok(code.to_colors().chunks(code.width()).map(row).collect())
}
