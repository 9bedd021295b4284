#include "core/formats/models/reading/raw_diagram.h"

#include "core/formats/import/label.h"
#include "core/formats/models/reading/reading.h"

#include <algorithm>
#include <map>
#include <set>

namespace pathfront::inline formats {
namespace {

/// A dot with one plain arrow only marks the initial state. Any other is a state of its own.
void resolveStarts(RawDiagram& chart) {
    std::vector<std::vector<const ChartTransition*>> leaving(chart.states.size());
    std::set<int> referred;
    for (const ChartTransition& arrow : chart.transitions) {
        leaving[arrow.source].push_back(&arrow);
        referred.insert(arrow.targets.begin(), arrow.targets.end());
    }
    for (const ChartState& state : chart.states) {
        referred.insert(state.parent);
    }
    for (const int start : chart.starts) {
        ChartState& dot = chart.states[start];
        if (leaving[start].empty()) {
            continue;
        }
        const ChartTransition& first = *leaving[start].front();
        std::vector<int>& initial = chart.initialOf(dot.parent);
        const bool waits = std::ranges::any_of(leaving[start], [](auto* arrow) { return !arrow->events.empty(); });
        if (leaving[start].size() == 1 && !waits && first.guard.empty() && !first.targets.empty() &&
            !referred.contains(start) && chart.isInside(first.targets.front(), dot.parent)) {
            initial = first.targets;
            chart.initialActionsOf(dot.parent) = first.actions;
            dot.parent = RawDiagram::kRemoved;
            continue;
        }
        initial = {start};
        if (dot.parent >= 0 && !waits) {
            dot.kind = ChartState::Kind::Choice;
        } else {
            chart.remark(first.line, "the start is a state of its own, as its arrows need an input or a condition",
                         dot.name);
        }
    }
    std::erase_if(chart.transitions,
                  [&](auto& arrow) { return chart.states[arrow.source].parent == RawDiagram::kRemoved; });
}

/// A state whose only way out is a bare arrow to the end is itself final.
void resolveEnds(RawDiagram& chart) {
    std::map<int, int> waysOut;
    std::set<int> needed(chart.initial.begin(), chart.initial.end());
    for (const ChartTransition& arrow : chart.transitions) {
        ++waysOut[arrow.source];
    }
    for (const ChartState& state : chart.states) {
        needed.insert(state.parent);
        needed.insert(state.initial.begin(), state.initial.end());
        waysOut.erase(state.parent);
    }
    std::set<int> bypassed;
    std::erase_if(chart.transitions, [&](const ChartTransition& arrow) {
        ChartState& source = chart.states[arrow.source];
        const bool ends = waysOut[arrow.source] == 1 && arrow.targets.size() == 1 && arrow.events.empty() &&
                          arrow.guard.empty() && arrow.actions.empty() && source.exit.empty() &&
                          source.kind == ChartState::Kind::Plain && source.parent < 0 &&
                          chart.states[arrow.targets[0]].kind == ChartState::Kind::Final &&
                          chart.states[arrow.targets[0]].parent < 0 && !waysOut.contains(arrow.targets[0]);
        if (ends) {
            source.kind = ChartState::Kind::Final;
            bypassed.insert(arrow.targets[0]);
        }
        return ends;
    });
    for (const ChartTransition& arrow : chart.transitions) {
        needed.insert(arrow.targets.begin(), arrow.targets.end());
    }
    for (const int end : bypassed) {
        chart.states[end].parent = needed.contains(end) ? -1 : RawDiagram::kRemoved;
    }
}

void supplyMissingStarts(RawDiagram& chart) {
    std::map<int, int> firstChild;
    for (int i = 0; i < std::ssize(chart.states); ++i) {
        if (chart.states[i].parent != RawDiagram::kRemoved && !chart.states[i].isHistory()) {
            const auto [first, added] = firstChild.try_emplace(chart.states[i].parent, i);
            if (chart.states[i].kind == ChartState::Kind::Plain &&
                chart.states[first->second].kind != ChartState::Kind::Plain &&
                chart.states[first->second].kind != ChartState::Kind::Parallel) {
                first->second = i;
            }
        }
    }
    for (const auto& [parent, child] : firstChild) {
        std::vector<int>& initial = chart.initialOf(parent);
        if (initial.empty() && (parent < 0 || chart.states[parent].kind != ChartState::Kind::Parallel)) {
            initial = {child};
            const ChartState& state = chart.states[child];
            chart.remark(state.line,
                         "no initial state is marked" + (parent < 0 ? "" : " in '" + chart.states[parent].name + "'") +
                             ", so the first, '" + state.name + "', is taken",
                         state.name);
        }
    }
    std::set<int> left;
    for (const ChartTransition& arrow : chart.transitions) {
        left.insert(arrow.source);
    }
    for (int i = 0; i < std::ssize(chart.states); ++i) {
        ChartState& state = chart.states[i];
        if (state.isHistory() && (state.parent < 0 || !firstChild.contains(state.parent))) {
            state.kind = ChartState::Kind::Choice;
            chart.remark(state.line, "this history has no states beside it to remember, so it is passed through");
        }
        if (left.contains(i)) {
            continue;
        }
        if (state.kind == ChartState::Kind::Choice) {
            state.kind = ChartState::Kind::Plain;
            chart.remark(state.line, "nothing leaves '" + state.name + "', so it is an ordinary state", state.name);
        } else if (state.isHistory()) {
            const std::vector<int>& initial = chart.states[state.parent].initial;
            const bool usable = !initial.empty() && !chart.states[initial.front()].isHistory();
            chart.addArrow(i, usable ? initial : std::vector{firstChild[state.parent]}, "", state.line);
        }
    }
}

} // namespace

int RawDiagram::addState(std::string_view name, int parent, int line, ChartState::Kind kind) {
    reading::requireIntact(name, line);
    requireWithinLimits(states.size() + transitions.size(), line);
    int depth = 0;
    for (int above = parent; above >= 0; above = states[above].parent) {
        requireNestingWithinLimits(++depth, "states", line);
    }
    states.push_back({.name = std::string(name), .kind = kind, .parent = parent, .line = line});
    return static_cast<int>(states.size()) - 1;
}

ChartTransition& RawDiagram::addArrow(int source, std::vector<int> targets, std::string_view label, int line) {
    reading::requireIntact(label, line);
    requireWithinLimits(states.size() + transitions.size(), line);
    transitions.push_back({.source = source, .targets = std::move(targets), .line = line});
    applyLabel(parseLabel(label, line), transitions.back());
    readDeadline(transitions.back());
    return transitions.back();
}

Chart finished(RawDiagram raw) {
    resolveForks(raw);
    resolveStarts(raw);
    supplyMissingStarts(raw);
    resolveEnds(raw);
    resolveEventLists(raw);
    resolveTriggers(raw);
    putInDocumentOrder(raw);
    return raw;
}

} // namespace pathfront::inline formats
