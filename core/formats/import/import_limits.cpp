#include "core/formats/import/import_limits.h"

#include "core/formats/import/chart.h"
#include "core/model/limits.h"

namespace pathfront::inline formats {

void requireWithinLimits(std::size_t statesAndTransitions, int line) {
    if (statesAndTransitions >= limits::kDeclarations) {
        refuseAt(line, "there are more than " + std::to_string(limits::kDeclarations) + " states and transitions");
    }
}

void requireDocumentWithinLimits(std::size_t elements, int line) {
    constexpr std::size_t kMostElements = 4 * limits::kDeclarations;
    if (elements >= kMostElements) {
        refuseAt(line, "the document has more than " + std::to_string(kMostElements) + " elements");
    }
}

} // namespace pathfront::inline formats
