import threading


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
