#include "core/generate/complete/transition_verifier.h"

#include "core/generate/complete/harmonised_identifiers.h"

#include <algorithm>
#include <limits>

// A function here that returns a bool says whether the graph now shows what its name asks for. That can be false only
// while nothing may be added.

namespace pathfront::inline generate {

TransitionVerifier::TransitionVerifier(const MealyTable& table, const std::vector<std::vector<InputWord>>& identifiers,
                                       const VerifierPolicy& policy, ConvergenceGraph& graph, int extraStates,
                                       std::int64_t largestCost)
    : table_(table), identifiers_(identifiers), policy_(policy), graph_(graph), extraStates_(extraStates),
      largestCost_(largestCost), arrivalsLeft_(table.states) {
    for (int transition = 0; transition < std::ssize(table.entries); ++transition) {
        if (table.entries[transition].isAllowed() && !graph.isVerified(transition)) {
            ++arrivalsLeft_[table.entries[transition].target];
        }
    }
}

// The deepest come first, since their words also serve the states on the way to them.
bool TransitionVerifier::separateStates() {
    const bool isHarmonised = policy_.pool == nullptr || policy_.startsHarmonised;
    for (int state = table_.states - 1; state >= 0; --state) {
        if (!(isHarmonised ? sendIdentifier({state}, state) : separateFromStates({state}))) {
            return false;
        }
    }
    return true;
}

bool TransitionVerifier::verify(int transition) {
    isAdding_ = true;
    return prove(transition);
}

bool TransitionVerifier::verifyIfShown(int transition) {
    isAdding_ = false;
    return prove(transition);
}

bool TransitionVerifier::prove(int transition) {
    const int target = table_.entries[transition].target;
    std::vector<Trail> trails{{transition / table_.inputs, {transition % table_.inputs}}, {target}};
    if (!identifyAll(trails[0], extraStates_) || !identifyAll(trails[1], extraStates_)) {
        return false;
    }
    // Nodes with harmonised words are apart already.
    if (policy_.pool != nullptr &&
        !(extraStates_ == 1 ? separateFromExtraState(trails[0]) : separateAlongWays(trails))) {
        return false;
    }
    graph_.verify(transition);
    --arrivalsLeft_[target];
    return true;
}

TransitionVerifier::Position TransitionVerifier::positionOf(const Trail& trail) const {
    return {graph_.after(trail.start, trail.word), table_.after(trail.start, trail.word)};
}

ConvergenceGraph::Quote TransitionVerifier::quote(const Trail& trail, std::span<const int> word) {
    joined_ = trail.word;
    joined_.insert(joined_.end(), word.begin(), word.end());
    return graph_.quote(trail.start, joined_);
}

bool TransitionVerifier::send(const Trail& trail, std::span<const int> word) {
    if (quote(trail, word).cost == 0) {
        return true;
    }
    if (!mayAdd()) {
        return false;
    }
    graph_.add(trail.start, joined_);
    return true;
}

// The longest words come first, since they often identify the nodes on their way.
bool TransitionVerifier::identifyAll(Trail& trail, int depth) {
    const int state = table_.after(trail.start, trail.word);
    for (int input = 0; input < table_.inputs && depth > 0; ++input) {
        if (table_.at(state, input).isAllowed()) {
            trail.word.push_back(input);
            const bool isShown = identifyAll(trail, depth - 1);
            trail.word.pop_back();
            if (!isShown) {
                return false;
            }
        }
    }
    return identify(trail);
}

bool TransitionVerifier::identify(const Trail& trail) {
    const Position position = positionOf(trail);
    ++work_;
    if (graph_.isIdentified(position.node)) {
        return true;
    }
    const bool isApart = policy_.pool != nullptr ? separateFromStates(trail) : sendIdentifier(trail, position.state);
    if (!isApart || !send(trail, {})) {
        return false;
    }
    graph_.setIdentified(positionOf(trail).node);
    return true;
}

bool TransitionVerifier::sendIdentifier(const Trail& trail, int state) {
    return std::ranges::all_of(identifiers_[state], [&](const InputWord& word) { return send(trail, word); });
}

bool TransitionVerifier::separateFromStates(const Trail& trail) {
    constexpr int kNodesWithEnds = 40;
    MealyStateSet rivals = MealyStateSet::allBut(positionOf(trail).state, table_.states);
    InputWord way;
    while (true) {
        const Position position = positionOf(trail);
        MealyStateSet left;
        rivals.forEach([&](int rival) {
            if (!graph_.areApart(position, {rival, rival})) {
                left.insert(rival);
            }
        });
        rivals = left;
        if (rivals.empty() || !mayAdd()) {
            return rivals.empty();
        }
        Choice best{.score = std::numeric_limits<int>::max()};
        for (const SeparatorPool::Separator& separator : policy_.pool->of(position.state)) {
            consider(trail, position.state, rivals, separator.word, separator.separated & rivals, separator.end, best);
        }
        if (position.node != ConvergenceGraph::kNone) {
            int nodesLeft = kNodesWithEnds;
            considerEnds(trail, position.state, rivals, position.node, way, nodesLeft, best);
        }
        send(trail, best.word);
        best.separated.forEach([&](int rival) {
            graph_.add(rival, std::span(best.word).first(table_.inputsToSeparate(position.state, rival, best.word)));
        });
        rivals = rivals - best.separated;
    }
}

void TransitionVerifier::consider(const Trail& trail, int state, const MealyStateSet& rivals, std::span<const int> word,
                                  const MealyStateSet& separated, int end, Choice& best) {
    constexpr int kUnit = SeparatorPool::kUnit;
    ++work_;
    if (separated.empty()) {
        return;
    }
    const ConvergenceGraph::Quote own = quote(trail, word);
    int base = kUnit * own.cost;
    if (own.cost > 0) {
        base += (own.usedEnd == ConvergenceGraph::kNone ? 0 : policy_.endValues[own.usedEnd]) - policy_.endValues[end];
    }
    constexpr int kCostOfNoRoom = 1'000'000;
    base += graph_.hasRoom(trail.start, trail.word.size() + word.size()) ? 0 : kCostOfNoRoom;
    if (base >= best.score) {
        return;
    }
    const int ideal = base + policy_.pool->estimate(state, rivals - separated);
    if (ideal >= best.score) {
        return;
    }
    // A rival whose node lacks the word either gets it, for the good of all later arrivals, or is left to another word.
    MealyStateSet known;
    std::int64_t lacking = 0;
    separated.forEach([&](int rival) {
        const int cost = graph_.quote(rival, word.first(table_.inputsToSeparate(state, rival, word)), false).cost;
        lacking += cost;
        if (cost == 0) {
            known.insert(rival);
        }
    });
    const auto offer = [&](const MealyStateSet& some, std::int64_t score) {
        if (score < best.score) {
            best = {{word.begin(), word.end()}, some, static_cast<int>(score)};
        }
    };
    const int uses = 1 + arrivalsLeft_[state] * (extraStates_ > 0 ? table_.inputs : 1);
    offer(separated, ideal + (lacking * policy_.rivalWeight + uses - 1) / uses);
    if (lacking > 0 && !known.empty()) {
        offer(known, base + policy_.pool->estimate(state, rivals - known) + kUnit);
    }
}

// A test that ends below the node can go on with a separator of the state in which it ends.
void TransitionVerifier::considerEnds(const Trail& trail, int state, const MealyStateSet& rivals, int node,
                                      InputWord& way, int& nodesLeft, Choice& best) {
    if (!way.empty() && graph_.endsATest(node)) {
        const int end = table_.after(state, way);
        std::vector<std::pair<int, int>> moved;
        rivals.forEach([&](int rival) {
            int now = rival;
            for (std::size_t i = 0; i < way.size() && now != MealyTable::kNotAllowed; ++i) {
                now = table_.at(now, way[i]).target;
            }
            if (now != end && now != MealyTable::kNotAllowed) {
                moved.emplace_back(rival, now);
            }
        });
        const std::size_t length = way.size();
        for (std::size_t i = 0; i < policy_.pool->of(end).size() && !moved.empty(); ++i) {
            const SeparatorPool::Separator& separator = policy_.pool->of(end)[i];
            MealyStateSet separated;
            for (const auto& [rival, now] : moved) {
                if (separator.separated.contains(now)) {
                    separated.insert(rival);
                }
            }
            work_ += std::ssize(moved) / 2;
            way.insert(way.end(), separator.word.begin(), separator.word.end());
            consider(trail, state, rivals, way, separated, separator.end, best);
            way.resize(length);
        }
    }
    graph_.anyChild(node, [&](int input, int next) {
        way.push_back(input);
        considerEnds(trail, state, rivals, next, way, --nodesLeft, best);
        way.pop_back();
        return nodesLeft <= 0;
    });
}

// `trails` has the pairs of nodes that the two ways have passed so far.
bool TransitionVerifier::separateAlongWays(std::vector<Trail>& trails) {
    const std::size_t passed = trails.size();
    const int state = positionOf(trails.back()).state;
    for (int input = 0; input < table_.inputs && std::ssize(trails) / 2 <= extraStates_; ++input) {
        if (!table_.at(state, input).isAllowed()) {
            continue;
        }
        for (std::size_t side = passed - 2; side < passed; ++side) {
            trails.push_back(trails[side]);
            trails.back().word.push_back(input);
            for (std::size_t earlier = 0; earlier < passed; ++earlier) {
                if (!separate(trails.back(), trails[earlier])) {
                    return false;
                }
            }
        }
        if (!separateAlongWays(trails)) {
            return false;
        }
        trails.resize(passed);
    }
    return true;
}

// With one extra state there is a cheaper argument, which is our own. If the transition is wrong, its node is that
// extra state. A child of the node that differs from it is then one of the n states, and knows all that its node knows.
bool TransitionVerifier::separateFromExtraState(const Trail& extra) {
    const Position position = positionOf(extra);
    std::vector<bool> leadsToState(table_.inputs);
    std::vector<Trail> open;
    for (int input = 0; input < table_.inputs; ++input) {
        const MealyTable::Entry& entry = table_.at(position.state, input);
        if (entry.isAllowed() && entry.target != position.state) {
            open.push_back({extra.start, {extra.word.front(), input}});
            if (!graph_.isVerified(table_.indexOf(position.state, input))) {
                open.push_back({position.state, {input}});
            }
        }
    }
    const auto settle = [&](const Trail& trail) {
        if (trail.word.size() == 2) {
            leadsToState[trail.word.back()] = true;
        }
        return true;
    };
    const auto isSettled = [&](const Trail& trail) {
        return differsFromExtraState(positionOf(trail), position, leadsToState) && settle(trail);
    };
    while (!open.empty()) {
        if (std::erase_if(open, isSettled) == 0) {
            if (!separate(open.front(), extra)) {
                return false;
            }
            settle(open.front());
            open.erase(open.begin());
        }
    }
    return true;
}

bool TransitionVerifier::differsFromExtraState(Position position, Position extra,
                                               const std::vector<bool>& leadsToState) const {
    return position.state != extra.state && graph_.anyChild(position.node, [&](int input, int node) {
        const MealyTable::Entry& own = table_.at(position.state, input);
        const MealyTable::Entry& other = table_.at(extra.state, input);
        if (!other.isAllowed()) {
            return false;
        }
        const Position next{node, own.target};
        if (own.output != other.output || graph_.areApart(next, {graph_.child(extra.node, input), other.target})) {
            return true;
        }
        // After a loop of the model, the system is in the extra state or in the one that it resembles.
        return (leadsToState[input] || other.target == extra.state) &&
               graph_.areApart(next, {other.target, other.target}) &&
               (leadsToState[input] || differsFromExtraState(next, extra, leadsToState));
    });
}

// Both nodes are identified, so each is apart from the states' nodes.
bool TransitionVerifier::separate(const Trail& first, const Trail& second) {
    const Position a = positionOf(first);
    const Position b = positionOf(second);
    if (a.state == b.state || graph_.isState(a.node) || graph_.isState(b.node) || graph_.areApart(a, b)) {
        return true;
    }
    if (!mayAdd()) {
        return false;
    }
    std::vector<InputWord> words{shortestSeparator(table_, a.state, b.state, work_)};
    InputWord way;
    collectSeparators(a, b.state, way, words);
    collectSeparators(b, a.state, way, words);
    const InputWord& word = *std::ranges::min_element(
        words, {}, [&](const InputWord& some) { return quote(first, some).cost + quote(second, some).cost; });
    return send(first, word) && send(second, word);
}

void TransitionVerifier::collectSeparators(Position position, int rival, InputWord& way,
                                           std::vector<InputWord>& found) const {
    constexpr std::size_t kLongest = 20;
    graph_.anyChild(position.node, [&](int input, int node) {
        const MealyTable::Entry& own = table_.at(position.state, input);
        const MealyTable::Entry& other = table_.at(rival, input);
        way.push_back(input);
        if (other.isAllowed() && own.output != other.output) {
            found.push_back(way);
        } else if (other.isAllowed() && own.target != other.target && way.size() < kLongest) {
            collectSeparators({node, own.target}, other.target, way, found);
        }
        way.pop_back();
        return false;
    });
}

} // namespace pathfront::inline generate
