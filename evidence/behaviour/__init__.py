"""How well Skippy behaves with a given model: cases, journeys and judged conversations."""
