#include "ui/panels/path/arrow_walk.h"

#include "core/model/chart/hierarchy.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace pathfront::inline panels {

ArrowWalk::ArrowWalk(const Model& model) : model_(&model.written()), active_(statesEnteredAtStart(*model_)) {
    for (const Transition& transition : model_->transitions) {
        for (const Target& target : transition.targets) {
            if (target.history != History::None) {
                remembered_.try_emplace(target.state);
            }
        }
    }
}

bool ArrowWalk::isActive(int state) const {
    return std::ranges::binary_search(active_, state);
}

bool ArrowWalk::isDone(int state) const {
    const std::vector<int>& children = model_->states[state].children;
    return hasRegions(*model_, state) ? std::ranges::all_of(children, [this](int region) { return isDone(region); })
                                      : std::ranges::any_of(children, [this](int child) {
                                            return model_->states[child].final && isActive(child);
                                        });
}

bool ArrowWalk::allows(int transition) const {
    const Transition& tried = model_->transitions[transition];
    return isActive(tried.source) && (!tried.whenDone || isDone(tried.source));
}

void ArrowWalk::take(int transition) {
    const Transition& taken = model_->transitions[transition];
    if (taken.stays) {
        return;
    }
    const int domain = domainOf(*model_, taken);
    const auto isInside = [this](int outer) {
        return [this, outer](int state) { return state != outer && isWithin(*model_, state, outer); };
    };
    for (auto& [state, inside] : remembered_) {
        if (isActive(state) && isInside(domain)(state)) {
            inside.clear();
            std::ranges::copy_if(active_, std::back_inserter(inside), isInside(state));
        }
    }
    std::erase_if(active_, isInside(domain));
    enterInside(domain, targetsOf(taken));
    std::ranges::sort(active_);
}

void ArrowWalk::enterInside(int state, std::span<const Target> targets) {
    const auto own = std::ranges::find(targets, state, &Target::state);
    if (own != targets.end() && own->history != History::None) {
        restore(*own);
        return;
    }
    const int chosen = hasRegions(*model_, state) ? kNoState : childToEnter(*model_, state, targets);
    for (const int child : chosen == kNoState ? model_->states[state].children : std::vector{chosen}) {
        active_.push_back(child);
        enterInside(child, targets);
    }
}

void ArrowWalk::restore(const Target& history) {
    std::vector<Target> targets;
    for (const int state : remembered_.at(history.state)) {
        if (history.history == History::Deep || model_->states[state].parent == history.state) {
            targets.push_back({state});
        }
    }
    if (targets.empty() && history.otherwise != kNoState) {
        targets.push_back({history.otherwise});
    }
    enterInside(history.state, targets);
}

std::vector<int> ArrowWalk::innermostStates() const {
    std::vector<int> innermost = active_;
    std::erase_if(innermost, [this](int state) { return !model_->states[state].children.empty(); });
    return innermost;
}

// Leaving out the others keeps the regions that have no bearing from multiplying the search.
std::vector<int> ArrowWalk::transitionsLeadingTo(ElementId declaration) const {
    std::vector<std::vector<int>> entering(model_->states.size());
    std::set<int> found;
    for (int t = 0; t < std::ssize(model_->transitions); ++t) {
        for (const int state : statesEnteredBy(*model_, model_->transitions[t])) {
            entering[state].push_back(t);
        }
        if (model_->transitions[t].id == declaration) {
            found.insert(t);
        }
    }
    for (std::vector pending(found.begin(), found.end()); !pending.empty();) {
        const Transition& needing = model_->transitions[pending.back()];
        pending.pop_back();
        const int end = needing.whenDone ? model_->states[needing.source].end : needing.source + 1;
        for (int state = needing.source; state < end; ++state) {
            std::ranges::copy_if(std::exchange(entering[state], {}), std::back_inserter(pending),
                                 [&](int t) { return found.insert(t).second; });
        }
    }
    return {found.begin(), found.end()};
}

std::optional<TransitionPath> ArrowWalk::wayThrough(ElementId declaration) const {
    constexpr std::size_t kSparePlaces = 5000;

    struct Visit {
        ArrowWalk walk;
        std::size_t before = 0;
        int transition = 0;
    };

    std::vector<std::vector<int>> leaving(model_->states.size());
    for (const int t : transitionsLeadingTo(declaration)) {
        leaving[model_->transitions[t].source].push_back(t);
    }
    std::deque<Visit> visits{{*this}};
    std::set seen{std::pair(active_, remembered_)};
    for (std::size_t at = 0; at < visits.size() && visits.size() <= model_->states.size() + kSparePlaces; ++at) {
        const ArrowWalk& here = visits[at].walk;
        std::vector<int> allowed;
        for (const int state : here.active_) {
            std::ranges::copy_if(leaving[state], std::back_inserter(allowed), [&](int t) { return here.allows(t); });
        }
        for (const int t : allowed) {
            if (model_->transitions[t].id == declaration) {
                TransitionPath way{t};
                for (std::size_t back = at; back > 0; back = visits[back].before) {
                    way.push_back(visits[back].transition);
                }
                return TransitionPath(way.rbegin(), way.rend());
            }
            ArrowWalk next = here;
            next.take(t);
            if (seen.emplace(next.active_, next.remembered_).second) {
                visits.push_back({std::move(next), at, t});
            }
        }
    }
    return std::nullopt;
}

} // namespace pathfront::inline panels
