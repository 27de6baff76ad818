"""Seven rambles, spoken into the room and graded on the store."""
