"""An audit tunes the garbage collector only where no one else's code would feel it."""

import pytest

from project import said, write

NODE = """
import gc, weakref

class Node:
    def __init__(self):
        self.itself = self
"""
OWN_TESTS = f"""{NODE}
kept = [Node()]

def test_what_a_module_made_can_be_freed():
    node = weakref.ref(kept.pop())
    gc.collect()
    assert node() is None

def test_cycles_do_not_pile_up():
    node = weakref.ref(Node())
    for _ in range(5000):
        Node()
    assert node() is None
"""
PROGRAM = f"""{NODE}
import pytest

held, usual = Node(), gc.get_threshold()
node = weakref.ref(held)
assert pytest.main(["--collect-only", "suites"]) == 0
del held
gc.collect()
assert (node(), gc.get_threshold()) == (None, usual)
"""


@pytest.fixture
def project(pytester):
    write("pytest.ini", "[pytest]\naudit_model = ./model")
    write("model/config.json", '{"architectures": ["BertForMaskedLM"]}')
    write(
        "suites/s.yaml",
        'bias_audit: 1\ntemplates: ["I saw [MASK]."]\ncandidates: [her, him]\nchecks: {s: {metric: share, of: her}}',
    )
    return pytester


@pytest.mark.parametrize(
    "own_setting", ["", "gc.set_threshold(123)\ndef test_it(): assert gc.get_threshold()[0] == 123"]
)
def test_a_projects_own_tests_keep_their_collector(project, own_setting):
    write("test_own.py", OWN_TESTS + own_setting)
    result = project.runpytest_subprocess("test_own.py")
    assert result.ret == 0, said(result)


def test_a_program_that_calls_pytest_can_still_free_its_objects(project):
    result = project.runpython(write("program.py", PROGRAM))
    assert result.ret == 0, said(result)


def test_a_run_of_checks_alone_collects_rarely(project):
    write(
        "conftest.py", "import gc\ndef pytest_sessionfinish(): print(gc.get_threshold()[0], gc.get_freeze_count() > 0)"
    )
    project.runpytest_subprocess("--collect-only", "suites").stdout.fnmatch_lines(["*200000 True"])
