// Written by Pathfront. The next export replaces this file; your part is in STEM_adapter.h.
// @heading@

#include "STEM_driver.h"

#include <gtest/gtest.h>

namespace STEM_tests {
// @tests@

} // namespace STEM_tests
