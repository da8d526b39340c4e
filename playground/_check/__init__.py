"""Checking a student's function against the core. docs/programming.md says what is accepted."""
