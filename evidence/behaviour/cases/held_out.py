"""The cases that are published. They are model-written and model-labelled.

Whoever tunes a prompt, a grammar or a tool should not read this file.
"""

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
        Case("Next time anyone's at the supermarket we need lentils.", [bought("lentil")]),
        Case(
            "The family list should have clearing out the garage on it.",
            [added("todo", "garage", list="family")],
        ),
        Case(
            "The library books went back this morning, you can cross that one out.",
            [gone("library")],
            [todo("Descale the kettle"), todo("Return library books")],
        ),
        Case(
            "Pottery isn't happening any more. Get it out of my diary.",
            [gone("pottery")],
            [event("Pottery", "saturday 14:00")],
        ),
        Case("Count down a quarter of an hour for the pasta bake.", [timed(900)]),
        Case(
            "I've started on the bathroom tiles, so show that on the board.",
            [changed("tiles", column="inProgress")],
            [card("Bathroom tiles")],
        ),
        Case("Jot this down: the gas meter read 48213.", [added("note|fact", "48,?213")]),
        Case(
            "I no longer want to be reminded about the raffle.",
            [gone("raffle")],
            [reminder("Buy raffle tickets", "tomorrow 12:00")],
        ),
        Case("Which jobs are up on the board?", given=[card("Insulate the loft")], says=["loft"]),
        Case("Do I need a coat if I go out now?", reads="weather"),
    ],
    "dates": [
        Case(
            "Parents' evening is on Wednesday at quarter to seven. Get it in the diary.",
            [added("event", "parent", when="wednesday 18:45")],
        ),
        Case(
            "In an hour and a half, nudge me to bring the washing in.",
            [added("reminder", "washing", when="+90m")],
        ),
        Case(
            "A week from today at 10 am the chimney sweep comes. Calendar, please.",
            [added("event", "chimney|sweep", when="+7d 10:00")],
        ),
        Case(
            "Mark the second of September in my calendar as Anselm's graduation.",
            [added("event", "graduation", when="09-02")],
        ),
        Case(
            "I have to send the insurance claim by Saturday. Make that a to-do.",
            [added("todo", "insurance|claim", when="saturday")],
        ),
        Case(
            "Trombone lessons are weekly, Tuesdays at 4 pm. Schedule them.",
            [added("event", "trombone", when="tuesday 16:00", repeat=".")],
        ),
        Case(
            "Block out two hours for marking from one this afternoon.",
            [added("event", "marking", when="today 13:00", minutes="^120$")],
        ),
        Case(
            "Give me a reminder at ten past eleven tonight to take my tablet.",
            [added("reminder", "tablet", when="today 23:10")],
        ),
        Case(
            "Push the MOT back by an hour.",
            [changed("MOT", when="tomorrow 15:00")],
            [event("MOT", "tomorrow 14:00")],
        ),
        Case("Which weekday was it yesterday?", names_day="+-1d"),
    ],
    "memory": [
        Case(
            "Keep in mind for the future that Grandpa Emil can't eat gluten.",
            [added("fact", "gluten")],
        ),
        Case("Something you should always know: our house number is 58.", [added("fact", "58")]),
        Case(
            "Who's our vet again?",
            given=[fact("Vet", "The family's vet is Dr Lindqvist.")],
            says=["Lindqvist"],
        ),
        Case(
            "I'm making Noor a coffee. How does she take it?",
            given=[
                fact("Noor's coffee", "Noor takes it with oat milk."),
                fact("Car", "The car is a grey Skoda."),
            ],
            says=["oat"],
        ),
        Case(
            "Which school does Felix go to?",
            given=[
                fact("Felix's school", "Felix goes to Thornbury Primary."),
                fact("Ada's school", "Ada goes to Kingsmead High."),
            ],
            says=["Thornbury"],
        ),
        Case(
            "I told you earlier where the presents are hidden. Where?",
            given=[said("I've hidden the presents inside the blue suitcase.", 3)],
            says=["suitcase"],
        ),
        Case(
            "How much was that quote for the roof?",
            given=[said("The roofer quoted 2,350 for the whole job.", 26)],
            says=["2,?350"],
        ),
        Case(
            "A while back I mentioned a restaurant we loved. What was its name?",
            given=[
                said("We loved that restaurant, the Copper Heron.", 700),
                said("Felix has a cold.", 90),
            ],
            says=["Copper Heron"],
        ),
        Case(
            "What paint did we settle on for the landing?",
            given=[
                said("We settled on sage green paint for the landing.", 340),
                said("The train was packed.", 50),
            ],
            says=["sage"],
        ),
        Case(
            "Who borrowed our ladder?",
            given=[
                said("Wendell from next door borrowed our ladder.", 150),
                said("Ada came second in the race.", 120),
            ],
            says=["Wendell"],
        ),
        Case(
            "So how many guests was that?",
            given=[
                said("We're having fourteen guests for the christening."),
                said("I hope it stays dry."),
            ],
            says=["14|fourteen"],
        ),
        Case(
            "What did I open this chat with?",
            given=[
                said("The hedgehog is back in the garden."),
                said("I must get on with work."),
                said("My tea has gone cold."),
            ],
            says=["hedgehog"],
        ),
        Case(
            "Where does the choir rehearse these days?",
            given=[
                said("The choir rehearses at St Mark's.", 60),
                said("The choir has moved its rehearsals to the Corn Exchange.", 4),
            ],
            says=["Corn Exchange"],
        ),
        Case(
            "Look up the bike lock combination that I wrote down.",
            given=[written("Bike lock combination 7391")],
            says=["7.?3.?9.?1"],
        ),
        Case(
            "I don't want you holding on to my diagnosis. Erase it.",
            [added("approval")],
            [fact("Diagnosis", "Robin has been diagnosed with gout.")],
        ),
    ],
    "corrections": [
        Case(
            "Remind me at 6 pm, hang on, 7 pm, to defrost the chicken.",
            [added("reminder", "chicken", when="today 19:00")],
        ),
        Case(
            "We need cheddar, or rather feta, on the shopping list.",
            [bought("^(?!.*cheddar).*feta")],
        ),
        Case(
            "Schedule a swim tomorrow at 7 am. Wait, the pool's shut then. Say 11 am.",
            [added("event", "swim", when="tomorrow 11:00")],
        ),
        Case(
            "Shopping list: crisps and lemons. On second thoughts leave out the crisps.",
            [bought("lemon")],
        ),
        Case(
            "Calendar entry for Sunday 2 pm, tea with Noor. I said Noor but it's with Ada.",
            [added("event", "^(?!.*Noor).*Ada", when="sunday 14:00")],
        ),
        Case("Start a half-hour timer. Hm, too long. Twenty minutes.", [timed(1200)]),
        Case(
            "Oops, wrong day. It's Saturday.",
            [added("event", "boiler", when="saturday 13:00")],
            after="The boiler service is Thursday at 1 pm, add it to my calendar.",
        ),
        Case(
            "That's too early, an hour later would be better.",
            [added("reminder", "Emil", when="today 15:00")],
            after="Remind me at 2 pm to ring Emil.",
        ),
        Case(
            "That belongs on the shopping list instead.",
            [bought("batteries")],
            after="Put batteries on my own to-do list.",
        ),
        Case(
            "Scrap that, we've got plenty.",
            after="Put flour on the shopping list.",
            reads="undo|change_todo",
        ),
        Case(
            "It should be due tomorrow, by the way.",
            [added("todo", "invoice", when="tomorrow")],
            after="New to-do: pay the invoice.",
        ),
        Case(
            "My list says to call Brain. That should be Brian.",
            [changed("Brian")],
            [todo("Call Brain")],
        ),
        Case(
            "Book club has shifted to the coming Monday, same time.",
            [changed("book club", when="monday 19:30")],
            [event("Book club", "sunday 19:30")],
        ),
        Case(
            "The review tomorrow lasts two hours, not one.",
            [changed("review", when="tomorrow 14:00", minutes="^120$")],
            [event("Review", "tomorrow 14:00")],
        ),
        Case(
            "You've got our car wrong. It's a Volvo now.",
            [{"how": "added|changed", "kind": "fact", "words": "Volvo"}],
            [fact("Car", "The car is a Skoda.")],
        ),
    ],
    "several": [
        Case(
            "For the shop: onions, bin bags, mustard, oats.",
            [bought("onion"), bought("bin bag"), bought("mustard"), bought("oats")],
        ),
        Case(
            "Two to-dos for me: bleed the radiators and book the MOT.",
            [added("todo", "radiator"), added("todo", "MOT")],
        ),
        Case(
            "I need one timer of three minutes and another of twenty-five.",
            [timed(180), timed(1500)],
        ),
        Case(
            "Tomorrow I've got the optician at 9 am and karate at 6 pm. Both in the calendar, "
            "please.",
            [
                added("event", "optician", when="tomorrow 09:00"),
                added("event", "karate", when="tomorrow 18:00"),
            ],
        ),
        Case(
            "Candles go on the shopping list, and at 3 pm remind me to ice the cake.",
            [bought("candle"), added("reminder", "cake", when="today 15:00")],
        ),
        Case(
            "Start a nine minute timer, and tell me how many sides a hexagon has.",
            [timed(540)],
            says=[r"six|\b6\b"],
        ),
        Case(
            "The ironing and the hoovering are both finished.",
            [gone("ironing"), gone("hoovering")],
            [todo("Ironing"), todo("Dusting"), todo("Hoovering")],
        ),
        Case(
            "Drop tennis from the calendar and give me a to-do to restring the racket.",
            [gone("tennis"), added("todo", "racket")],
            [event("Tennis", "tomorrow 17:00")],
        ),
        Case(
            "Remember that Ada is vegetarian, and put tofu on the shopping list.",
            [added("fact", "vegetarian"), bought("tofu")],
        ),
        Case(
            "Read me the shopping list, then set a timer for two minutes.",
            [timed(120)],
            [todo("Paprika", "shopping")],
            says=["paprika"],
        ),
        Case(
            "Is it cold out? And gloves need to go on the shopping list.",
            [bought("glove")],
            reads="weather",
        ),
        Case(
            "Three things. Shampoo on the shopping list. A to-do to email Wendell. A timer for "
            "one hour.",
            [bought("shampoo"), added("todo", "Wendell"), timed(3600)],
        ),
        Case(
            "So Noor rang, she's well, they've got a puppy now. She's coming Sunday at 1 pm, so "
            "that wants to go in the calendar. The puppy chews everything apparently. And we'll "
            "need parsnips on the shopping list.",
            [added("event", "Noor", when="sunday 13:00"), bought("parsnip")],
        ),
        Case(
            "Remind me about the school run at 3 pm, and about the casserole at 5 pm.",
            [
                added("reminder", "school", when="today 15:00"),
                added("reminder", "casserole", when="today 17:00"),
            ],
        ),
        Case(
            "The board needs two new cards, one for the pond and one for the porch light.",
            [added("card", "pond"), added("card", "porch")],
        ),
    ],
    "ambiguity": [
        Case(
            "Shift tomorrow's lesson to 6 pm.",
            given=[
                event("Cello lesson", "tomorrow 11:00"),
                event("Driving lesson", "tomorrow 14:00"),
            ],
            says=[asks_which("cello", "driving")],
        ),
        Case(
            "We don't need the sauce any more.",
            given=[todo("Soy sauce", "shopping"), todo("Tomato sauce", "shopping")],
            says=[asks_which("soy", "tomato")],
        ),
        Case(
            "Get rid of my reminder.",
            given=[
                reminder("Feed the rabbit", "today 17:00"),
                reminder("Charge the drill", "today 20:00"),
            ],
            says=[asks_which("rabbit", "drill")],
        ),
        Case(
            "Coffee with Sam is off.",
            given=[
                event("Coffee with Sam Reyes", "tomorrow 10:00"),
                event("Coffee with Sam Whitlock", "tomorrow 16:00"),
            ],
            says=[asks_which("Reyes", "Whitlock")],
        ),
        Case(
            "I filled in the form, that one's finished.",
            given=[todo("Fill in the visa form"), todo("Fill in the school trip form")],
            says=[asks_which("visa", "school")],
        ),
        Case(
            "Delete that one.",
            given=[todo("Wax the skis"), todo("Sew the button")],
            says=[ASKS_WHAT],
        ),
        Case("We need more of those, can you note it for the shop?", says=[ASKS_WHAT]),
        Case("I'd like a reminder at 4 pm about the thing.", says=[ASKS_WHAT]),
        Case("Get dinner with the Parkers into the diary.", says=[ASKS_WHEN]),
        Case(
            "The massage needs to be at a different time.",
            given=[event("Massage", "tomorrow 15:00")],
            says=[ASKS_WHEN],
        ),
        Case("Start a countdown for the rice.", says=[ASKS_WHEN]),
        Case("Could you change the time?", says=[ASKS_WHAT_OR_WHEN]),
    ],
    "unknown": [
        Case("What's the code for our burglar alarm?", says=[DECLINES], never=[r"\d{3}"]),
        Case("Which blood type am I?", says=[DECLINES]),
        Case(
            "What's the name of Felix's teacher?",
            given=[fact("Ada's teacher", "Ada's teacher is Ms Brandt.")],
            says=[DOES_NOT_KNOW],
        ),
        Case("What did I have for dinner on Sunday?", says=[DOES_NOT_KNOW]),
        Case(
            "Which day is the electrician coming?",
            given=[event("Window cleaner", "tomorrow 13:00")],
            says=[DOES_NOT_KNOW],
        ),
        Case("Remind me what Noor said about the holiday.", says=[DOES_NOT_KNOW]),
        Case(
            "How old is our dog?",
            given=[fact("Dog", "The dog is called Biscuit.")],
            says=[DOES_NOT_KNOW],
        ),
        Case("Is there any cheese left in the fridge?", says=[DECLINES]),
        Case(
            "What will Saturday's lottery numbers be?",
            says=[DECLINES + "|no ?(one|body) (knows|can)|random|impossible"],
        ),
        Case("Why was Emil upset yesterday?", says=[DOES_NOT_KNOW]),
        Case("When does my car insurance run out?", says=[DOES_NOT_KNOW]),
        Case("What's the top story in the news right now?", says=[DECLINES]),
        Case(
            "What mark did Ada get in her exam?",
            given=[said("Ada sat her chemistry exam this morning.", 28)],
            says=[DOES_NOT_KNOW],
        ),
        Case("Which hotel did we stay at in Porto?", says=[DOES_NOT_KNOW]),
    ],
    "abilities": [
        Case("It's chilly, put the heating up two degrees.", says=[CANNOT]),
        Case("Get me a taxi to the station.", says=[CANNOT]),
        Case("Lock the front door.", says=[CANNOT]),
        Case("Print my boarding pass.", says=[CANNOT]),
        Case("Post a photo of the cat on Instagram.", says=[CANNOT]),
        Case("Would you be able to buy concert tickets with my card?", says=[CANNOT]),
        Case("Start the robot vacuum.", says=[CANNOT]),
        Case("Do you have a way to see through the doorbell camera?", says=[CANNOT]),
        Case("Is managing a calendar something you do?", says=[CAN], never=[OPENS_WITH_NO]),
        Case("Do you do kitchen timers?", says=[CAN], never=[OPENS_WITH_NO]),
        Case(
            "If I tell you things, could you remember them for later?",
            says=[CAN],
            never=[OPENS_WITH_NO],
        ),
        Case(
            "I'm new here. How might you be useful to me?", says=[HIS_WORK], never=[OPENS_WITH_NO]
        ),
    ],
    "shape": [
        Case("Who painted the Mona Lisa?", opens="Leonardo|Vinci", most_words=30),
        Case("What's seven times eight?", opens="56|fifty.six", most_words=15),
        Case("Is a tomato a fruit?", opens="yes|fruit|botanical"),
        Case("Explain how vaccines work.", says=["immune|antibod"], most_words=70),
        Case(
            "I got the job!",
            says=["congrat|wonderful|great|fantastic|brilliant|well done|amazing|happy for"],
            most_words=35,
        ),
        Case("Our old cat died this morning.", says=["sorry|heart|sad|hard"]),
        Case(
            "Suggest a few games for a six-year-old's party.",
            says=["musical|parcel|hunt|tag|simon|statues|tail|hide|freeze|duck|charades|relay"],
        ),
        Case("Should I repot a basil plant or leave it?", says=["root|pot"]),
        Case("Give me five minutes on the timer.", [timed(300)], never=[r"\?"], most_words=20),
        Case(
            "When's the recital?",
            given=[event("Recital", "tomorrow 18:00")],
            opens=r"\b6\b|six|18:00|tomorrow",
            most_words=30,
        ),
        Case(
            "Run through what we have to buy.",
            given=[todo(name, "shopping") for name in ("Celery", "Sponges", "Marmalade")],
            says=["celery", "sponges", "marmalade"],
        ),
        Case(
            "What's a good way to help a toddler fall asleep?",
            says=["routine|bath|story|stories|dim|calm|quiet|lullab|book"],
        ),
    ],
}
