#include "core/formats/models/reading/raw_diagram.h"

#include "core/formats/statechart/conditions.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace pathfront::inline formats {
namespace {

constexpr std::size_t kMostArrowsAtBar = 256;

class ForkResolver {
public:
    explicit ForkResolver(RawDiagram& raw)
        : raw_(raw), states_(raw.states), arrows_(raw.transitions), joins_(raw.joins.begin(), raw.joins.end()) {}

    void run() {
        if (raw_.forks.empty() && joins_.empty()) {
            return;
        }
        indexArrows();
        // A bar is drawn alike for both uses, so its arrows decide.
        for (const int bar : raw_.forks) {
            if (entering_[bar].size() > 1 && leaving_[bar].size() == 1) {
                joins_.insert(bar);
            }
        }
        std::ranges::for_each(raw_.forks, [this](int bar) { split(bar); });
        indexArrows();
        for (int i = 0; i < std::ssize(states_); ++i) {
            children_[states_[i].parent].push_back(i);
            ++uses_[states_[i].name];
        }
        std::set<int> bars = joins_;
        bars.insert(raw_.forks.begin(), raw_.forks.end());
        std::ranges::for_each(bars, [this](int bar) { join(bar); });
        indexArrows();
        std::ranges::for_each(raw_.forks, [this](int bar) { bypass(bar); });
        std::erase_if(arrows_, [](const ChartTransition& arrow) { return arrow.source == RawDiagram::kRemoved; });
    }

private:
    void indexArrows() {
        leaving_.clear();
        entering_.clear();
        for (int i = 0; i < std::ssize(arrows_); ++i) {
            if (arrows_[i].source == RawDiagram::kRemoved) {
                continue;
            }
            leaving_[arrows_[i].source].push_back(i);
            for (const int target : arrows_[i].targets) {
                entering_[target].push_back(i);
            }
        }
    }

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

    /// Whether the bar does nothing but lead on along one arrow.
    bool isMereBar(int bar) {
        const ChartState& state = states_[bar];
        return leaving_[bar].size() == 1 && state.kind == ChartState::Kind::Choice && state.entry.empty() &&
               state.exit.empty() && children_[bar].empty() && !entering_[bar].empty() &&
               entering_[bar].size() <= kMostArrowsAtBar && !arrows_[leaving_[bar].front()].targets.empty() &&
               std::ranges::count(entering_[bar], leaving_[bar].front()) == 0;
    }

    void remove(int bar) {
        for (const int target : arrows_[leaving_[bar].front()].targets) {
            std::erase(entering_[target], leaving_[bar].front());
        }
        arrows_[leaving_[bar].front()].source = RawDiagram::kRemoved;
        states_[bar] = {.parent = RawDiagram::kRemoved};
    }

    /// Each arrow into a fork goes straight to the fork's targets.
    void bypass(int fork) {
        if (!isMereBar(fork)) {
            return;
        }
        const ChartTransition onward = arrows_[leaving_[fork].front()];
        if (onward.targets.size() < 2 || !onward.guard.empty()) {
            return;
        }
        for (const int index : entering_[fork]) {
            ChartTransition& arrow = arrows_[index];
            std::erase(arrow.targets, fork);
            requireWithinLimits(arrow.actions.size() + onward.actions.size(), arrow.line);
            arrow.actions.insert(arrow.actions.end(), onward.actions.begin(), onward.actions.end());
            for (const int target : onward.targets) {
                if (std::ranges::count(arrow.targets, target) == 0) {
                    arrow.targets.push_back(target);
                    entering_[target].push_back(index);
                }
            }
        }
        remove(fork);
    }

    bool areInParallel(int a, int b) const {
        int common = a;
        while (common >= 0 && !raw_.isInside(b, common)) {
            common = states_[common].parent;
        }
        return common >= 0 && common != a && common != b && states_[common].kind == ChartState::Kind::Parallel;
    }

    /// The arrows into a bar, by region. There are none unless each can be taken together with those of the others.
    std::vector<std::vector<int>> sidesOf(int bar) {
        std::vector<std::vector<int>> sides;
        if (entering_[bar].size() > kMostArrowsAtBar) {
            return {};
        }
        for (const int arrow : entering_[bar]) {
            const int source = arrows_[arrow].source;
            const auto excludes = [&](const std::vector<int>& side) {
                return !std::ranges::all_of(side,
                                            [&](int other) { return areInParallel(source, arrows_[other].source); });
            };
            if (source < 0 || arrows_[arrow].targets != std::vector{bar} || regionOf(source) < 0 ||
                std::ranges::count_if(sides, excludes) > 1) {
                return {};
            }
            const auto own = std::ranges::find_if(sides, excludes);
            (own == sides.end() ? sides.emplace_back() : *own).push_back(arrow);
        }
        return sides;
    }

    /// A guard finds a state by its name, so that must be its own.
    std::string activeTest(int state) {
        std::string& name = states_[state].name;
        if (const std::string drawn = name; uses_[drawn] > 1) {
            --uses_[drawn];
            for (int number = 2; uses_[name] > 0; ++number) {
                name = drawn + "_" + std::to_string(number);
            }
            ++uses_[name];
            raw_.remark(states_[state].line, "another state is called '" + drawn + "', so this is '" + name + "'",
                        name);
        }
        return "active(" + printString(name) + ")";
    }

    /// That a state has reached its end; empty if it has none.
    std::string endTest(int state) {
        const bool isParallel = states_[state].kind == ChartState::Kind::Parallel;
        std::vector<std::string> tests;
        for (const int child : children_[state]) {
            if (isParallel) {
                if (tests.emplace_back(endTest(child)).empty()) {
                    return {};
                }
            } else if (states_[child].kind == ChartState::Kind::Final) {
                tests.push_back(activeTest(child));
            }
        }
        return isParallel ? conjunctionOf(tests) : anyOf(tests);
    }

    static std::string anyOf(const std::vector<std::string>& tests) {
        return fmt::format("{}", fmt::join(tests, " || "));
    }

    /// A state in which the region of `source` waits for the others.
    int addWaitingState(int source, int bar) {
        int region = regionOf(source);
        const int line = states_[bar].line;
        if (region == source) {
            region = raw_.addState(states_[source].name + " branch", states_[source].parent, line);
            states_[region].initial = {source};
            states_[source].parent = region;
        }
        const std::string name = states_[source].name + " at " + states_[bar].name;
        ++uses_[name];
        raw_.remark(line, "an arrow into this join is a step of its own, so its region then waits in '" + name + "'",
                    name);
        return raw_.addState(name, region, line);
    }

    /// Takes the arrows of one region off the bar. Gives the states in which that region is ready to pass it.
    std::vector<int> readyStates(const std::vector<int>& side, int bar, std::vector<ChartAction>& actions) {
        std::vector<int> ready;
        int waiting = -1;
        for (const int index : side) {
            ChartTransition& arrow = arrows_[index];
            const bool rests = states_[arrow.source].kind != ChartState::Kind::Choice &&
                               !states_[arrow.source].isHistory() && std::ranges::count(raw_.starts, arrow.source) == 0;
            if (rests && arrow.events.empty() && arrow.guard.empty() && (side.size() == 1 || arrow.actions.empty())) {
                actions.insert(actions.end(), arrow.actions.begin(), arrow.actions.end());
                ready.push_back(std::exchange(arrow.source, RawDiagram::kRemoved));
                continue;
            }
            if (waiting < 0) {
                waiting = ready.emplace_back(addWaitingState(arrow.source, bar));
            }
            arrow.targets = {waiting};
        }
        return ready;
    }

    /// The arrow out of a join leaves the first of its sources, once the others are active too.
    void join(int bar) {
        const std::vector<std::vector<int>> sides = sidesOf(bar);
        if (sides.size() < 2) {
            if (joins_.contains(bar) && entering_[bar].size() > 1) {
                raw_.remark(states_[bar].line, "no parallel regions meet at this join, so any arrow passes it");
            }
            return;
        }
        const bool isMere = isMereBar(bar);
        ChartTransition onward =
            isMere ? arrows_[leaving_[bar].front()] : ChartTransition{.targets = {bar}, .line = states_[bar].line};
        std::vector<ChartAction> actions;
        const std::vector<int> sources = readyStates(sides.front(), bar, actions);
        std::vector<std::string> conditions;
        for (const std::vector<int>& side : std::span(sides).subspan(1)) {
            std::vector<std::string> tests;
            for (const int state : readyStates(side, bar, actions)) {
                const std::string ended = endTest(state);
                tests.push_back(ended.empty() ? activeTest(state) : ended);
            }
            conditions.push_back(anyOf(tests));
        }
        onward.actions.insert(onward.actions.begin(), actions.begin(), actions.end());
        onward.isDrawnUnguarded = onward.guard.empty() || onward.guard == "else";
        if (!onward.isDrawnUnguarded) {
            conditions.push_back(onward.guard);
        }
        if (onward.after > 0) {
            raw_.remark(onward.line, "this time counts from entering '" + states_[sources.front()].name +
                                         "', and the other regions must be at the join by then");
        }
        entering_[bar].clear();
        for (const int source : sources) {
            addJoined(onward, source, conditions);
        }
        if (isMere) {
            remove(bar);
        }
    }

    void addJoined(ChartTransition arrow, int source, std::vector<std::string> conditions) {
        const std::string ended = endTest(source);
        if (!ended.empty()) {
            conditions.insert(conditions.begin(), ended);
        }
        arrow.source = source;
        // Without `true`, the guard would be tried only at the moment when the source ends.
        arrow.guard = (!ended.empty() && arrow.events.empty() ? "true && " : "") + conjunctionOf(conditions);
        requireWithinLimits(states_.size() + arrows_.size(), arrow.line);
        for (const int target : arrow.targets) {
            entering_[target].push_back(static_cast<int>(arrows_.size()));
        }
        arrows_.push_back(std::move(arrow));
    }

    RawDiagram& raw_;
    std::vector<ChartState>& states_;
    std::vector<ChartTransition>& arrows_;
    std::set<int> joins_;
    std::map<int, std::vector<int>> leaving_;
    std::map<int, std::vector<int>> entering_;
    std::map<int, std::vector<int>> children_;
    std::map<std::string, int> uses_; ///< how many states have each name
};

} // namespace

void resolveForks(RawDiagram& raw) {
    ForkResolver(raw).run();
}

} // namespace pathfront::inline formats
