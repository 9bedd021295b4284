#include "core/formats/import/event_lists.h"

#include "core/formats/import/scanning.h"

#include <algorithm>
#include <set>

namespace pathfront::inline formats {
namespace {

/// The names in a label that holds nothing but bare calls between slashes; else none. Other words do not count, as a
/// Mealy machine's output may have slashes of its own.
std::vector<std::string> slashedCalls(const ChartTransition& transition) {
    if (transition.events.size() != 1 || transition.actions.size() != 1 || !transition.guard.empty() ||
        !transition.parameters.empty()) {
        return {};
    }
    std::vector<std::string> names = transition.events;
    for (const std::string_view call : splitOutside(transition.actions.front().text, "/")) {
        const std::size_t end = call.find_first_of("( =;");
        if (end == std::string_view::npos || end == 0 || call.substr(end) != "()") {
            return {};
        }
        names.emplace_back(call.substr(0, end));
    }
    return names;
}

} // namespace

void resolveEventLists(Chart& chart) {
    if (std::ranges::none_of(chart.transitions, [](const auto& each) { return slashedCalls(each).size() > 2; })) {
        return;
    }
    std::set<std::string> events;
    for (const ChartTransition& transition : chart.transitions) {
        events.insert(transition.events.begin(), transition.events.end());
        if (const std::vector<std::string> names = slashedCalls(transition); names.size() > 2) {
            events.insert(names.begin(), names.end());
        }
    }
    for (ChartTransition& transition : chart.transitions) {
        std::vector<std::string> names = slashedCalls(transition);
        if (names.size() > 1 && std::ranges::all_of(names, [&](const auto& name) { return events.contains(name); })) {
            transition.events = std::move(names);
            transition.actions.clear();
            chart.remarks.push_back(
                {transition.line, "the calls between slashes are read as events, any of which takes this arrow", {}});
        }
    }
}

} // namespace pathfront::inline formats
