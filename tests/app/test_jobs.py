import time

import pytest

from barsmith.app.jobs import Worker
from barsmith.engine.errors import BarsmithError
from barsmith.engine.song.file import load_song

PATIENCE = 30_000  # ms


@pytest.fixture
def worker(qapp):
    worker = Worker("The helper")
    yield worker
    worker.close()


def test_jobs_run_in_turn_and_a_cancelled_one_says_no_more(qtbot, worker):
    heard = []
    endless = worker.submit(map, time.sleep, [0.01] * 10_000)
    dropped, last = worker.submit(iter, "no"), worker.submit(iter, "yes")
    for job in (dropped, last):
        job.yielded.connect(heard.append)
    endless.finished.connect(lambda: heard.append("finished"))
    qtbot.waitSignal(endless.yielded, timeout=PATIENCE).wait()
    dropped.cancel()
    endless.cancel()
    qtbot.waitSignal(last.finished, timeout=PATIENCE).wait()
    assert heard == ["y", "e", "s"]
    assert not (endless.running or last.running)


def test_an_error_and_a_crash_are_reported_and_outlived(qtbot, worker, tmp_path):
    with pytest.raises(BarsmithError) as expected:
        load_song(tmp_path / "none.barsmith")
    with qtbot.waitSignal(
        worker.submit(load_song, tmp_path / "none.barsmith").failed, timeout=PATIENCE
    ) as said:
        pass
    assert said.args == [str(expected.value)]

    with qtbot.waitSignal(worker.submit(map, time.sleep, [60]).failed, timeout=PATIENCE) as said:
        worker.process.kill()
    assert said.args == ["The helper stopped unexpectedly."]
    qtbot.waitSignal(worker.submit(iter, "again").finished, timeout=PATIENCE).wait()
