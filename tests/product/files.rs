//! `skippy read`, on files that are made here.

use std::{
    fs,
    io::{Cursor, Write},
    process::Command,
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::household::{Household, Run};

const BILL: &str = "The plumber is owed 240 pounds";

/// A PDF with these drawing instructions for each page. They may place the picture `/Scan`.
fn pdf(pages: &[&str], scan: &[u8], [width, height]: [usize; 2]) -> Vec<u8> {
    let stream = |keys: &str, bytes: &[u8]| {
        let head = format!("<<{keys} /Length {}>>\nstream\n", bytes.len());
        [head.as_bytes(), bytes, b"\nendstream"].concat()
    };
    let kids: Vec<_> = (0..pages.len()).map(|page| format!("{} 0 R", 5 + 2 * page)).collect();
    let picture = format!("/Subtype /Image /Width {width} /Height {height} /BitsPerComponent 8");
    let mut objects = vec![
        b"<</Type /Catalog /Pages 2 0 R>>".to_vec(),
        format!("<</Type /Pages /Count {} /Kids [{}]>>", pages.len(), kids.join(" ")).into(),
        b"<</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>".to_vec(),
        stream(&format!("{picture} /ColorSpace /DeviceGray"), scan),
    ];
    for page in pages {
        let resources = "/Resources <</Font <</F 3 0 R>> /XObject <</Scan 4 0 R>>>>";
        let contents = format!("/Contents {} 0 R /MediaBox [0 0 600 400]", objects.len() + 2);
        objects.push(format!("<</Type /Page /Parent 2 0 R {resources} {contents}>>").into());
        objects.push(stream("", page.as_bytes()));
    }
    let (mut file, mut index) = (b"%PDF-1.4\n".to_vec(), "0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, at) = (objects.len() + 1, file.len());
    let trailer = format!("trailer\n<</Size {size} /Root 1 0 R>>\nstartxref\n{at}\n%%EOF\n");
    file.extend(format!("xref\n0 {size}\n{index}{trailer}").bytes());
    file
}

fn typed(words: &str) -> String {
    format!("BT /F 18 Tf 60 300 Td ({words}) Tj ET")
}

fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Household {
    pub async fn read(&self, name: &str, bytes: &[u8]) -> Run {
        fs::write(self.path(name), bytes).unwrap();
        self.skippy(&["read", "--", name]).await
    }

    /// Runs a program, and gives the file that it made.
    fn make(&self, command: &str, made: &str) -> Vec<u8> {
        let words: Vec<_> = command.split(' ').collect();
        let run = Command::new(words[0]).args(&words[1..]).current_dir(self.path("")).output();
        assert!(run.unwrap().status.success(), "{command}");
        fs::read(self.path(made)).unwrap()
    }

    /// The bill as a picture of 1,200 by 800, in one of pdftoppm's formats.
    pub fn picture(&self, format: &str, ending: &str) -> Vec<u8> {
        fs::write(self.path("bill.pdf"), pdf(&[&typed(BILL)], &[0], [1, 1])).unwrap();
        let command = format!("pdftoppm -{format} -r 144 -singlefile bill.pdf bill");
        self.make(&command, &format!("bill.{ending}"))
    }
}

#[tokio::test]
async fn text_is_the_same_however_it_was_saved() {
    let home = Household::new().await;
    let text = "Café;=1+1\nCrème brûlée à emporter;12,50 €\n";
    let windows = text.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = encoding_rs::WINDOWS_1252.encode(&windows).0.into();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), wide, legacy] {
        assert_eq!(home.read("-$(menu).csv", &bytes).await.ok(), text);
    }
    assert_eq!(home.read("pounds.csv", b"Milk,\xa31.10\r\n").await.ok(), "Milk,£1.10\n");
}

#[tokio::test]
async fn a_pdf_gives_its_typed_pages_and_its_scanned_ones() {
    let home = Household::new().await;
    let grey = home.picture("gray", "pgm");
    let scan = &grey[grey.len() - 1_200 * 800..];
    let file = pdf(&[&typed("Dear Rosa"), "600 0 0 400 0 0 cm /Scan Do"], scan, [1_200, 800]);
    let note = "(This page is a scan, so some of it may be missed or misread.)";
    let expected = format!("(Page 1)\nDear Rosa\n\n(Page 2)\n{note}\n{BILL}\n");
    assert_eq!(home.read("letter.pdf", &file).await.ok(), expected);
}

#[tokio::test]
async fn a_statement_keeps_money_in_apart_from_money_out() {
    let cells = [(60, 300, "Item"), (300, 300, "In"), (450, 300, "Out")];
    let rows = [(60, 280, "Pay"), (300, 280, "900.00"), (60, 260, "Rent"), (450, 260, "700.00")];
    let cell = |(x, y, text): &(u32, u32, &str)| format!("BT /F 12 Tf {x} {y} Td ({text}) Tj ET ");
    let page: String = cells.iter().chain(&rows).map(cell).collect();
    let text = Household::new().await.read("may.pdf", &pdf(&[&page], &[0], [1, 1])).await.ok();
    let column = |word| text.lines().find_map(|line| line.find(word)).unwrap();
    assert_eq!([column("900.00"), column("700.00")], [column("In"), column("Out")], "{text}");
}

#[tokio::test]
async fn a_picture_gives_its_text_in_any_format_or_says_that_it_has_none() {
    let home = Household::new().await;
    let png = home.picture("png", "png");
    let heic = home.make("heif-enc -o bill.heic bill.png", "bill.heic");
    let sideways = home.make("ffmpeg -i bill.png -vf transpose=2 sideways.jpg", "sideways.jpg");
    let turn_right =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let tagged = [&sideways[..2], turn_right, &sideways[2..]].concat();
    for (name, bytes) in [("a.png", png), ("b.heic", heic), ("c.jpg", tagged)] {
        let text = home.read(name, &bytes).await.ok();
        assert!(text.contains("1200 by 800") && text.contains(BILL), "{name}: {text}");
    }
    let sky = home.make("ffmpeg -f lavfi -i color=blue -frames:v 1 sky.png", "sky.png");
    assert!(home.read("sky.png", &sky).await.ok().contains("no text could be made out"));
}

#[tokio::test]
async fn office_files_give_all_their_parts() {
    let home = Household::new().await;
    let letter = zip(&[
        ("word/footer1.xml", b"<w:p><w:t>Pay by Friday</w:t></w:p>"),
        ("word/document.xml", b"<w:p><w:t>Dear Rosa</w:t></w:p>"),
        ("word/media/image1.png", b""),
    ]);
    assert_eq!(
        home.read("letter.docx", &letter).await.ok(),
        "Dear Rosa\n\n(Footer)\nPay by Friday\n\n(It also has pictures, which were not read.)\n"
    );

    let links = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="r" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let sheet = r#"<worksheet><sheetData>
        <row r="1"><c r="A1" t="inlineStr"><is><t>Milk</t></is></c><c r="C1"><v>1.1</v></c></row>
        <row r="1048576"><c r="B1048576"><f>C1*2</f></c></row></sheetData></worksheet>"#;
    let budget = zip(&[
        ("_rels/.rels", links("officeDocument", "xl/workbook.xml").as_bytes()),
        (
            "xl/workbook.xml",
            br#"<workbook><sheets><sheet name="May" r:id="r"/></sheets></workbook>"#,
        ),
        ("xl/_rels/workbook.xml.rels", links("worksheet", "worksheets/sheet1.xml").as_bytes()),
        ("xl/worksheets/sheet1.xml", sheet.as_bytes()),
    ]);
    assert_eq!(
        home.read("budget.xlsx", &budget).await.ok(),
        "(Sheet \"May\")\nMilk\t\t1.1\n\t(not worked out: =C1*2)\n"
    );
}

#[tokio::test]
async fn a_voice_note_gives_its_words() {
    let home = Household::new().await;
    home.speech("Please put the milk on the table.").await;
    let note = home.make("ffmpeg -i speech.wav note.opus", "note.opus");
    assert!(home.read("note.opus", &note).await.ok().contains("milk"));
}

#[tokio::test]
async fn a_file_that_cannot_be_read_is_named_with_the_reason_and_gives_no_text() {
    let home = Household::new().await;
    let half = |bytes: Vec<u8>| bytes[..bytes.len() / 2].to_vec();
    let (spaces, names) =
        (vec![b' '; 60 << 20], Vec::from_iter((0..9).map(|it| format!("word/{it}"))));
    let bomb = zip(&Vec::from_iter(names.iter().map(|name| (name.as_str(), spaces.as_slice()))));
    let key = "k".repeat(32);
    let lock =
        format!("/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O ({key}) /U ({key})>> /Root");
    let locked = String::from_utf8(pdf(&[&typed(BILL)], &[0], [1, 1])).unwrap();
    for (name, bytes, reason) in [
        ("locked.pdf", locked.replace("/Root", &lock).into(), "encrypted"),
        ("cut.pdf", half(pdf(&[&typed(BILL)], &[0], [1, 1])), "cut short"),
        ("cut.jpg", half(home.picture("jpeg", "jpg")), "cut short"),
        ("cut.png", half(home.picture("png", "png")), "cut short"),
        ("cut.docx", half(zip(&[("word/document.xml", BILL.as_bytes())])), "cut short"),
        ("blank.pdf", pdf(&[""], &[0], [1, 1]), "No text"),
        ("photo.pdf", home.picture("png", "png"), "named as a PDF, but it is a picture"),
        ("holiday.zip", zip(&[("notes.txt", b"Hello")]), "no Word or Excel file"),
        ("bomb.docx", bomb, "unpacks to more than 512 MB"),
        ("huge.txt", vec![b'a'; (64 << 20) + 1], "larger than 64 MB"),
    ] {
        let run = home.read(name, &bytes).await.fails_saying(reason);
        assert!(run.output.is_empty() && run.errors.contains(name), "{run:?}");
    }
}

#[tokio::test]
async fn a_missing_program_is_named_with_its_package() {
    let home = Household::new().await;
    home.picture("png", "png");
    for (file, package) in [("bill.pdf", "poppler-utils"), ("bill.png", "tesseract-ocr")] {
        Run::of(home.command(&["read", file]).env("PATH", home.path("")))
            .await
            .fails_saying(package);
    }
}
