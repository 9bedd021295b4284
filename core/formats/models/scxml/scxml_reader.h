#pragma once

#include "core/formats/import/chart.h"

#include <string_view>

namespace pathfront::inline formats {

/// Throws InputError, naming the line.
Chart readScxml(std::string_view bytes);

} // namespace pathfront::inline formats
