#include "core/import/room.h"

#include "core/import/chart.h"
#include "core/model/limits.h"

namespace pathfront {

void requireRoom(std::size_t statesAndTransitions, int line) {
    if (statesAndTransitions >= limits::kDeclarations) {
        refuseAt(line, "there are more than " + std::to_string(limits::kDeclarations) + " states and transitions");
    }
}

void requireRoomInDocument(std::size_t elements, int line) {
    constexpr std::size_t kMostElements = 4 * limits::kDeclarations;
    if (elements >= kMostElements) {
        refuseAt(line, "the document has more than " + std::to_string(kMostElements) + " elements");
    }
}

} // namespace pathfront
