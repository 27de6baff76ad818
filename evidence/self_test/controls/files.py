from files import opening, reading
from files.opening import Opening, Original
from finding import Figures
from self_test.control import Control
from self_test.editing import GONE, edit
from self_test.storing import calling


def read() -> Figures:
    rows = [
        ("letter.pdf", "pdf", "a b | c", 0, "a\nb and c", ""),
        ("notes.docx", "docx", "", 0, "one two three four five", ""),
        ("encrypted.pdf", "pdf-encrypted", "", 1, "", "encrypted.pdf is encrypted"),
        ("garden.heic", "heic", "", 0, "(no text could be made out)", ""),
    ]
    readings = [
        reading.Reading({"file": file, "kind": kind, "must_contain": phrases}, code, text, errors)
        for file, kind, phrases, code, text, errors in rows
    ]
    return {"readings": readings}


def opened() -> Figures:
    return {
        "originals": {"letter": Original("pdf", "1a"), "locked": Original("pdf-encrypted", "2b")},
        "found": {
            surface: {"letter": Opening(digest="1a"), "locked": Opening("locked is encrypted")}
            for surface in ("app", "hub")
        },
    }


CONTROLS = [
    Control(
        "files/reading",
        calling(reading.judge),
        read,
        lambda: {"readings": []},
        {
            fault: edit("every file", {f"readings/{path}": value})
            for fault, path, value in [
                ("a phrase is lost", "0/text", "a b"),
                ("it exits with an error", "0/exit_code", 1),
                ("too few words", "1/text", "one two three four"),
                ("the wrong reason", "2/errors", "encrypted.pdf is damaged"),
                ("the file is not named", "2/errors", "It is encrypted"),
                ("no refusal", "2/exit_code", 0),
                ("words that are not there", "3/text", "ae fed ne rat dad"),
                ("blanked answers", "*/text", ""),
            ]
        },
    ),
    Control(
        "files/opening",
        calling(opening.judge),
        opened,
        lambda: {"originals": {}, "found": {"app": {}, "hub": {}}},
        {
            f"{fault} ({surface})": edit(f"in the {surface}", {f"found/{surface}{path}": value})
            for surface in ("app", "hub")
            for fault, path, value in [
                ("other bytes", "/letter/digest", "3c"),
                ("wrongly refused", "/letter", Opening("letter is encrypted")),
                ("the wrong reason", "/locked/refusal", "locked is damaged"),
                ("a skipped file", "/letter", GONE),
                ("skipped door", "", GONE),
            ]
        },
    ),
]
