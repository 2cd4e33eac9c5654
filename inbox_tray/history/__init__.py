"""What calls changed, and putting it back.

Before a call, `copying` keeps what it names, and the `observer` takes a `checkpoint` of its workspace. When
it has ended, the difference joins its `Manifest` in the `store`. `reversing` works out how things are to be
without some calls, `planning` compares that with the disk, and `restoring` carries it out. An Undo is copied
like any call, so it can be undone.

Everything here blocks, and belongs in a thread.
"""
