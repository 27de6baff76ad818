"""Strict fakes of the services that Skippy connects to, and what a door costs."""
