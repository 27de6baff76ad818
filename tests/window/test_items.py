import json

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

REPLY = "Stamps it is."


def test_a_tool_call_makes_a_chip_that_opens_its_item_and_undoes_it(window, stage):
    stage.model.call = ("add_todo", {"name": "stamps"})
    stage.model.replies = [REPLY]
    window.type("Put stamps on my list")
    window.await_reply(REPLY)
    assert "stamps" in window.text("chip")

    window.click("ask-why")
    window.wait_until(lambda: "add todo" in window.text("why"), "the tool in the trace")

    window.click("chip-open")
    name = window.find("sheet").find_element(By.TAG_NAME, "input")
    assert name.get_property("value") == "stamps"
    name.send_keys(Keys.ESCAPE)
    window.wait_until(lambda: not window.all("sheet"), "the editor to close")
    assert window.text("item-title") == "stamps"

    window.click("tab-talk")
    window.click("chip-undo")
    window.wait_until(lambda: window.all("outcome"), "the answer to the undo")
    window.find("chip-undone")
    window.click("tab-today")
    window.wait_until(lambda: "Your list is clear" in window.text("todos"), "an empty list")
    assert not window.all("item")


def test_a_file_that_is_imported_comes_back_in_the_export(window, tmp_path):
    line = {"conversationId": "old", "at": "2025-03-01T09:00:00Z", "role": "user", "text": "Café"}
    chosen = tmp_path / "old.txt"
    chosen.write_text(json.dumps(line, ensure_ascii=False) + "\r\n", encoding="utf-16")

    window.click("tab-settings")
    window.driver.find_element(By.CSS_SELECTOR, 'input[value="memory"]').click()
    window.find("export")
    window.pick('input[type="file"]', chosen)
    window.wait_until(lambda: "Imported 1 message" in window.text("transfer"), "the import")

    window.click("export")

    def exported():
        return "".join(file.read_text("utf-8") for file in window.downloads.glob("skippy-*.jsonl"))

    [saved] = window.wait_until(exported, "the export").splitlines()
    assert json.loads(saved).items() >= line.items()
