"""The server ends, with all its processes, however impatiently it is told to."""

import signal
import time

import pytest

from tests.grading.support import is_running
from tests.portal.harness import RIGHT, Server, until


@pytest.mark.parametrize("gap", [0.001, 0.004, 0.012])
def test_a_second_ctrl_c_during_the_shutdown(course, gap):
    with Server(course, "--jobs", "3") as server:
        server.student().graded(RIGHT)
        family = server.descendants()
        try:
            server.process.send_signal(signal.SIGINT)
            time.sleep(gap)
            server.process.send_signal(signal.SIGINT)
            server.process.wait(timeout=30)
        finally:
            server.process.kill()
    until(lambda: not any(map(is_running, family)))
