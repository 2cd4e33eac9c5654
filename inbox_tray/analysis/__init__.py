"""A call -> its steps -> its impact."""
