"""The installed app and the Hub, used one after the other by one person."""
