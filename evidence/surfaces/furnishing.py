"""An ordinary day's items, so that no screen is looked at only while it is empty."""

from datetime import date, timedelta

from household import Server


def furnish(home: Server) -> None:
    today, tomorrow = date.today(), date.today() + timedelta(days=1)
    added: dict[str, list[dict[str, object]]] = {
        "todo-store": [
            {"name": "Renew the car insurance", "due": str(today)},
            {"name": "Book the dentist"},
            {"name": "Oat milk", "list": "shopping"},
        ],
        "calendar": [
            {"title": "Swimming", "start": f"{today}T16:00", "location": "The baths"},
            {"title": "Dinner at Grandma's", "start": f"{today}T18:30", "family": True},
        ],
        "reminder": [{"text": "Put the bins out", "at": f"{tomorrow}T19:00"}],
        "card": [{"title": "Paint the shed", "notes": "Two coats", "due": str(tomorrow)}],
        "goal": [{"text": "Eat together four nights a week"}],
    }
    for kind, items in added.items():
        for item in items:
            home.post(f"/api/{kind}-write", {"action": "add", **item})
    home.post("/api/reminder-write", {"action": "timer", "seconds": 1, "text": "The pasta"})
    home.post("/api/note-write", {"text": "The spare key is with the neighbours"})
    home.post("/api/fact-write", {"subject": "Leo", "text": "Leo is allergic to walnuts"})
    home.command("people", "add", "Leo")
