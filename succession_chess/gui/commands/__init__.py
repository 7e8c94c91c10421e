"""What the menus do. A command asks what it must in dialogs, and then changes the workspace.

It may raise `Cancelled` or a `SuccessionError` at any point: the window catches both.
"""
