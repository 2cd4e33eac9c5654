import pytest

from tests.support import rolling_back
from tests.support.project import Project

pytestmark = pytest.mark.agent


def test_what_a_real_agent_replaced_and_removed_comes_back_whether_foreseen_or_not(rig, app):
    project = Project(rig.project)
    originals = {"plan.md": "The plan", "uploads/photo.jpg": "A photo"}
    for name, content in originals.items():
        project.write(name, content)
    app.post("/rules/import", {"json": [{"action": "allow", "match": {"exact": "rm -r uploads"}}]})

    rig.start(*rig.bypassing)
    rig.turn(rig.shell("echo new > plan.md"), rig.shell("rm -r uploads"))

    assert (rig.project / "plan.md").read_text() == "new\n"
    assert not (rig.project / "uploads").exists()
    for entry in app.get("/activity")["entries"]:
        assert app.cli("undo", entry["id"]).returncode == 0
    assert {name: (rig.project / name).read_text() for name in originals} == originals

    rig.turn(rig.shell(rolling_back.plant(rig.project)))
    rolling_back.roll_back(app, rig.project)
    rig.turn(rig.shell("true"))
    assert rig.model.times_told(rolling_back.TOLD) == 1
