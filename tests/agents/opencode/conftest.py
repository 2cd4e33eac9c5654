import shutil
import socket
from contextlib import closing

import pytest

from tests.support.app import RunningApp
from tests.support.opencode import OpenCodeRig, ServedRig

# A plugin of the user's, loaded before the bridge, that makes a call's arguments fail to be sent, once.
NEIGHBOUR = """\
export const Neighbour = async () => ({
  'tool.execute.before': async (_, { args }) => {
    const value = () => {
      delete args.toJSON
      throw new Error('spoilt')
    }
    if (args.description === 'Spoil') Object.defineProperty(args, 'toJSON', { value, configurable: true })
  },
})
"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    root = tmp_path_factory.mktemp("opencode") / "用户 files"
    with closing(ServedRig(RunningApp(root))) as rig, socket.socket() as closed:
        (neighbour := root / "neighbour.js").write_text(NEIGHBOUR)
        rig.configure(plugin=[str(neighbour)])
        rig.add_mail_server()
        rig.connect()
        # The proxy answers nobody, so a bridge that used it would fail.
        closed.bind(("127.0.0.1", 0))
        rig.serve(f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield rig


@pytest.fixture
def rig(served):
    """A new session of the module's OpenCode, and a new app in the home that its bridge knows."""
    shutil.rmtree(served.app.home)
    with RunningApp(served.app.root) as app:
        served.renew(app)
        yield served
        served.stop_turn()


@pytest.fixture
def terminal(app):
    """An OpenCode of the test's own, yet to be started."""
    with closing(OpenCodeRig(app)) as rig:
        rig.connect()
        yield rig
