#include "ui/panels/path/arrow_walk.h"

#include "core/model/chart/hierarchy.h"

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>
#include <tuple>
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
    std::vector<std::vector<int>> leaving(model_->states.size());
    for (int t = 0; t < std::ssize(model_->transitions); ++t) {
        leaving[model_->transitions[t].source].push_back(t);
    }
    leaving_ = std::make_shared<const std::vector<std::vector<int>>>(std::move(leaving));
    for (const int state : active_) {
        collectRaised(model_->states[state].entry, true, pending_);
    }
}

void ArrowWalk::collectRaised(const std::vector<Statement>& action, bool isSure, std::vector<Raised>& raised) {
    for (const Statement& statement : action) {
        if (statement.kind == Statement::Kind::Raise) {
            raised.push_back({statement.output, isSure});
        }
        collectRaised(statement.then, false, raised);
        collectRaised(statement.otherwise, false, raised);
    }
}

bool ArrowWalk::isOnEvent(const Transition& transition) const {
    return transition.input != kNoInput && model_->inputs[transition.input].isEvent;
}

bool ArrowWalk::lacksItsEvent(int transition) const {
    const Transition& tried = model_->transitions[transition];
    return isOnEvent(tried) && std::ranges::count(pending_, tried.input, &Raised::event) == 0 &&
           std::ranges::count(alongside_, transition) == 0;
}

std::vector<int> ArrowWalk::allowedOn(int input) const {
    std::vector<int> sources = active_;
    std::ranges::sort(sources, [this](int a, int b) { return a != b && isTriedBefore(*model_, a, b); });
    std::vector<int> allowed;
    for (const int state : sources) {
        std::ranges::copy_if((*leaving_)[state], std::back_inserter(allowed), [&](int t) {
            return model_->transitions[t].input == input && model_->transitions[t].after == 0 && allows(t);
        });
    }
    return allowed;
}

std::optional<int> ArrowWalk::forced() const {
    if (!model_->isChart()) {
        return std::nullopt;
    }
    std::vector<int> candidates = alongside_.empty() ? allowedOn(kNoInput) : alongside_;
    bool isSure = true;
    for (auto raised = pending_.begin(); candidates.empty() && raised != pending_.end(); ++raised) {
        candidates = allowedOn(raised->event);
        isSure = raised->isSure;
    }
    if (candidates.empty() || !isSure) {
        return std::nullopt;
    }
    const Transition& first = model_->transitions[candidates.front()];
    return first.guard || first.otherwise || first.whenDone ? std::nullopt : std::optional(candidates.front());
}

TransitionPath ArrowWalk::takeForced() {
    TransitionPath taken;
    // A cycle of them would never end.
    for (auto next = forced(); next && std::ranges::count(taken, *next) == 0; next = forced()) {
        taken.push_back(*next);
        take(*next);
    }
    return taken;
}

void ArrowWalk::consumeTrigger(int transition) {
    const Transition& taken = model_->transitions[transition];
    if (std::ranges::count(alongside_, transition) == 0) {
        if (isOnEvent(taken)) {
            const auto own = std::ranges::find(pending_, taken.input, &Raised::event);
            pending_.erase(pending_.begin(), own == pending_.end() ? own : own + 1);
        } else if (taken.input != kNoInput || taken.after > 0) {
            pending_.clear();
        }
        alongside_ = taken.after > 0 || taken.whenDone ? std::vector<int>() : allowedOn(taken.input);
    }
    std::erase_if(alongside_, [&](int t) {
        const Transition& other = model_->transitions[t];
        return other.whenDone || other.source < taken.source || !areOrthogonal(*model_, taken.source, other.source) ||
               (!taken.stays && isWithin(*model_, other.source, domainOf(*model_, taken))) ||
               (!taken.stays && !other.stays && haveNestedDomains(*model_, taken, other));
    });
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
    if (model_->isChart()) {
        consumeTrigger(transition);
    }
    if (taken.stays) {
        collectRaised(taken.action, true, pending_);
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
    for (const int state : std::views::reverse(active_)) {
        if (isInside(domain)(state)) {
            collectRaised(model_->states[state].exit, true, pending_);
        }
    }
    collectRaised(taken.action, true, pending_);
    std::erase_if(active_, isInside(domain));
    enterInside(domain, targetsOf(taken));
    std::ranges::sort(active_);
    for (const int state : active_) {
        if (isInside(domain)(state)) {
            collectRaised(model_->states[state].entry, true, pending_);
        }
    }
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

std::vector<int> ArrowWalk::transitionsRaising(int event) const {
    const auto raises = [event](const std::vector<Statement>& action) {
        std::vector<Raised> raised;
        collectRaised(action, true, raised);
        return std::ranges::count(raised, event, &Raised::event) > 0;
    };
    std::vector<int> raising;
    for (int t = 0; t < std::ssize(model_->transitions); ++t) {
        const Transition& each = model_->transitions[t];
        if (raises(each.action) ||
            (!each.stays && (std::ranges::any_of(statesExitedBy(*model_, each),
                                                 [&](int state) { return raises(model_->states[state].exit); }) ||
                             std::ranges::any_of(statesEnteredBy(*model_, each),
                                                 [&](int state) { return raises(model_->states[state].entry); })))) {
            raising.push_back(t);
        }
    }
    return raising;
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
    std::set<int> events;
    for (std::vector pending(found.begin(), found.end()); !pending.empty();) {
        const Transition& needing = model_->transitions[pending.back()];
        pending.pop_back();
        if (isOnEvent(needing) && events.insert(needing.input).second) {
            std::ranges::copy_if(transitionsRaising(needing.input), std::back_inserter(pending),
                                 [&](int t) { return found.insert(t).second; });
        }
        const int end = needing.whenDone ? model_->states[needing.source].end : needing.source + 1;
        for (int state = needing.source; state < end; ++state) {
            std::ranges::copy_if(std::exchange(entering[state], {}), std::back_inserter(pending),
                                 [&](int t) { return found.insert(t).second; });
        }
    }
    return {found.begin(), found.end()};
}

std::optional<TransitionPath> ArrowWalk::wayThrough(ElementId declaration) const {
    const std::optional<TransitionPath> way = model_->isChart() ? search(declaration, true) : std::nullopt;
    return way ? way : search(declaration, false);
}

std::optional<TransitionPath> ArrowWalk::search(ElementId declaration, bool heedsEvents) const {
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
    const auto placeOf = [heedsEvents](const ArrowWalk& walk) {
        return std::tuple(walk.active_, walk.remembered_, heedsEvents ? walk.pending_ : std::vector<Raised>());
    };
    std::set seen{placeOf(*this)};
    for (std::size_t at = 0; at < visits.size() && visits.size() <= model_->states.size() + kSparePlaces; ++at) {
        const ArrowWalk& here = visits[at].walk;
        std::vector<int> allowed;
        for (const int state : here.active_) {
            std::ranges::copy_if(leaving[state], std::back_inserter(allowed),
                                 [&](int t) { return here.allows(t) && !(heedsEvents && here.lacksItsEvent(t)); });
        }
        const std::optional<int> only = heedsEvents ? here.forced() : std::nullopt;
        if (only) {
            allowed = {*only};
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
            // One that fires alongside the last may change nothing, and yet must be passed.
            if (seen.insert(placeOf(next)).second || (only && !here.alongside_.empty())) {
                visits.push_back({std::move(next), at, t});
            }
        }
    }
    return std::nullopt;
}

} // namespace pathfront::inline panels
