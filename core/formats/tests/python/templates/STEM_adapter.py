"""Connects the tests to your system. Fill it in once: Pathfront never overwrites this file.

Each method gives your system one input, and returns the outputs that this caused, in order: [] for none.
An output is a tuple of its name and its arguments, such as ("beep",) or ("show", "Hello", 2).
Enum members are strings, records are dicts and arrays are lists.
For what your system says of its own accord, call self.unasked(output) at any time, from any thread.
"""
# @outputs@

from typing import Callable, Union

Outputs = list[tuple[object, ...]]


class Adapter:
    unasked: Callable[[tuple[object, ...]], None]  # set before reset is called

    def reset(self) -> Outputs:
        """Starts your system afresh, before each test."""
        raise NotImplementedError("fill in reset in STEM_adapter.py")

    def state(self) -> Union[str, list[str], None]:
        """The model's name for the state that your system is in, a list for several regions, or None for no check."""
        return None
    # @stubs@
