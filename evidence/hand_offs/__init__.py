"""Look-ups, hand-offs and MCP, in the whole product."""
