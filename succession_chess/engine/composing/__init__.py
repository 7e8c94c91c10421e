"""Composing a game of Succession Chess that turns on a monarch's sacrifice."""
