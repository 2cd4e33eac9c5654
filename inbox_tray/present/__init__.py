"""What the person reads of a call: its headline, its preview, and the view of the call itself.

The headline and the preview both put one `Impact` into words, so they cannot contradict each other. Where the
impact has a gap they say so, and never guess that nothing is lost.
"""
