// Connects the tests to your system. Fill it in once: Pathfront never overwrites this file.
//
// Each method gives your system one input, and returns the outputs that this caused, in order:
// {} for none, or for example {output("beep"), output("show", "Hello", 2)}.
// Enum members are strings; list() makes arrays and lists, and record() makes records.
// For what your system says of its own accord, call Unasked::tell(output) at any time, from any thread.
//
// @outputs@
#pragma once

#include "pathfront_values.h"

namespace STEM_tests {

using namespace pathfront_values;

class Adapter {
public:
    /// Starts your system afresh, before each test.
    Outputs reset() {
        throw std::logic_error("fill in reset in STEM_adapter.h");
    }

    /// The model's name for the state that your system is in, or "" to leave it unchecked.
    std::string state() {
        return "";
    }
    // @stubs@
};

} // namespace STEM_tests
