"""Code that runs away costs its own exercise, is explained, and holds up nobody."""

import pytest

from autograder.sandbox.host import Sandbox
from autograder.sandbox.limits import MEMORY, Limits
from tests.sandbox import support

DEAF = "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())"
OWN_REPLY = """
reply = b"[" + b"[]," * 3 * 10**6 + b"[]]\\n"
for descriptor in range(3, 32):
    try: os.write(descriptor, len(reply).to_bytes(4, "little") + reply)
    except OSError: pass
"""
RUNAWAYS = {
    "endless_loop": ("while True: pass", "time_limit"),
    "loop_that_catches_all": (
        "while True:\n  try:\n    while x: pass\n  except: pass",
        "time_limit",
    ),
    "loop_inside_c": ("sum(range(10**15))", "time_limit"),
    "loop_with_signals_blocked": (f"{DEAF}\nwhile True: pass", "time_limit"),
    "endless_printing": ("while True: print('x' * 1000)", "time_limit"),
    "sleep": ("time.sleep(10**6)", "waiting_limit"),
    "sleep_with_signals_blocked": (f"{DEAF}\ntime.sleep(10**6)", "waiting_limit"),
    "huge_allocation": ("bytearray(10**10)", "memory_limit"),
    "growing_list": ("held = []\nwhile True: held.append(bytes(3 * 10**7))", "memory_limit"),
    "huge_answer": ("import numpy\nreturn numpy.zeros(5 * 10**6)", "answer_limit"),
    "huge_text": ("return 'x' * 2 * 10**7", "answer_limit"),
    "huge_reply_of_its_own": (OWN_REPLY, "answer_limit"),
    "endless_answer": ("return iter(int, 1)", "answer_limit"),
    "exit": ("os._exit(3)", "process_ended"),
    "segfault": ("ctypes.string_at(0)", "process_ended"),
    "abort": ("os.abort()", "process_ended"),
    "closed_descriptors": ("os.closerange(0, 100)", "process_ended"),
    "system_exit": ("sys.exit(0)", "exits"),
    "recursion": ("double(x)", "endless_recursion"),
    "prompt": ("input()", "asks_for_input"),
    "many_files": ("while True: open(str(time.time()), 'w').write('x' * 10**6)", "resource_limit"),
}
HARMLESS = {
    "flood_of_printing": "for i in range(10**4): print('x' * 1000, i)",
    "flood_past_python": "for _ in range(100): os.write(1, bytes(10**6)), os.write(2, b'x')",
    "short_sleep": "time.sleep(0.05)",
    "dead_proxy_in_a_long_call": (
        "import weakref\ngone = weakref.proxy(set())\nend = time.process_time() + 0.12\n"
        "while time.process_time() < end: pass"
    ),
    "large_array": "bytearray(10**8)",
    "thread_left_running": "threading.Thread(target=time.sleep, args=[10**6]).start()",
}


@pytest.fixture(scope="module")
def results(autograder, tmp_path_factory):
    root = tmp_path_factory.mktemp("limits")
    course = support.make_course(root / "course")
    for name, body in ({n: body for n, (body, _) in RUNAWAYS.items()} | HARMLESS).items():
        support.write(root / f"class/{name}.py", support.doing(body))
    autograder("grade", "times", root / "class", "--out", root / "out", cwd=course)
    return support.results_in(root / "out")


def test_a_runaway_costs_its_own_exercise_and_is_explained(results):
    found = {}
    for name in RUNAWAYS:
        double, triple = results[name]["exercises"].values()
        found[name] = double["score"], triple["score"], [d["id"] for d in double["diagnoses"]]
    assert found == {name: (0, 1, [cause]) for name, (_, cause) in RUNAWAYS.items()}
    for name in ("endless_loop", "sleep", "huge_allocation"):
        assert results[name]["exercises"]["double"]["error"]["place"]["line"] == 2
    assert "Segmentation fault" in str(results["segfault"]["exercises"]["double"]["diagnoses"])
    assert {name: results[name]["score"] for name in HARMLESS} == dict.fromkeys(HARMLESS, 2)


@pytest.mark.parametrize("item", ["[0.5] * 1000", "[len(held)]", "{'a': str(len(held)) * 50}"])
def test_code_that_takes_every_last_byte_is_told_so(item):
    source = f"held = []\ndef f():\n    while True:\n        held.append({item})"
    with Sandbox() as sandbox:
        assert support.answer(sandbox, source, Limits(100, memory_mb=20)).kind == MEMORY


@pytest.mark.parametrize("item", ["X.copy()", "{'a': str(len(held)) * 50}"])
def test_code_that_slowly_fills_its_memory_is_told_where(item):
    source = (
        "import numpy\nX, held = numpy.ones((4, 3)), []\ndef f():\n"
        f"    while True: held.append({item}), sum(range(400))"
    )
    with Sandbox() as sandbox:
        crash = support.answer(sandbox, source, Limits(100, memory_mb=40))
    assert (crash.kind, crash.line) == (MEMORY, 4)
