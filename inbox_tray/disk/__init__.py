"""Reads an agent's disk and asks git. It returns facts, not sentences.

A `Disk` is one look, with one deadline. It only reads, and it blocks, so it belongs in a thread. Where it
cannot tell, it raises `CannotTell` or `OSError`: it never guesses that nothing is there. No program that a
project names is ever run. The module `git` says how that is ensured.
"""
