#include "core/generate/complete/convergence_graph.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline generate {

ConvergenceGraph::ConvergenceGraph(const MealyTable& table, const AccessTree& access, std::span<const InputWord> given,
                                   int maxLength)
    : table_(table), access_(access), maxLength_(maxLength), nodes_(table.states), rows_(table.entries.size(), kNone),
      arrivals_(table.states), ends_(table.states), onward_(table.states, kNone) {
    std::vector<bool> isVisited(table.states);
    isVisited[0] = true;
    for (int state = 1; state < table.states; ++state) {
        rows_[access.entry[state]] = state;
        addArrival(access.entry[state]);
        isVisited[access.entry[state] / table.inputs] = true;
    }
    for (const InputWord& test : given) {
        int node = 0;
        int state = 0;
        for (const int& input : test) {
            state = table.at(state, input).target;
            if (state == MealyTable::kNotAllowed) {
                break;
            }
            node = insert(node, {&input, 1});
            isVisited[state] = isVisited[state] || isState(node);
        }
    }
    // The graph says that the tests take every transition of the access tree, so they must.
    for (int state = 1; state < table.states; ++state) {
        if (!isVisited[state]) {
            cost_ += 1 + access.depth[state];
            tests_.push_back(access.wayTo(table, state));
            nextTest_.push_back(kNone);
            putEnd(state, static_cast<int>(tests_.size()) - 1);
        }
    }
}

bool ConvergenceGraph::areApart(Position first, Position second, int depth) const {
    if (first.state == second.state || first.node == kNone || second.node == kNone || depth == 0) {
        return false;
    }
    return anyChild(first.node, [&](int input, int next) {
        ++work_;
        const int other = child(second.node, input);
        if (other == kNone) {
            return false;
        }
        const MealyTable::Entry& a = table_.at(first.state, input);
        const MealyTable::Entry& b = table_.at(second.state, input);
        return a.output != b.output || areApart({next, a.target}, {other, b.target}, depth - 1);
    });
}

ConvergenceGraph::Quote ConvergenceGraph::quote(int state, std::span<const int> word, bool looksForWay) {
    return routeOf(state, word, looksForWay).quote;
}

ConvergenceGraph::Route ConvergenceGraph::routeOf(int state, std::span<const int> word, bool looksForWay) {
    Route route{.state = state};
    int node = state;
    for (std::size_t sent = 1; sent <= word.size() && node != kNone; ++sent) {
        ++work_;
        node = child(node, word[sent - 1]);
        if (node == kNone) {
            break;
        }
        const int rest = static_cast<int>(word.size() - sent);
        state = table_.at(state, word[sent - 1]).target;
        if (isState(node)) {
            route = {.state = node, .from = sent};
        } else if (const int test = testWithRoom(node, rest); test != kNone) {
            route = {{rest, state}, state, sent, node, test};
        }
    }
    if (node != kNone) {
        return {};
    }
    if (route.test == kNone) {
        const int rest = static_cast<int>(word.size() - route.from);
        if (looksForWay) {
            const Way& way = wayTo(route.state, rest);
            route.quote = {way.cost + rest, way.node};
        } else {
            route.quote = {rest + (endsATest(route.state) ? 0 : 1 + access_.depth[route.state])};
        }
    }
    return route;
}

// A breadth-first search backwards, for the nearest end of a test.
const ConvergenceGraph::Way& ConvergenceGraph::wayTo(int state, int inputsAfter) {
    if (wayTarget_ == state &&
        (way_.test == kNone || std::ssize(tests_[way_.test]) + way_.cost + inputsAfter <= maxLength_)) {
        return way_;
    }
    constexpr std::size_t kMostStates = 300;
    wayTarget_ = state;
    way_.node = way_.test = kNone;
    way_.inputs.clear();
    way_.cost = 1 + access_.depth[state];
    queue_.assign(1, state);
    int distance = 0;
    for (std::size_t next = 0, levelEnd = 1; next < queue_.size(); ++next) {
        if (next == levelEnd) {
            ++distance;
            levelEnd = queue_.size();
        }
        if (distance >= way_.cost) {
            break;
        }
        const int from = queue_[next];
        if (const int test = testWithRoom(from, distance + inputsAfter); test != kNone) {
            way_.node = from;
            way_.test = test;
            way_.cost = distance;
            for (int at = from; at != state; at = table_.entries[onward_[at]].target) {
                way_.inputs.push_back(onward_[at] % table_.inputs);
            }
            break;
        }
        for (std::size_t i = 0; i < arrivals_[from].size() && queue_.size() < kMostStates; ++i) {
            ++work_;
            if (const int source = arrivals_[from][i] / table_.inputs; source != state && onward_[source] == kNone) {
                onward_[source] = arrivals_[from][i];
                queue_.push_back(source);
            }
        }
    }
    for (const int seen : queue_) {
        onward_[seen] = kNone;
    }
    return way_;
}

int ConvergenceGraph::testWithRoom(int node, int inputs) const {
    constexpr int kMostTried = 8;
    int test = nodes_[node].test;
    for (int tried = 0; test != kNone && tried < kMostTried; ++tried, test = nextTest_[test]) {
        if (std::ssize(tests_[test]) + inputs <= maxLength_) {
            return test;
        }
    }
    return kNone;
}

void ConvergenceGraph::add(int state, std::span<const int> word) {
    const Route route = routeOf(state, word, true);
    if (route.quote.cost == 0) {
        return;
    }
    cost_ += route.quote.cost;
    int test = route.test;
    if (test != kNone) {
        takeEnd(route.node, test);
        ends_[route.state].saved += 1 + access_.depth[route.state];
    } else if (way_.test != kNone) {
        test = way_.test;
        takeEnd(way_.node, test);
        ends_[way_.node].saved += 1 + access_.depth[route.state] - way_.cost;
        tests_[test].insert(tests_[test].end(), way_.inputs.begin(), way_.inputs.end());
    } else {
        test = static_cast<int>(tests_.size());
        tests_.push_back(access_.wayTo(table_, route.state));
        nextTest_.push_back(kNone);
    }
    tests_[test].insert(tests_[test].end(), word.begin() + route.from, word.end());
    putEnd(insert(state, word), test);
    ++ends_[table_.after(state, word)].count;
    wayTarget_ = kNone;
}

void ConvergenceGraph::verify(int transition) {
    const int target = table_.entries[transition].target;
    std::vector<std::pair<int, int>> folds{{std::exchange(rows_[transition], target), target}};
    addArrival(transition);
    wayTarget_ = kNone;
    while (!folds.empty()) {
        const auto [from, into] = folds.back();
        folds.pop_back();
        ++work_;
        nodes_[into].isIdentified = nodes_[into].isIdentified || nodes_[from].isIdentified;
        for (int test = nodes_[from].test; test != kNone;) {
            putEnd(into, std::exchange(test, nextTest_[test]));
        }
        for (int next = nodes_[from].child; next != kNone;) {
            const int node = std::exchange(next, nodes_[next].sibling);
            if (const int twin = child(into, nodes_[node].input); twin != kNone) {
                folds.emplace_back(node, twin);
            } else {
                attach(into, node);
            }
        }
    }
}

int ConvergenceGraph::insert(int node, std::span<const int> word) {
    for (const int input : word) {
        int next = child(node, input);
        if (next == kNone) {
            next = static_cast<int>(nodes_.size());
            nodes_.push_back({input});
            attach(node, next);
        }
        node = next;
    }
    return node;
}

void ConvergenceGraph::attach(int parent, int node) {
    if (isState(parent)) {
        rows_[table_.indexOf(parent, nodes_[node].input)] = node;
    } else {
        nodes_[node].sibling = std::exchange(nodes_[parent].child, node);
    }
}

void ConvergenceGraph::putEnd(int node, int test) {
    if (std::ssize(tests_[test]) < maxLength_) {
        nextTest_[test] = std::exchange(nodes_[node].test, test);
    }
}

void ConvergenceGraph::takeEnd(int node, int test) {
    int* link = &nodes_[node].test;
    while (*link != test) {
        link = &nextTest_[*link];
    }
    *link = nextTest_[test];
}

void ConvergenceGraph::addArrival(int transition) {
    constexpr std::size_t kMostArrivals = 300;
    const int source = transition / table_.inputs;
    const int target = table_.entries[transition].target;
    std::vector<int>& arrivals = arrivals_[target];
    if (source != target && arrivals.size() < kMostArrivals &&
        std::ranges::none_of(arrivals, [&](int other) { return other / table_.inputs == source; })) {
        arrivals.push_back(transition);
    }
}

} // namespace pathfront::inline generate
