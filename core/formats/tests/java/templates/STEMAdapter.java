// Connects the tests to your system. Fill it in once: Pathfront never overwrites this file.
//
// Each method gives your system one input, and returns the outputs that this caused, in order:
// List.of() for none, or for example List.of(output("beep"), output("show", "Hello", 2)).
// Enum members are strings, records are maps and arrays are lists.
// For what your system says of its own accord, call unasked(output) at any time, from any thread.
//
// @outputs@

import java.util.*;

class STEMAdapter extends PathfrontValues {
    /** Starts your system afresh, before each test. */
    List<Output> reset() throws Exception {
        throw new UnsupportedOperationException("fill in reset in STEMAdapter.java");
    }

    /** The model's name for the state that your system is in, or "" to leave it unchecked. */
    String state() throws Exception {
        return "";
    }
    // @stubs@
}
