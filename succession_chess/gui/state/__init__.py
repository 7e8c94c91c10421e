"""All that the window knows and does, as plain classes. Nothing here imports Qt."""
