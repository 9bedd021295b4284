#pragma once

#include "core/import/chart.h"

#include <string_view>

namespace pathfront {

/// Throws InputError, naming the line.
Chart readScxml(std::string_view bytes);

} // namespace pathfront
