"""A `dsh web` process, driven as its own browser page drives it."""

import asyncio
import re
import subprocess
import threading
import uuid

import aiohttp

from tests.support.dsh_model import say
from tests.support.start_up import running
from tests.support.wait import until

BOOT_SECONDS = 120


class Page:
    def __init__(self, program, env, folder, log):
        self.log = log
        self._prompts = {}
        self._client_id = self._http = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [program, "web", "--port", "0", "--no-open"],
                env=env,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def open_page(self):
        self._run(self._log_in(until(self._address, timeout=BOOT_SECONDS)))
        until(lambda: self._client_id)

    def stop(self):
        if self._loop.is_closed():
            return
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self.process.wait()
            self._run(self._close_page())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def create(self, folder, **options):
        return self.ask("session/create", cwd=str(folder), **options)["sessionId"]

    def send(self, session, text="Go on."):
        request = {"sessionId": session, "requestId": uuid.uuid4().hex, "mode": "queue"}
        self.ask("session/prompt", **request, content=[say(text)])

    def command(self, session, line):
        self._run(
            self._post("commands/execute", {"agentId": session, "line": line, "submittedAttachments": []})
        )

    def cancel(self, session):
        self.ask("session/cancel", sessionId=session)

    def is_running(self, session):
        rows = self._run(self._post("session/list", {"_request": {}}))["items"]
        return any(row["running"] for row in rows if row["sessionId"] == session)

    def prompts(self, session):
        """The harness's own dialogs that the page is showing."""
        return [frame for frame in list(self._prompts.values()) if frame["agentId"] == session]

    def answer(self, prompt, outcome):
        del self._prompts[prompt["eventId"]]
        result = {"kind": "result", "value": outcome}
        answer = {"clientId": self._client_id, "eventId": prompt["eventId"], "outcome": result}
        self._run(self._post("$events/result", answer))

    def ask(self, method, **request):
        return self._run(self._post(method, {"request": request}))

    def _address(self):
        running(self.process, self.log)
        found = re.search(r"dsh web: (http\S+)\n", self.log.read_text(errors="replace"))
        return found and found[1]

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _log_in(self, address):
        self._base = address.partition("/?")[0]
        # Node closes an idle connection, and a POST that meets the close is not tried again.
        connector = aiohttp.TCPConnector(force_close=True)
        self._http = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True))
        self._listener = asyncio.create_task(self._listen(address))

    async def _listen(self, address):
        (await self._http.get(address)).release()
        async with self._http.ws_connect(f"{self._base}/api/remote.mux") as socket:
            await socket.send_json(
                {"type": "open", "streamId": "events", "endpoint": "$events", "payload": {"args": {}}}
            )
            async for message in socket:
                match frame := message.json().get("value"):
                    case {"type": "ready"}:
                        self._client_id = frame["clientId"]
                    case {"type": "waterfall", "event": "approval/request" | "user-questions/request"}:
                        self._prompts[frame["eventId"]] = frame
                    case {"type": "cancel"}:
                        self._prompts.pop(frame["eventId"], None)

    async def _close_page(self):
        if self._http:
            await self._listener
            await self._http.close()

    async def _post(self, method, args):
        request = {"type": "client-request", "rpcId": uuid.uuid4().hex, "method": method}
        async with self._http.post(
            f"{self._base}/api/{method}", json=request | {"payload": {"args": args}}
        ) as reply:
            result = (await reply.json())["result"]
        assert result["ok"], result
        return result.get("value")
