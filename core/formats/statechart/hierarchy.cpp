#include "core/formats/statechart/hierarchy.h"

#include <algorithm>

namespace pathfront::inline formats {

Hierarchy::Hierarchy(Chart chart) : chart_(std::move(chart)), nodes_(chart_.states.size() + 1) {
    renumber();
    for (const ChartVariable& variable : chart_.variables) {
        variables_.insert(variable.name);
    }
    for (int index = 0; index < size(); ++index) {
        if (!isHistory(index)) {
            nodes_[parent(index) + 1].children.push_back(index);
        }
        for (int ancestor = index; ancestor != kRoot; ancestor = parent(ancestor)) {
            nodes_[ancestor + 1].last = index;
        }
        named_.emplace(state(index).name, index);
    }
    nodes_.front().last = size() - 1;
    if (children(kRoot).empty()) {
        refuseAt(0, "there are no states");
    }
    for (int index = 0; index < size(); ++index) {
        if (!std::ranges::all_of(state(index).initial, [&](int first) { return isBelow(first, index); })) {
            refuseAt(state(index).line, "the initial state of '" + state(index).name + "' is not inside it");
        }
        if (isHistory(index) && children(parent(index)).empty()) {
            refuseAt(state(index).line, "the history '" + state(index).name + "' has no states to remember");
        }
    }
    for (const bool last : {false, true}) {
        for (int index = 0; index < std::ssize(chart_.transitions); ++index) {
            if ((transition(index).guard == "else") == last) {
                nodes_[transition(index).source + 1].outgoing.push_back(index);
            }
        }
    }
}

void Hierarchy::renumber() {
    std::vector<std::vector<int>> below(nodes_.size());
    for (int index = 0; index < size(); ++index) {
        below[parent(index) + 1].push_back(index);
    }
    std::vector<int> numbers(nodes_.size(), kRoot);
    std::vector<ChartState> states;
    const auto visit = [&](const auto& self, int above, int depth) -> void {
        for (const int index : below[above + 1]) {
            if (depth > kMaxDepth) {
                refuseAt(state(index).line, "states are nested more than " + std::to_string(kMaxDepth) + " deep");
            }
            numbers[index + 1] = static_cast<int>(states.size());
            states.push_back(std::move(chart_.states[index]));
            self(self, index, depth + 1);
        }
    };
    visit(visit, kRoot, 1);
    for (int index = 0; index < size(); ++index) {
        if (numbers[index + 1] == kRoot) {
            refuseAt(state(index).line, "the state '" + state(index).name + "' lies inside itself");
        }
    }
    chart_.states = std::move(states);

    const auto renumberAll = [&](std::vector<int>& indices) {
        for (int& index : indices) {
            index = numbers[index + 1];
        }
    };
    renumberAll(chart_.initial);
    for (ChartState& each : chart_.states) {
        each.parent = numbers[each.parent + 1];
        renumberAll(each.initial);
    }
    for (ChartTransition& each : chart_.transitions) {
        each.source = numbers[each.source + 1];
        renumberAll(each.targets);
    }
}

std::vector<int> Hierarchy::defaults(int index) const {
    if (isParallel(index) || children(index).empty()) {
        return children(index);
    }
    const std::vector<int>& initial = index == kRoot ? chart_.initial : state(index).initial;
    return initial.empty() ? std::vector{children(index).front()} : initial;
}

bool Hierarchy::isHistory(int index) const {
    const ChartState::Kind kind = state(index).kind;
    return kind == ChartState::Kind::ShallowHistory || kind == ChartState::Kind::DeepHistory;
}

std::optional<int> Hierarchy::stateNamed(const std::string& name) const {
    const auto found = named_.find(name);
    return found == named_.end() ? std::nullopt : std::optional(found->second);
}

int Hierarchy::commonAncestor(int a, int b) const {
    while (a != b && !isBelow(b, a) && a != kRoot) {
        a = parent(a);
    }
    return a;
}

bool Hierarchy::isInRegion(int index) const {
    return index != kRoot && (isParallel(parent(index)) || isInRegion(parent(index)));
}

} // namespace pathfront::inline formats
