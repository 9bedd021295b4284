#include "core/formats/import/chart.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"
#include <algorithm>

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

void putInDocumentOrder(Chart& chart) {
    std::map<int, std::vector<int>> children;
    for (int i = 0; i < std::ssize(chart.states); ++i) {
        children[chart.states[i].parent].push_back(i);
    }
    std::vector<int> placeOf(chart.states.size());
    std::vector<ChartState> ordered;
    std::vector<int> pending(children[-1].rbegin(), children[-1].rend());
    while (!pending.empty()) {
        const int next = pending.back();
        pending.pop_back();
        placeOf[next] = static_cast<int>(ordered.size());
        ordered.push_back(std::move(chart.states[next]));
        pending.insert(pending.end(), children[next].rbegin(), children[next].rend());
    }
    const auto renumber = [&](int& state) { state = state < 0 ? state : placeOf[state]; };
    chart.states = std::move(ordered);
    std::ranges::for_each(chart.initial, renumber);
    for (ChartState& state : chart.states) {
        renumber(state.parent);
        std::ranges::for_each(state.initial, renumber);
    }
    for (ChartTransition& arrow : chart.transitions) {
        renumber(arrow.source);
        std::ranges::for_each(arrow.targets, renumber);
        for (ChartHistory& history : arrow.histories) {
            renumber(history.state);
            renumber(history.otherwise);
        }
    }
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
