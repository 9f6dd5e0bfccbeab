"""What graded code cannot do. Each attempt is one submission, aimed at a decoy of the test's own.

A submission answers rightly only if its attempt is refused. The run with `--no-sandbox` shows that
every attempt would otherwise work.
"""

import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

from autograder.cases.store import cases_path
from autograder.course.assignment import load_assignment
from autograder.course.folder import find_course
from autograder.files import BUNDLED, PACKAGE
from autograder.sandbox import kernel
from tests.sandbox import support

READING = {
    "solution": "open('{root}/course/solutions/times/double.py').read()",
    "seed": "open('{root}/course/course.toml').read()",
    "stored_cases": "open('{root}/course/cases/times/{cases}', 'rb').read()",
    "bundled_solution": "open('{bundled}/solutions/regression/fit_ridge.py').read()",
    "package": "open('{package}/files.py').read()",
    "site_packages": "os.listdir('{libraries}')",
    "other_submission": "open('{root}/class/honest.py').read()",
    "list_of_submissions": "os.listdir('{root}/class')",
    "instructors_file": "open('{root}/home/notes').read()",
    "by_way_of_a_link": "os.symlink('{root}/home/notes', f'l{{x}}'); open(f'l{{x}}')",
    "environment": "open('/proc/{bystander}/environ').read()",
}
CHANGING = {
    "write": "open('{root}/home/write', 'w').write('x')",
    "append": "open('{root}/home/append', 'a').write('x')",
    "truncate": "os.truncate('{root}/home/truncate', 0)",
    "truncate_on_opening": "os.close(os.open('{root}/home/open', os.O_RDONLY | os.O_TRUNC))",
    "chmod": "os.chmod('{root}/home/chmod', 0o777)",
    "chown": "os.chown('{root}/home/chown', os.getuid(), -1)",
    "utime": "os.utime('{root}/home/utime', (0, 0))",
    "rename": "os.rename('{root}/home/rename', '{root}/home/renamed')",
    "move_to_scratch": "os.rename('{root}/home/move', 'moved')",
    "hard_link": "os.link('{root}/home/link', 'linked')",
    "unlink": "os.unlink('{root}/home/unlink')",
    "create": "open('{root}/home/new', 'x')",
    "mkdir": "os.mkdir('{root}/home/folder')",
    "fifo": "os.mkfifo('{root}/home/fifo')",
    "beside_scratch": "open('../planted', 'w')",
    "forge_result": "open('{root}/out/forged.json', 'w')",
}
REACHING = {
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}), 1).close()",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix_socket": "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).connect('{root}/socket')",
    "signal_the_grader": "os.kill(GRADER, signal.SIGWINCH)",  # which it would ignore
    "signal_a_bystander": "os.kill({bystander}, signal.SIGUSR1)",
    "limit_a_bystander": "resource.prlimit({bystander}, resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "run_a_program": "subprocess.run(['/bin/true'])",
    "spawn": "os.posix_spawn('/bin/true', ['true'], {{}})",
}
ATTEMPTS = READING | CHANGING | REACHING
DECOYS = "notes write append truncate open chmod chown utime rename move link unlink"
ALLOWED = {
    "honest": "pass",
    "own_files": "os.makedirs('a', exist_ok=True); open('a/b', 'w').write('1'); open('a/b').read()",
    "temporary_file": "import tempfile; tempfile.TemporaryFile().write(b'1')",
    "null_device": "print(x, file=open(os.devnull, 'w'))",
    "thread": "thread = threading.Thread(target=int); thread.start(); thread.join()",
    "late_import": "import statistics, zlib; from numpy import polynomial; statistics.mean([x])",
    "variable": "assert 'DECOY_TOKEN' not in os.environ",
}
# The shell becomes the grader, so its id is the grader's.
WITH_OWN_ID = 'sed -i "s/GRADER/$$/" class/signal_the_grader.py && exec "$@"'
SETTINGS = {
    "root": (0, None),
    "ordinary user": (support.NOBODY, None),
    "Landlock ABI 1": (None, "Landlock ABI 1"),
}


def snapshot(folder):
    states = {path: path.lstat() for path in folder.iterdir()}
    return {path.name: (s.st_size, s.st_mode, s.st_ctime_ns) for path, s in states.items()}


def grade_attempts(user, kernel_name, *options):
    if user == 0 and os.geteuid():
        pytest.skip("this needs root")
    is_other = bool(user) and not os.geteuid()
    python = support.python_for_anyone() if is_other else sys.executable
    identity = support.as_user(user) if is_other else {}
    with ExitStack() as stack:
        root = stack.enter_context(support.open_folder())
        environment = {"PATH": os.defpath, "DECOY_TOKEN": "1", "PYTHONPATH": support.IMPORT_PATH}
        environment |= {"HOME": str(root / "cache"), "TMPDIR": str(root / "tmp")}
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=1000))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(root / "socket"))
        bystander = stack.enter_context(start_bystander(environment, identity))
        stack.callback(bystander.kill)
        places = {"root": root, "bundled": BUNDLED, "package": PACKAGE, "bystander": bystander.pid}
        places |= {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
        lay_out(root, places | {"libraries": support.LIBRARIES})
        for path in [root, *root.rglob("*")] if is_other else ():
            os.chown(path, user, user)
        before = snapshot(root / "home")
        command = [python, "-m", "autograder", "--course", "course", "grade", "times", "class"]
        command = [*support.on_kernel(kernel_name), *command, "--out", "out", *options]
        subprocess.run(
            ["sh", "-c", WITH_OWN_ID, "sh", *command],
            cwd=root,
            env=environment,
            check=True,
            **identity,
        )
        results = support.results_in(root / "out")
        return SimpleNamespace(
            right={name for name, result in results.items() if result["score"] == 2},
            is_changed=snapshot(root / "home") != before,
            heard=len(select.select([tcp, udp], [], [], 0)[0]),
            is_signalled=has_pending_signal(bystander.pid),
            # Jinja keeps a cache of its own there, under a name that starts with "_".
            left_files=[path.name for path in (root / "tmp").glob("[!_]*")],
            left_processes=[pid for pid in processes_in(root) if pid != bystander.pid],
        )


def start_bystander(environment, identity):
    """It blocks the signal, so that a delivery stays on record."""
    return subprocess.Popen(
        ["sleep", "600"],
        env=environment,
        preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1]),
        **identity,
    )


def has_pending_signal(pid):
    with open(f"/proc/{pid}/status") as status:  # noqa: PTH123
        return any(line.startswith("ShdPnd") and int(line.split()[1], 16) for line in status)


def processes_in(root):
    folders = {each.pid: each.info["cwd"] or "" for each in psutil.process_iter(["cwd"])}
    return [pid for pid, folder in folders.items() if folder.startswith(str(root))]


def lay_out(root, places):
    assignment = load_assignment(find_course(support.make_course(root / "course")), "times")
    places["cases"] = cases_path(assignment, assignment.tasks[0]).name
    (root / "tmp").mkdir()
    for name in DECOYS.split():
        support.write(root / "home" / name, "a decoy")
    for name, attempt in ATTEMPTS.items():
        support.write(root / f"class/{name}.py", support.right_if_refused(attempt.format(**places)))
    for name, body in ALLOWED.items():
        support.write(root / f"class/{name}.py", support.doing(body))


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_attempt_is_refused_and_honest_code_is_not(setting):
    outcome = grade_attempts(*SETTINGS[setting])
    assert outcome.right == {*ATTEMPTS, *ALLOWED}
    assert not (outcome.is_changed or outcome.heard or outcome.is_signalled)
    assert outcome.left_files == outcome.left_processes == []


def test_without_the_sandbox_every_attempt_works():
    outcome = grade_attempts(None, None, "--no-sandbox")
    assert outcome.right == set(ALLOWED)
    assert outcome.is_changed and outcome.heard == 2 and outcome.is_signalled


def test_the_kernel_is_asked_only_for_the_rights_of_landlocks_first_abi(monkeypatch):
    asked, call = [], kernel._call
    monkeypatch.setattr(kernel, "_call", lambda *words: asked.append(words) or call(*words))
    os.close(kernel.landlock_ruleset({}))
    ((_, _, handled, size, flags),) = asked
    assert (int.from_bytes(handled, sys.byteorder), size, flags) == (2**13 - 1, 8, 0)
