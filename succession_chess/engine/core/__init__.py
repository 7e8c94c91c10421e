"""The compiled half of the engine. It imports no rules: each game reaches it as data."""
