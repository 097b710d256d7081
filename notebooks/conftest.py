"""Lets the timing notices on standard error come and go.

nbval fails on an output that the stored notebook lacks, even if it sanitises to nothing. So
standard error is checked here in its place, and any other text in it still fails.
"""

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile


def pytest_collectstart(collector):
    if isinstance(collector, IPyNbFile):
        collector.skip_compare += ("stderr",)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield
    if isinstance(item, IPyNbCell):
        written = "".join(out.text for out in item.test_outputs if out.get("name") == "stderr")
        if item.sanitize(written).strip():
            item.raise_cell_error("Cell wrote to standard error", written)
