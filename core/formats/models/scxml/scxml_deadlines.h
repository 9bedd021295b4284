#pragma once

#include "core/formats/models/scxml/scxml_element.h"

#include <cstdint>

namespace pathfront::inline formats {

/// The delayed `<send>`s that mean just "so long after entering this state", and the `<transition>`s that take their
/// events, each with its milliseconds. Such a state is the only active one, and no way out leaves the timer running.
std::map<const ScxmlElement*, std::int64_t> scxmlDeadlines(const ScxmlElement& root);

} // namespace pathfront::inline formats
