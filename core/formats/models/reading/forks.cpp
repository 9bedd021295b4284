#include "core/formats/models/reading/raw_diagram.h"

#include <algorithm>
#include <map>
#include <set>

namespace pathfront::inline formats {
namespace {

class ForkResolver {
public:
    explicit ForkResolver(RawDiagram& raw)
        : raw_(raw), states_(raw.states), arrows_(raw.transitions), joins_(raw.joins.begin(), raw.joins.end()) {
        for (int i = 0; i < std::ssize(arrows_); ++i) {
            leaving_[arrows_[i].source].push_back(i);
            for (const int target : arrows_[i].targets) {
                entering_[target].push_back(i);
            }
        }
    }

    void run() {
        // A bar is drawn alike for both uses, so its arrows decide.
        for (const int bar : raw_.forks) {
            if (entering_[bar].size() > 1 && leaving_[bar].size() == 1) {
                joins_.insert(bar);
            }
        }
        std::ranges::for_each(raw_.forks, [this](int bar) { split(bar); });
        std::ranges::for_each(joins_, [this](int bar) { join(bar); });
        std::erase_if(arrows_, [](const ChartTransition& arrow) { return arrow.source == RawDiagram::kRemoved; });
    }

private:
    /// The region of the nearest parallel state around `state`, or -1.
    int regionOf(int state) const {
        for (; states_[state].parent >= 0; state = states_[state].parent) {
            if (states_[states_[state].parent].kind == ChartState::Kind::Parallel) {
                return state;
            }
        }
        return -1;
    }

    void split(int fork) {
        const std::vector<int> branches = leaving_[fork];
        std::vector<int> targets;
        std::set<int> regions;
        for (const int branch : branches) {
            if (arrows_[branch].targets.empty() || !arrows_[branch].guard.empty()) {
                raw_.remark(arrows_[branch].line, "a fork with guards is read as a choice");
                return;
            }
            targets.push_back(arrows_[branch].targets.front());
            regions.insert(regionOf(targets.back()));
        }
        if (branches.size() < 2) {
            return;
        }
        if ((regions.size() < targets.size() || regions.contains(-1)) && !makeRegions(fork, targets)) {
            raw_.remark(states_[fork].line,
                        "the branches of this fork cannot be parted into regions, so it is read as a choice");
            return;
        }
        ChartTransition& first = arrows_[branches.front()];
        first.targets = targets;
        for (const int branch : branches) {
            if (ChartTransition& arrow = arrows_[branch]; !arrow.events.empty()) {
                raw_.remark(arrow.line, "a fork waits for nothing, so '" + arrow.events.front() + "' is a caption");
                arrow.events.clear();
            }
            if (branch != branches.front()) {
                first.actions.insert(first.actions.end(), arrows_[branch].actions.begin(),
                                     arrows_[branch].actions.end());
                arrows_[branch].source = RawDiagram::kRemoved;
            }
        }
    }

    /// Gives each branch a region of the states that it reaches before a join. Fails if two reach the same state.
    bool makeRegions(int fork, const std::vector<int>& targets) {
        const int parent = states_[fork].parent;
        std::map<int, int> branchOf;
        for (const int first : targets) {
            if (states_[first].parent != parent || joins_.contains(first) || branchOf.contains(first) ||
                states_[first].kind == ChartState::Kind::Final) {
                return false;
            }
            for (std::vector pending{first}; !pending.empty();) {
                const int state = pending.back();
                pending.pop_back();
                if (states_[state].parent != parent || joins_.contains(state) ||
                    states_[state].kind == ChartState::Kind::Final) {
                    continue;
                }
                const auto [owner, added] = branchOf.try_emplace(state, first);
                if (owner->second != first || state == fork) {
                    return false;
                }
                for (const int arrow : added ? leaving_[state] : std::vector<int>{}) {
                    pending.insert(pending.end(), arrows_[arrow].targets.begin(), arrows_[arrow].targets.end());
                }
            }
        }
        const int line = states_[fork].line;
        const int parallel = raw_.addState(states_[fork].name + " branches", parent, line, ChartState::Kind::Parallel);
        std::map<int, int> regions;
        for (const int first : targets) {
            regions[first] = raw_.addState(states_[first].name + " branch", parallel, line);
            states_.back().initial = {first};
        }
        for (const auto& [state, first] : branchOf) {
            states_[state].parent = regions[first];
        }
        raw_.remark(line, "the branches of '" + states_[fork].name + "' run as parallel regions");
        return true;
    }

    /// Each arrow into the join ends its region, and the join is passed once all have ended.
    void join(int bar) {
        std::map<int, int> ends;
        int parallel = -1;
        for (const int arrow : entering_[bar]) {
            const int region = arrows_[arrow].source < 0 ? -1 : regionOf(arrows_[arrow].source);
            if (region < 0 || (parallel >= 0 && states_[region].parent != parallel)) {
                raw_.remark(states_[bar].line, "no parallel regions meet at this join, so any arrow passes it");
                return;
            }
            parallel = states_[region].parent;
            ends[region] = -1;
        }
        if (ends.size() < 2) {
            return;
        }
        const int line = states_[bar].line;
        for (auto& [region, end] : ends) {
            end = raw_.addState(states_[bar].name, region, line, ChartState::Kind::Final);
        }
        for (const int arrow : entering_[bar]) {
            arrows_[arrow].targets = {ends[regionOf(arrows_[arrow].source)]};
        }
        raw_.addArrow(parallel, {bar}, "", line);
    }

    RawDiagram& raw_;
    std::vector<ChartState>& states_;
    std::vector<ChartTransition>& arrows_;
    std::set<int> joins_;
    std::map<int, std::vector<int>> leaving_;
    std::map<int, std::vector<int>> entering_;
};

} // namespace

void resolveForks(RawDiagram& raw) {
    ForkResolver(raw).run();
}

} // namespace pathfront::inline formats
