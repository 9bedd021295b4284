#pragma once

#include <string>
#include <string_view>

namespace pathfront::inline io {

/// Text in quotes, with an apostrophe before anything that a spreadsheet would take for a formula.
std::string csvCell(std::string_view text);

} // namespace pathfront::inline io
