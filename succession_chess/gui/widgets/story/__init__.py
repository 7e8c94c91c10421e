"""The page on which a story is told, and its parts."""
