#include "core/generate/suites/postman.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

namespace pathfront::inline generate {
namespace {

class Postman {
public:
    Postman(const Model& model, const std::vector<bool>& required, const std::vector<bool>& closed)
        : initial_(model.initial), leaving_(model.states.size()), surplus_(model.states.size()) {
        const auto inputCost = std::ssize(model.transitions) + 2; // more than all restarts together
        for (int t = 0; t < std::ssize(model.transitions); ++t) {
            const Transition& transition = model.transitions[t];
            if (!closed[t]) {
                addArc(transition.source, transition.target, transition.isImmediate() ? 0 : inputCost,
                       required[t] ? t : kNone);
            }
        }
        for (int state = 0; state < std::ssize(model.states); ++state) {
            addArc(state, initial_, 1, kNone);
        }
    }

    std::vector<int> run() && {
        for (bool moved = true; moved;) {
            moved = false;
            measure();
            next_.assign(leaving_.size(), 0);
            for (int state = 0; state < std::ssize(surplus_); ++state) {
                while (surplus_[state] > 0 && augmentFrom(state)) {
                    moved = true;
                }
            }
        }
        next_.assign(leaving_.size(), 0);
        std::vector<int> order;
        walkFrom(initial_, order);
        for (int state = 0; state < std::ssize(leaving_); ++state) {
            walkFrom(state, order);
        }
        return order;
    }

private:
    static constexpr int kNone = -1;
    static constexpr int kRestart = -2;
    static constexpr std::int64_t kFar = std::numeric_limits<std::int64_t>::max() / 2;

    /// Each even arc is real. The odd one after it runs backward, and takes back its repeats.
    struct Arc {
        int to = 0;
        std::int64_t cost = 0;
        int required = kNone; ///< its transition, until the walk has passed it
        int repeats = 0;
    };

    void addArc(int from, int to, std::int64_t cost, int required) {
        leaving_[from].push_back(arcs_.size());
        arcs_.push_back({to, cost, required});
        leaving_[to].push_back(arcs_.size());
        arcs_.push_back({from, -cost});
        if (required != kNone) {
            ++surplus_[to];
            --surplus_[from];
        }
    }

    bool hasRoom(std::size_t arc) const { return arc % 2 == 0 || arcs_[arc - 1].repeats > 0; }

    // Bellman-Ford, from all states with a surplus.
    void measure() {
        costs_.assign(leaving_.size(), kFar);
        std::vector<bool> queued(leaving_.size());
        std::deque<int> queue;
        const auto lower = [&](int state, std::int64_t cost) {
            if (cost < costs_[state]) {
                costs_[state] = cost;
                if (!queued[state]) {
                    queued[state] = true;
                    queue.push_back(state);
                }
            }
        };
        for (int state = 0; state < std::ssize(surplus_); ++state) {
            lower(state, surplus_[state] > 0 ? 0 : kFar);
        }
        for (; !queue.empty(); queue.pop_front()) {
            const int state = queue.front();
            queued[state] = false;
            for (const std::size_t arc : leaving_[state]) {
                lower(arcs_[arc].to, hasRoom(arc) ? costs_[state] + arcs_[arc].cost : kFar);
            }
        }
    }

    // Sends one unit along arcs of cheapest ways. An arc that led nowhere is not tried again until the next measure().
    bool augmentFrom(int source) {
        std::vector<std::size_t> way;
        std::vector<bool> onWay(leaving_.size());
        int state = source;
        while (surplus_[state] >= 0) {
            onWay[state] = true;
            if (next_[state] < leaving_[state].size()) {
                const std::size_t arc = leaving_[state][next_[state]];
                const int to = arcs_[arc].to;
                if (hasRoom(arc) && !onWay[to] && costs_[state] + arcs_[arc].cost == costs_[to]) {
                    way.push_back(arc);
                    state = to;
                } else {
                    ++next_[state];
                }
            } else if (way.empty()) {
                return false;
            } else {
                state = arcs_[way.back() ^ 1U].to;
                way.pop_back();
            }
        }
        for (const std::size_t arc : way) {
            arcs_[arc & ~std::size_t{1}].repeats += arc % 2 == 0 ? 1 : -1;
        }
        --surplus_[source];
        ++surplus_[state];
        return true;
    }

    // Hierholzer's algorithm, which finds the tour from its end.
    void walkFrom(int start, std::vector<int>& order) {
        std::vector<int> backward;
        std::vector<std::pair<int, int>> stack{{start, kNone}};
        while (!stack.empty()) {
            const auto [state, arrival] = stack.back();
            if (next_[state] == leaving_[state].size()) {
                backward.push_back(arrival);
                stack.pop_back();
                continue;
            }
            Arc& arc = arcs_[leaving_[state][next_[state]]];
            if (arc.required != kNone) {
                stack.emplace_back(arc.to, std::exchange(arc.required, kNone));
            } else if (arc.repeats > 0) {
                --arc.repeats;
                stack.emplace_back(arc.to, arc.cost == 1 ? kRestart : kNone);
            } else {
                ++next_[state];
            }
        }
        // A closed tour may begin anywhere; beginning after a restart saves a test.
        std::ranges::rotate(backward, std::ranges::find(backward, kRestart));
        std::copy_if(backward.rbegin(), backward.rend(), std::back_inserter(order), [](int t) { return t >= 0; });
    }

    int initial_;
    std::vector<Arc> arcs_;
    std::vector<std::vector<std::size_t>> leaving_;
    std::vector<int> surplus_; ///< arrivals less departures
    std::vector<std::int64_t> costs_;
    std::vector<std::size_t> next_; ///< by state: the first of its arcs that may still be of use
};

} // namespace

std::vector<int> postmanOrder(const Model& model, const std::vector<bool>& required, const std::vector<bool>& closed) {
    return Postman(model, required, closed).run();
}

} // namespace pathfront::inline generate
