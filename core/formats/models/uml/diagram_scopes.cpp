#include "core/formats/models/uml/state_diagram.h"

#include <algorithm>
#include <ranges>
#include <utility>

// Which state a name means, and which block it belongs to.

namespace pathfront::inline formats {

int StateDiagram::find(std::string_view id) const {
    for (const Block& block : std::views::reverse(blocks_)) {
        if (const auto found = declaredIn_.find({block.owner, std::string(id)}); found != declaredIn_.end()) {
            return found->second;
        }
    }
    const auto found = byId_.find(id);
    return found == byId_.end() ? -1 : found->second;
}

int StateDiagram::create(std::string_view id, int parent) {
    const int state = raw_.addState(id, parent, line_);
    byId_.try_emplace(std::string(id), state);
    return state;
}

int StateDiagram::mention(std::string_view id, Role role) {
    const int here = blocks_.back().container;
    if (id == "[*]") {
        return pseudoState(here, role == Role::Source ? ChartState::Kind::Plain : ChartState::Kind::Final);
    }
    if (const std::size_t mark = id.find("[H"); mark != std::string_view::npos && id.ends_with(']')) {
        return pseudoState(mark == 0 ? here : mention(id.substr(0, mark), Role::Subject),
                           id.ends_with("*]") ? ChartState::Kind::DeepHistory : ChartState::Kind::ShallowHistory);
    }
    if (const int known = find(id); known >= 0) {
        // PlantUML leaves a state where it was first named; Mermaid draws it in the block that uses it.
        const bool claimed = role == Role::Initial || (role == Role::Source && dialect_ == Dialect::Mermaid);
        if (claimed && here >= 0 && raw_.states[known].parent < 0 && !placed_.contains(known)) {
            moveHere(known);
        }
        return known;
    }
    const std::size_t dot = id.rfind('.');
    const int outer = dot == std::string_view::npos || dialect_ == Dialect::Mermaid ? -1 : find(id.substr(0, dot));
    if (outer < 0) {
        return create(id, here);
    }
    const std::string_view inner = id.substr(dot + 1);
    const auto declared = declaredIn_.find({outer, std::string(inner)});
    int state = declared == declaredIn_.end() ? find(inner) : declared->second;
    if (state < 0 || !raw_.isInside(state, outer)) {
        state = create(inner, outer);
    }
    placed_.insert(state);
    return byId_[std::string(id)] = state;
}

int StateDiagram::declare(std::string_view id) {
    const int owner = blocks_.back().owner;
    int state = mention(id, Role::Subject);
    if (placed_.insert(state).second) {
        // At the top, a declaration often only adds a body to a state that a block has already used.
        if (owner >= 0 || !leftFromInside_.contains(state)) {
            moveHere(state);
        }
    } else if (owner >= 0 && !raw_.isInside(state, owner) && id.find('.') == std::string_view::npos) {
        if (raw_.states[state].parent < 0 && dialect_ == Dialect::Mermaid) {
            moveHere(state);
        } else {
            state = create(id, blocks_.back().container);
            placed_.insert(state);
        }
    }
    declaredIn_[{owner, std::string(id)}] = state;
    return state;
}

void StateDiagram::moveHere(int state) {
    if (!raw_.isInside(blocks_.back().container, state)) {
        raw_.states[state].parent = blocks_.back().container;
    }
}

int StateDiagram::pseudoState(int parent, ChartState::Kind kind) {
    const auto [found, added] = pseudoStates_.try_emplace({parent, kind});
    if (added) {
        const bool isStart = kind == ChartState::Kind::Plain;
        const std::string word = isStart ? "Start" : kind == ChartState::Kind::Final ? "End" : "History";
        found->second =
            raw_.addState(parent < 0 ? word : word + " of " + raw_.states[parent].name, parent, line_, kind);
        if (isStart) {
            raw_.starts.push_back(found->second);
        }
    }
    return found->second;
}

void StateDiagram::startRegion() {
    std::vector<ChartState>& states = raw_.states;
    Block& block = blocks_.back();
    if (block.container == block.owner && (block.owner < 0 || states[block.owner].kind != ChartState::Kind::Parallel)) {
        const int drawn = static_cast<int>(states.size());
        const int parallel = block.owner >= 0 ? block.owner : raw_.addState("Machine", -1, line_);
        states[parallel].kind = ChartState::Kind::Parallel;
        block.container = raw_.addState(states[parallel].name + " region 1", parallel, block.line);
        regions_.insert(block.container);
        for (int i = 0; i < drawn; ++i) {
            states[i].parent = states[i].parent == block.owner ? block.container : states[i].parent;
        }
    }
    const int parallel = block.container == block.owner ? block.owner : states[block.container].parent;
    block.container =
        raw_.addState(states[parallel].name + " region " + std::to_string(++block.regions), parallel, line_);
    regions_.insert(block.container);
}

/// A state that fills a region by itself is that region, unless an arrow leaves or enters it without leaving the
/// region.
void StateDiagram::nameRegions() {
    std::vector<ChartState>& states = raw_.states;
    std::map<int, int> regionOf;
    std::map<int, int> children;
    for (const ChartState& state : states) {
        ++children[state.parent];
    }
    for (int i = 0; i < std::ssize(states); ++i) {
        const bool holds = states[i].kind == ChartState::Kind::Plain || states[i].kind == ChartState::Kind::Parallel;
        if (regions_.contains(states[i].parent) && children[states[i].parent] == 1 && holds &&
            std::ranges::count(raw_.starts, i) == 0) {
            regionOf[i] = states[i].parent;
        }
    }
    for (const ChartTransition& arrow : raw_.transitions) {
        for (const int target : arrow.targets) {
            if (raw_.isInside(arrow.source, target) && regionOf.contains(target)) {
                regionOf.erase(target);
            } else if (raw_.isInside(target, arrow.source) && !arrow.internal) {
                regionOf.erase(arrow.source);
            }
        }
    }
    const auto renumber = [&](int& state) { state = regionOf.contains(state) ? regionOf[state] : state; };
    for (const auto& [state, region] : regionOf) {
        states[state].parent = states[region].parent;
        states[region] = std::exchange(states[state], {.parent = RawDiagram::kRemoved});
    }
    std::ranges::for_each(states, renumber, &ChartState::parent);
    for (ChartTransition& arrow : raw_.transitions) {
        renumber(arrow.source);
        std::ranges::for_each(arrow.targets, renumber);
    }
}

} // namespace pathfront::inline formats
