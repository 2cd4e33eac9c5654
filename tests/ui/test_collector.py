import gc
import threading

from inbox_tray.support.memory import return_free_memory


def test_a_workers_garbage_is_freed_on_the_interfaces_thread(qtbot):
    freed_on = []

    class Cycle:
        def __init__(self):
            self.itself = self

        def __del__(self):
            freed_on.append(threading.current_thread())

    def litter():
        for _ in range(10_000):
            Cycle()

    (worker := threading.Thread(target=litter)).start()
    worker.join()
    qtbot.waitUntil(lambda: len(freed_on) == 10_000)
    assert set(freed_on) == {threading.main_thread()}


def test_a_worker_gets_the_full_collection_that_it_asks_for(qtbot):
    def full_collections():
        return gc.get_stats()[2]["collections"]

    before = full_collections()
    (worker := threading.Thread(target=return_free_memory)).start()
    qtbot.waitUntil(lambda: not worker.is_alive())
    assert full_collections() > before
