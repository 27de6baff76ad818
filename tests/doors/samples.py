"""Small files with known words in them."""

import io
import subprocess
import zipfile

from doors.person import File

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
DOCUMENT = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"


def pdf(words):
    drawing = f"BT /F1 24 Tf 30 60 Td ({words}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 700 140]/Contents 4 0 R"
        "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    end = f"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return File("bill.pdf", (body + table + end).encode())


def docx(words):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{PACKAGE}/content-types"/>')
        archive.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{PACKAGE}/relationships">'
            f'<Relationship Id="r1" Type="{DOCUMENT}" Target="word/document.xml"/></Relationships>',
        )
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{WORD}"><w:body><w:p><w:r><w:t>{words}</w:t></w:r></w:p>'
            "</w:body></w:document>",
        )
    return File("letter.docx", packed.getvalue())


def photo(words):
    command = ["pdftoppm", "-jpeg", "-r", "100", "-singlefile", "-"]
    return File("sign.jpg", subprocess.check_output(command, input=pdf(words).content))


def unreadable():
    return File("torn.pdf", pdf("Half of this is missing").content[:200])


def voice_note(server, words, folder):
    speech, note = folder / "speech.wav", folder / "note.ogg"
    server.command("say", words, "--out", speech)
    subprocess.run(["ffmpeg", "-v", "error", "-i", speech, "-c:a", "libopus", note], check=True)
    return File(note.name, note.read_bytes())
