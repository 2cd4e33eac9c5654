"""The bare stack to compare against: a tray icon and an empty handler. It prints its port."""

import asyncio

from aiohttp import web
from pydantic import BaseModel
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QSystemTrayIcon
from qasync import QEventLoop


class Call(BaseModel):
    tool: str


async def handle(request):
    Call.model_validate_json(await request.read())
    return web.Response(body=b"{}", content_type="application/json")


async def listen():
    application = web.Application()
    application.router.add_post("/api/dsh-approval-inbox/gate", handle)
    runner = web.AppRunner(application, access_log=None, keepalive_timeout=10)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(runner.addresses[0][1], flush=True)
    await asyncio.Event().wait()


qt = QApplication([])
pixmap = QPixmap(22, 22)
pixmap.fill("red")
tray = QSystemTrayIcon(QIcon(pixmap))
tray.show()
loop = QEventLoop(qt)
asyncio.set_event_loop(loop)
loop.run_until_complete(listen())
