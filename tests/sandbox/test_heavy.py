"""Guests that are forked from a server which has imported their libraries."""

import multiprocessing

import psutil
import pytest
from support import ROOT, needs, submission

from grader.errors import InputError
from grader.sandbox.box import Sandbox
from grader.sandbox.heavy import heavy_modules
from grader.sandbox.inputs import Inputs
from grader.sandbox.isolation import Isolation
from grader.sandbox.program import Limits

pytestmark = needs("pandas", "matplotlib")


@pytest.fixture(scope="module")
def sandbox():
    try:
        sandbox = Sandbox(Isolation.STRICT, Limits(seconds=10), [ROOT])
    except InputError:
        pytest.skip("only strict isolation has fork servers")
    with sandbox:
        yield sandbox


def run(sandbox, source, seed="0", **files):
    return sandbox.run_once(submission(source, files).program, Inputs(), seed)


@pytest.mark.parametrize(
    ("source", "due"),
    [
        ("import random, numpy as np", ["numpy.random"]),
        ("def f():\n    from pandas import DataFrame", ["numpy.random", "pandas"]),
        ("import matplotlib", ["numpy.random"]),
        ("from matplotlib import cm, pyplot", ["numpy.random", "matplotlib.pyplot"]),
        ("import seaborn", ["numpy.random", "pandas", "matplotlib.pyplot", "seaborn"]),
        ("# import pandas\nimport pandas_like\nprint('numpy')", []),
    ],
)
def test_a_server_has_only_what_the_program_imports(source, due):
    assert list(heavy_modules(submission(source, {}).program)) == due


def test_a_library_is_imported_once_and_nothing_passes_between_students(sandbox):
    source = "import os, pandas\nprint(os.getppid(), id(pandas), hasattr(pandas, 'left'))"
    first = run(sandbox, source + "\npandas.left = 1").screen
    assert run(sandbox, source).screen == first
    assert first.endswith("False\n")
    plain = run(sandbox, "import os, sys\nprint(os.getppid(), 'pan' + 'das' in sys.modules)").screen
    assert plain.split()[0] != first.split()[0]
    assert plain.endswith("False\n")


def test_a_fork_of_the_worker_shares_the_import(sandbox):
    source = "import pandas\nprint(id(pandas))"
    ours, theirs = multiprocessing.Pipe()
    fork = multiprocessing.get_context("fork").Process(
        target=lambda: theirs.send(run(sandbox, source).screen)
    )
    first = run(sandbox, source).screen
    servers = psutil.Process(sandbox.launcher._pid).children()
    fork.start()
    fork.join()
    assert ours.recv() == first == run(sandbox, source).screen
    assert psutil.Process(sandbox.launcher._pid).children() == servers


def test_no_guest_holds_the_socket_of_a_server(sandbox):
    source = """
        import os, stat, {}
        for descriptor in range(1000):
            try:
                print(stat.S_ISSOCK(os.fstat(descriptor).st_mode))
            except OSError:
                pass
    """
    for library in ("pandas", "matplotlib.pyplot", "numpy", "math"):
        assert set(run(sandbox, source.format(library)).screen.split()) == {"False"}


def test_draws_follow_the_seed_as_in_a_new_python(sandbox):
    source = "import numpy as np\nprint(np.random.rand(), np.random.default_rng().random())"
    first, other, again = (run(sandbox, source, seed).screen for seed in "010")
    with Sandbox(Isolation.PORTABLE, Limits(seconds=10)) as portable:
        assert first == again == run(portable, source).screen != other


def test_a_students_own_module_of_that_name_is_theirs_alone(sandbox):
    source = "import pandas\nprint(hasattr(pandas, 'mine'))"
    assert run(sandbox, source, pandas="mine = 1").screen == "True\n"
    assert run(sandbox, source).screen == "False\n"


def test_such_a_guest_draws_and_saves_and_is_confined_like_any_other(sandbox):
    source = f"""
        import os, socket, tempfile
        import matplotlib.pyplot as plt
        plt.title("Rolls", fontname="Liberation Sans")
        plt.savefig("rolls.png")
        tempfile.TemporaryFile().close()
        servers = os.path.abspath("../../tmp-libraries/matplotlibrc")
        for attempt in (socket.socket, lambda: open({__file__!r}), lambda: open(servers, "w")):
            try:
                attempt()
            except OSError as error:
                print(error if isinstance(error, FileNotFoundError) else "refused")
    """
    done = run(sandbox, source)
    assert (done.screen.count("refused"), list(done.files)) == (3, ["rolls.png"])
