#pragma once

#include "core/model/model.h"

namespace pathfront::inline formats {

/// A model as one C++17 header that needs only the standard library, and does what the executor does.
std::string cppHeaderOf(const Model& model);

} // namespace pathfront::inline formats
