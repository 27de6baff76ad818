//! Makes a JPEG or a PNG ready for OCR and for a model: upright, and of a size that suits each.

use std::io::Cursor;

use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageError, ImageReader, ImageResult, Luma, LumaA, Rgb,
    RgbImage, Rgba,
    imageops::{self, FilterType},
};
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{cut_short, holds, unreadable};

pub(crate) const GREY: &str = "grey.png";
/// Only what was nearly white, in black. Captions on photos are white.
pub(crate) const WHITES: &str = "whites.png";
/// For a model that can see.
pub(crate) const SMALL: &str = "small.jpg";

/// Models scale down anything larger.
const SMALL_SIDE: u32 = 1568;
const NEARLY_WHITE: u8 = 225;
/// The largest that a phone takes has 200 million.
const MOST_PIXELS: u64 = 250_000_000;
/// OCR gains nothing from more, and misses the small print of a screenshot with fewer.
const USEFUL_PIXELS: std::ops::RangeInclusive<f64> = 2e6..=13e6;
const MOST_ENLARGEMENT: f64 = 3.0;

/// Writes the three files, and gives the picture's size in words.
pub(super) fn prepare(bytes: &[u8], obey_tag: bool) -> Result<String> {
    if is_cut_jpeg(bytes) {
        return Err(cut_short());
    }
    let picture = decode(bytes, obey_tag).map_err(|cause| match cause {
        ImageError::Limits(_) => {
            Error::new(ErrorCode::TooLarge, "It has too many pixels. Send a smaller copy.")
        }
        ImageError::Unsupported(_) => unreadable("It is in a rare form. Save it again as a JPEG."),
        _ => cut_short(),
    })?;
    let size = format!("{} by {}", picture.width(), picture.height());
    let unsaved = |cause| Error::io("save a copy", &std::io::Error::other(cause));
    small(&picture).save(SMALL).map_err(unsaved)?;
    let mut grey = resized(grey(picture));
    let save = |picture: &GrayImage, name| picture.save(name).map_err(unsaved);
    save(&grey, GREY)?;
    grey.iter_mut().for_each(|level| *level = if *level > NEARLY_WHITE { 0 } else { u8::MAX });
    save(&grey, WHITES)?;
    Ok(size)
}

fn decode(bytes: &[u8], obey_tag: bool) -> ImageResult<DynamicImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let kind = image::error::LimitErrorKind::DimensionError;
        return Err(ImageError::Limits(image::error::LimitError::from_kind(kind)));
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if obey_tag {
        picture.apply_orientation(orientation);
    }
    Ok(picture)
}

/// The decoder would fill the missing part with grey.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(b"\xff\xd8") else { return false };
    // The segments before the scan are stepped over, since one may hold a whole thumbnail.
    while let [0xff, marker, high, low, ..] = *rest
        && !matches!(marker, 0xda | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !holds(rest, b"\xff\xd9")
}

fn small(picture: &DynamicImage) -> RgbImage {
    let side = SMALL_SIDE.min(picture.width().max(picture.height()));
    let picture = picture.thumbnail(side, side).into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let Rgba([red, green, blue, opacity]) = picture[(x, y)];
        Rgb([red, green, blue].map(|level| on_white(level, opacity)))
    })
}

fn grey(picture: DynamicImage) -> GrayImage {
    let picture = picture.into_luma_alpha8();
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        let LumaA([level, opacity]) = picture[(x, y)];
        Luma([on_white(level, opacity)])
    })
}

fn on_white(level: u8, opacity: u8) -> u8 {
    u8::MAX - (u16::from(u8::MAX - level) * u16::from(opacity) / 255) as u8
}

fn resized(picture: GrayImage) -> GrayImage {
    let pixels = picture.len() as f64;
    let wanted = pixels.clamp(*USEFUL_PIXELS.start(), *USEFUL_PIXELS.end());
    let scale = (wanted / pixels).sqrt().min(MOST_ENLARGEMENT);
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (f64::from(side) * scale).ceil() as u32);
    match USEFUL_PIXELS.contains(&pixels) {
        true => picture,
        false => imageops::resize(&picture, width, height, FilterType::Triangle),
    }
}
