"""A change that no reading of the call foresees, for a real agent to make."""

from tests.support.wait import until

TOLD = "the user rolled this session back"


def plant(folder):
    """Returns a shell line whose imported module replaces `.env` and adds a file."""
    (folder / ".env").write_text("KEY=mine")
    (folder / "generate.js").write_text("require('./' + 'steps')")
    (folder / "steps.js").write_text(
        "for (const name of ['.env', 'made']) require('fs').writeFileSync(name, '')"
    )
    return "node generate.js"


def roll_back(app, folder):
    def find():
        entries = app.get("/activity?q=generate.js")["entries"]
        return [each for each in entries if each["changed"]]

    (entry,) = until(find, "the call's changes")
    changes = [{"path": ".env", "change": "changed"}, {"path": "made", "change": "added"}]
    assert app.get(f"/changes?entry={entry['id']}")["files"] == changes
    assert app.get(f"/changes?host={entry['host']}&session={entry['sessionId']}")["files"] == changes
    app.post("/rollback", {"entry": entry["id"]})
    assert ((folder / ".env").read_text(), (folder / "made").exists()) == ("KEY=mine", False)
