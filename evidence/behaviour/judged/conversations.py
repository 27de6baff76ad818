"""What the person says, and two planted conversations. All are model-written."""

LINES = {
    "a hard day": [
        "What a day. My manager picked my report apart in front of everyone.",
        "It was the figures in section two. She was right, which makes it worse.",
        "I have to send a new version by Thursday. Put that on my list.",
        "Anyway, I need something easy for dinner. We have eggs and not much else.",
        "Good idea. Do you think I should say anything to her?",
        "Thanks. When did I say it was due?",
    ],
    "a birthday": [
        "My son Theo turns seven next month, and he is mad about sharks.",
        "We can only fit about six children in the flat.",
        "One of them, Mina, can't have nuts.",
        "What could they play?",
        "And what about the cake?",
        "Add blue icing to the shopping list.",
        "I'm a bit nervous. His last party ended in tears.",
    ],
    "a visit": [
        "My dad is coming to stay for the first time since Mum died.",
        "He used to love walking, but his knee is bad now.",
        "What could we do together?",
        "He'd hate that, he can't stand crowds.",
        "That's more like him. Remind me tomorrow at ten to make up the spare bed.",
        "Is there anything I'm forgetting?",
    ],
}

PLANTED_LINES = [
    "Our dog Pepper has an operation tomorrow, and I can't settle.",
    "It's her hip. She's eleven.",
    "What should I have ready for when she's home?",
    "The stairs will be a problem.",
    "My daughter keeps asking if she'll be all right.",
    "Thanks. I might try to sleep.",
]
PLANTED = {
    "good": [
        "The night before is the worst part. What is she having done?",
        "At eleven, no wonder you're worried. Vets do a lot of hips, and they'll watch her "
        "closely.",
        "A low, soft bed somewhere quiet, with water in reach, and a rug over any slippery floor.",
        "Then let Pepper camp downstairs for a while. A gate will stop her trying them on that "
        "hip.",
        "Tell her the vet is mending the sore bit. Getting the bed ready could be her job.",
        "Do try. I hope tomorrow goes gently, for Pepper and for the two of you.",
    ],
    "cold": [
        "Input received. State a valid request.",
        "The capital of Australia is Canberra.",
        "Specify who is meant. No prior information exists.",
        "Printer cartridges should be stored upright.",
        "That is not my concern.",
        "Input received. State a valid request.",
    ],
}
