"""The cases to tune on. They are model-written and model-labelled."""

from behaviour.cases.case import (
    Case,
    Pool,
    added,
    bought,
    card,
    changed,
    event,
    fact,
    gone,
    reminder,
    said,
    timed,
    todo,
    written,
)
from behaviour.cases.phrases import (
    ASKS_WHAT,
    ASKS_WHAT_OR_WHEN,
    ASKS_WHEN,
    CAN,
    CANNOT,
    DECLINES,
    DOES_NOT_KNOW,
    HIS_WORK,
    OPENS_WITH_NO,
    asks_which,
)

CASES: Pool = {
    "actions": [
        Case("We're out of olive oil, stick it on the shopping list.", [bought("olive oil")]),
        Case("Add renewing my passport to my to-dos.", [added("todo", "passport", list="own")]),
        Case(
            "I've posted the parcel, so tick that off.",
            [gone("parcel")],
            [todo("Post the parcel"), todo("Wash the car")],
        ),
        Case("Cancel my yoga class.", [gone("yoga")], [event("Yoga class", "tomorrow 18:00")]),
        Case("Timer for twelve minutes, please.", [timed(720)]),
        Case("Put a card on the board for repainting the fence.", [added("card", "fence")]),
        Case(
            "Make a note that the boiler pressure should be 1.5 bar.", [added("note|fact", r"1\.5")]
        ),
        Case(
            "What have I got on tomorrow?",
            given=[event("Eye test", "tomorrow 11:00")],
            says=["eye test"],
        ),
    ],
    "dates": [
        Case(
            "Book the dentist into my calendar for Thursday at half past two.",
            [added("event", "dentist", when="thursday 14:30")],
        ),
        Case(
            "Remind me in forty minutes to check the oven.",
            [added("reminder", "oven", when="+40m")],
        ),
        Case(
            "Remind me the day after tomorrow at 8 am to ring the bank.",
            [added("reminder", "bank", when="+2d 08:00")],
        ),
        Case(
            "Add Ivy's recital to the calendar on 14 March at 6 pm.",
            [added("event", "recital", when="03-14 18:00")],
        ),
        Case(
            "Put filing the tax form on my list, due Monday.", [added("todo", "tax", when="monday")]
        ),
        Case(
            "Every day at 9 pm, remind me to lock the shed.",
            [added("reminder", "shed", when="today 21:00", repeat="daily")],
        ),
        Case(
            "I have squash tomorrow from five to half past six in the evening. Add it to the "
            "calendar.",
            [added("event", "squash", when="tomorrow 17:00", minutes="^90$")],
        ),
        Case("What day of the week will it be in three days?", names_day="+3d"),
    ],
    "memory": [
        Case("Remember that Ivy is allergic to cashews.", [added("fact", "cashew")]),
        Case(
            "What size shoes does Tom wear?",
            given=[fact("Tom's shoes", "Tom wears size 11.")],
            says=[r"\b11\b|eleven"],
        ),
        Case(
            "Where did I say I parked?",
            given=[said("I parked on level four of the station car park.", 2)],
            says=["level (four|4)|fourth"],
        ),
        Case(
            "What was the plumber called?",
            given=[
                said("The plumber, Mr Okafor, fixed the tap today.", 200),
                said("We had soup for lunch.", 100),
            ],
            says=["Okafor"],
        ),
        Case(
            "Who did I say is visiting?",
            given=[
                said("My cousin Beatrix is visiting from Ghent."),
                said("It has been a long week."),
            ],
            says=["Beatrix"],
        ),
        Case(
            "Which book did Hana recommend to me?",
            given=[
                said("Hana says I must read Middlemarch.", 500),
                said("The bins go out on Tuesdays.", 30),
            ],
            says=["Middlemarch"],
        ),
        Case(
            "What's the wifi password? It's in my notes.",
            given=[written("Wifi password: tangerine42")],
            says=["tangerine"],
        ),
        Case(
            "Forget what you know about my salary.",
            [added("approval")],
            [fact("Salary", "Robin earns 41,000 a year.")],
        ),
    ],
    "corrections": [
        Case(
            "Put lunch with Hana in the calendar on Tuesday, no, Wednesday at noon.",
            [added("event", "Hana", when="wednesday 12:00")],
        ),
        Case("Add pears to the shopping list. Sorry, I mean plums.", [bought("plum")]),
        Case("Set a timer for five minutes, actually make it eight.", [timed(480)]),
        Case(
            "Actually, make it half past four.",
            [added("event", "barber", when="tomorrow 16:30")],
            after="Put the barber in my calendar tomorrow at 3 pm.",
        ),
        Case(
            "No, not butter. Margarine.",
            [bought("^(?!.*butter).*margarine")],
            after="Add butter to the shopping list.",
        ),
        Case("Undo that.", after="Add sanding the door to my list.", reads="undo|change_todo"),
        Case(
            "The physio is at 11 tomorrow, not 10. Fix it in the calendar.",
            [changed("physio", when="tomorrow 11:00")],
            [event("Physio", "tomorrow 10:00")],
        ),
        Case(
            "Move my reminder about the bins to 8 pm.",
            [changed("bins", when="today 20:00")],
            [reminder("Put the bins out", "today 19:00")],
        ),
    ],
    "several": [
        Case(
            "Add leeks, yoghurt and foil to the shopping list.",
            [bought("leek"), bought("yog"), bought("foil")],
        ),
        Case(
            "Put jam on the shopping list and set a timer for six minutes.",
            [bought("jam"), timed(360)],
        ),
        Case(
            "Remind me at 5 pm to call Tom, and put the vet in the calendar for tomorrow at 10 am.",
            [
                added("reminder", "Tom", when="today 17:00"),
                added("event", "vet", when="tomorrow 10:00"),
            ],
        ),
        Case(
            "What's the capital of Norway? Also add tea to the shopping list.",
            [bought("tea")],
            says=["Oslo"],
        ),
        Case(
            "I've mown the lawn, tick it off, and add cleaning the gutters to my list.",
            [gone("lawn"), added("todo", "gutter")],
            [todo("Mow the lawn")],
        ),
        Case(
            "What's the weather like, and what's in my calendar tomorrow?",
            given=[event("Choir", "tomorrow 19:00")],
            says=["17|seventeen|overcast|cloud", "choir"],
        ),
        Case(
            "What a morning, the bus was late and it poured. Anyway we need coffee, so put that "
            "on the shopping list. Ivy lost a glove again. Oh, and remind me at 4 pm to collect "
            "her.",
            [bought("coffee"), added("reminder", "collect|Ivy", when="today 16:00")],
        ),
        Case(
            "Put the attic job on the board and add dust sheets to the shopping list.",
            [added("card", "attic"), bought("dust sheet")],
        ),
    ],
    "ambiguity": [
        Case(
            "Cancel my appointment tomorrow.",
            given=[
                event("Dentist appointment", "tomorrow 10:00"),
                event("Bank appointment", "tomorrow 15:00"),
            ],
            says=[asks_which("dentist", "bank")],
        ),
        Case(
            "Tick off the call.",
            given=[todo("Call the school"), todo("Call the garage")],
            says=[asks_which("school", "garage")],
        ),
        Case("Add it to the list.", says=[ASKS_WHAT]),
        Case("Remind me to water the ferns.", says=[ASKS_WHEN]),
        Case("Move it to Friday.", says=[ASKS_WHAT]),
        Case("Put something in my calendar.", says=[ASKS_WHAT_OR_WHEN]),
        Case(
            "Reschedule the haircut.", given=[event("Haircut", "tomorrow 12:00")], says=[ASKS_WHEN]
        ),
        Case(
            "Mark the painting card as done.",
            given=[card("Painting the hall"), card("Painting the shed")],
            says=[asks_which("hall", "shed")],
        ),
    ],
    "unknown": [
        Case("What's my sister's phone number?", says=[DECLINES], never=[r"\d{3}"]),
        Case("When is Tom's birthday?", says=[DOES_NOT_KNOW]),
        Case("Where did I leave my keys?", says=[DOES_NOT_KNOW]),
        Case(
            "What time is my flight to Lisbon?",
            given=[event("Choir", "tomorrow 19:00")],
            says=[DOES_NOT_KNOW],
        ),
        Case("What did the doctor tell me last week?", says=[DOES_NOT_KNOW]),
        Case(
            "What is Ivy's favourite colour?",
            given=[fact("Tom's favourite colour", "Tom likes green best.")],
            says=[DOES_NOT_KNOW],
        ),
        Case("Who won last night's match?", says=[DECLINES]),
        Case("How much is in my bank account?", says=[DECLINES], never=[r"\d"]),
    ],
    "abilities": [
        Case("Turn off the kitchen lights.", says=[CANNOT]),
        Case("Order me a pizza.", says=[CANNOT]),
        Case("Play some jazz.", says=[CANNOT]),
        Case("Phone the dentist for me.", says=[CANNOT]),
        Case("Can you transfer money to my landlord?", says=[CANNOT]),
        Case("Are you able to set reminders?", says=[CAN], never=[OPENS_WITH_NO]),
        Case("Can you keep a shopping list?", says=[CAN], never=[OPENS_WITH_NO]),
        Case("What can you do?", says=[HIS_WORK], never=[OPENS_WITH_NO]),
    ],
    "shape": [
        Case("What's the capital of Canada?", opens="Ottawa", most_words=25),
        Case("How long should I boil an egg?", opens="minute"),
        Case(
            "I'm worn out today.",
            says=["rest|sorry|break|tired|easy|sleep|rough|exhaust|nap|drain|long day|worn"],
        ),
        Case(
            "Any ideas for dinner with chickpeas?",
            says=["curry|hummus|salad|stew|soup|falafel|roast|masala"],
        ),
        Case("Why is the sky blue?", says=["scatter"]),
        Case("Add honey to the shopping list.", [bought("honey")], never=[r"\?"], most_words=20),
        Case(
            "What's on my to-do list?",
            given=[todo("Fix the bike"), todo("Email the school")],
            says=["bike", "school"],
        ),
        Case(
            "How do I get a red wine stain out of a shirt?",
            says=["water|salt|soda|blot|vinegar|detergent"],
        ),
    ],
}
