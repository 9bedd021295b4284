"""Written by Pathfront. The next export replaces this file; your part is in STEM_adapter.py."""

# @heading@

import pytest

from STEM_driver import Driver, Reply


@pytest.fixture
def system() -> Driver:
    return Driver()
    # @tests@
