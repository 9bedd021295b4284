#include "core/formats/import/chart.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"

namespace pathfront::inline formats {

void Chart::remark(int line, std::string message, std::string element) {
    remarks.push_back({line, std::move(message), std::move(element)});
}

bool Chart::isInside(int state, int ancestor) const {
    while (state >= 0 && state != ancestor) {
        state = states[state].parent;
    }
    return state == ancestor;
}

void refuseAt(int line, const std::string& cause) {
    throw InputError(cause, line);
}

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

void requireNestingWithinLimits(std::ptrdiff_t depth, const std::string& things, int line) {
    if (depth > limits::kNesting) {
        refuseAt(line, things + " are nested more than " + std::to_string(limits::kNesting) + " deep");
    }
}

} // namespace pathfront::inline formats
