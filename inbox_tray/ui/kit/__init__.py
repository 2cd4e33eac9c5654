"""The look that every screen shares.

Colours come from the system's palette when they are painted, and the widgets here keep the `Text` they were
given. So a change of theme or of language needs no help from the screen that holds them. All text is plain.
"""
