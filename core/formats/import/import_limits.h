#pragma once

#include <cstddef>

// A reader calls these as it goes, so that too large a file is refused before it fills the memory.

namespace pathfront::inline formats {

/// Refuses if a chart that has this many states and transitions can take no more.
void requireWithinLimits(std::size_t statesAndTransitions, int line);
/// The same for the elements of an XML document, or the objects of a JSON one.
void requireDocumentWithinLimits(std::size_t elements, int line);

} // namespace pathfront::inline formats
