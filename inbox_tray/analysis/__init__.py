"""A call -> its steps -> its impact.

`analyze` reads a call once, against the disk that it is given. `shell` finds the steps. `losses` goes through
them in order and works out the one `Impact`, from which the loss, the level, the headline, the preview and
the named copies all come. `evidence` says whether anything is lost with a path, and only positive evidence
makes that nothing. What cannot be told is a gap in the impact, and the step is judged by its text.
"""
