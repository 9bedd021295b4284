#pragma once

#include <cstddef>

// A reader calls these as it goes, so that too large a file is refused before it fills the memory.

namespace pathfront {

/// Refuses if a chart that has this many states and transitions can take no more.
void requireRoom(std::size_t statesAndTransitions, int line);
/// The same for the elements of an XML document, or the objects of a JSON one.
void requireRoomInDocument(std::size_t elements, int line);

} // namespace pathfront
