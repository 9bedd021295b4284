#include "core/generate/fronts/guided_beam.h"

#include "core/explore/systems.h"

#include <tuple>
#include <utility>

namespace pathfront::inline generate {
namespace {

/// The hashes of the pairs of a configuration and a set of members that have been reached.
class ReachedSet {
public:
    explicit ReachedSet(std::int64_t most)
        : slots_(std::bit_ceil(static_cast<std::size_t>(most) * 3 / 2 + 64)), room_(slots_.size() * 7 / 8) {}

    bool insert(std::uint64_t hash) {
        std::size_t at = (hash >> 20U) & (slots_.size() - 1);
        for (hash |= 1U; slots_[at] != 0; at = (at + 1) & (slots_.size() - 1)) {
            if (slots_[at] == hash) {
                return false;
            }
        }
        if (room_ > 0) {
            slots_[at] = hash;
            --room_;
        }
        return true;
    }

private:
    std::vector<std::uint64_t> slots_;
    std::size_t room_;
};

/// The fewest transitions from a transition's target back to its source, if there is a short way; otherwise 0.
int wayBack(const Machine& machine, const Transition& transition) {
    constexpr std::size_t kMostStates = 40;
    Explorer explorer(StateSystem{machine, transition.target});
    const auto leadsBack = [&](int /*from*/, int next) {
        return machine.model().transitions[next].target == transition.source && explorer.visits().size() < kMostStates;
    };
    const auto way = explorer.search(
        leadsBack, [&] { return transition.target != transition.source && explorer.visits().size() < kMostStates; });
    return way ? static_cast<int>(way->size()) : 0;
}

class Beam {
public:
    Beam(GuidedSpace& space, std::int64_t evaluations, double emphasis, std::uint64_t seed)
        : space_(space), goal_(space.goal), end_(space.evaluations + evaluations),
          words_(goal_.affectingCount() / 64 + 1), reached_(evaluations), weights_(goal_.affectingCount()),
          keys_(weights_.size()) {
        Random random(seed);
        const Machine& machine = *space.rules.machine();
        for (int t = 0; t < std::ssize(machine.model().transitions); ++t) {
            if (const int member = goal_.member(t); member < goal_.affectingCount()) {
                const int way = emphasis == 0 ? 0 : wayBack(machine, machine.model().transitions[t]);
                weights_[member] = static_cast<float>(1 + emphasis * way + 0.02 * random.unit());
                keys_[member] = random.next();
            }
        }
    }

    bool run() {
        std::vector<Item> layer{{.move = space_.graph.start()}};
        sets_.assign(words_, 0);
        extend(layer.front(), 0, *space_.graph.start());
        bool complete = true;
        noteLimit();
        for (length_ = 1; length_ <= space_.maxLength && !children_.empty() && !isPastTheFront(); ++length_) {
            const std::int64_t allowance = (end_ - space_.evaluations) / std::max(expectedLength() - length_, 4);
            if (allowance <= 0 || space_.exhausted()) {
                return false;
            }
            layer = select(allowance, complete);
            isExhaustive_ = isExhaustive_ && complete;
            for (std::size_t i = 0; i < layer.size() && !space_.exhausted(); ++i) {
                for (const GuidedSpace::Move& move : space_.graph.moves(layer[i].move->to)) {
                    extend(layer[i], i, move);
                }
            }
            noteLimit();
        }
        return complete;
    }

private:
    struct Item {
        const GuidedSpace::Move* move = nullptr;
        std::uint64_t members = 0; ///< a hash of those fired
        int trail = -1;            ///< the step before; once kept, its own place in trail_
        int parent = 0;            ///< its place in the layer before
        int affecting = 0;
        int distance = 0;
        float worth = 0;
        bool firedTarget = false;
    };

    /// For a layer that has just been made.
    void noteLimit() {
        isExhaustive_ = isExhaustive_ && !space_.exhausted();
        if (isExhaustive_ && std::ssize(space_.mostAffecting) == length_) {
            space_.mostAffecting.push_back(mostAffecting_);
        }
    }

    /// While the beam may prove anything, it compares whole sets and not their hashes.
    bool isNew(const Item& child, std::size_t place) {
        const bool hasNewHash = reached_.insert(Random::derive(child.members, child.move->to));
        if (!isExhaustive_) {
            return hasNewHash;
        }
        std::vector<Cell>& cells = exact_.draft().cells;
        cells.assign(&sets_[place * words_], &sets_[place * words_] + words_);
        for (const int transition : child.move->fired) {
            if (const int member = goal_.member(transition); member < goal_.affectingCount()) {
                cells[member / 64] |= static_cast<Cell>(std::uint64_t{1} << (member % 64U));
            }
        }
        // The bit after the members' stands for any other transition.
        cells.back() |= static_cast<Cell>(std::uint64_t{1} << (goal_.affectingCount() % 64U));
        cells.push_back(child.move->to);
        const std::size_t before = exact_.size();
        return exact_.intern() == before;
    }

    int expectedLength() const {
        double longest = space_.front().empty() ? 3 * goal_.affectingCount() : 0;
        for (const auto& entry : space_.front()) {
            longest = std::max(longest, entry.objectives[1]);
        }
        return std::min(space_.maxLength, static_cast<int>(longest) + 6);
    }

    bool isPastTheFront() { return !space_.improves(goal_.objectives(length_, 0, goal_.affectingCount(), true, 0)); }

    void extend(const Item& item, std::size_t place, const GuidedSpace::Move& move) {
        ++space_.evaluations;
        Item child = item;
        child.move = &move;
        child.parent = static_cast<int>(place);
        for (auto fired = move.fired.begin(); fired != move.fired.end(); ++fired) {
            const int member = goal_.member(*fired);
            if (member < goal_.affectingCount() &&
                ((sets_[place * words_ + member / 64] >> (member % 64U)) & 1U) == 0 &&
                std::find(move.fired.begin(), fired, *fired) == fired) {
                child.members ^= keys_[member];
                child.worth += weights_[member];
                child.firedTarget = child.firedTarget || member == 0;
                ++child.affecting;
            }
        }
        if (!isNew(child, place)) {
            return;
        }
        mostAffecting_ = std::max(mostAffecting_, child.firedTarget ? child.affecting : 0);
        child.distance = std::min(child.distance + space_.distance(item.move->to, move), TargetGoal::kSaturation);
        if (child.firedTarget && child.affecting > item.affecting &&
            space_.improves(goal_.objectives(length_, 0, child.affecting, true, child.distance))) {
            GuidedSpace::Walk walk{&move};
            for (int at = item.trail; at >= 0; at = trail_[at].second) {
                walk.push_back(trail_[at].first);
            }
            space_.evaluate({walk.rbegin() + 1, walk.rend()}, FoundBy::Beam);
        }
        children_.push_back(child);
    }

    // Takes the best of each state, with and without the target, then the second best of each, and so on.
    std::vector<Item> select(std::int64_t allowance, bool& complete) {
        struct Rank {
            int group;
            float loss;
            int child;
        };

        std::vector<Rank> ranks;
        ranks.reserve(children_.size());
        for (const Item& child : children_) {
            ranks.push_back({2 * space_.graph.state(child.move->to) + (child.firedTarget ? 0 : 1), -child.worth,
                             static_cast<int>(ranks.size())});
        }
        const auto order = [](const Rank& a, const Rank& b) {
            return std::tie(a.group, a.loss, a.child) < std::tie(b.group, b.loss, b.child);
        };
        std::ranges::sort(ranks, order);
        for (int i = 0, place = 0, group = -1; i < std::ssize(ranks); ++i) {
            place = std::exchange(group, ranks[i].group) == ranks[i].group ? place + 1 : 0;
            ranks[i].group = place;
        }
        std::ranges::sort(ranks, order);

        std::vector<Item> layer;
        std::vector<std::uint64_t> sets;
        for (const Rank& rank : ranks) {
            if (allowance <= 0 || space_.exhausted()) {
                complete = false;
                break;
            }
            Item& item = layer.emplace_back(children_[rank.child]);
            allowance -= std::ssize(space_.graph.moves(item.move->to));
            trail_.emplace_back(item.move, std::exchange(item.trail, trail_.size()));
            sets.insert(sets.end(), &sets_[item.parent * words_], &sets_[item.parent * words_] + words_);
            for (const int transition : item.move->fired) {
                sets[sets.size() - words_ + goal_.member(transition) / 64] |= std::uint64_t{1}
                                                                              << (goal_.member(transition) % 64U);
            }
        }
        sets_ = std::move(sets);
        children_.clear();
        return layer;
    }

    GuidedSpace& space_;
    const TargetGoal& goal_;
    std::int64_t end_;
    std::size_t words_;
    ReachedSet reached_;
    std::vector<float> weights_;
    std::vector<std::uint64_t> keys_;

    int length_ = 0;
    /// It has tried every test so far. One wait may do the work of several of the graph's.
    bool isExhaustive_ = space_.rules.triesEveryArgument() && !space_.rules.machine()->model().wait;
    int mostAffecting_ = 0;
    CellsTable exact_;
    std::vector<std::uint64_t> sets_; ///< of the members fired, for each item of the layer
    std::vector<Item> children_;
    std::vector<std::pair<const GuidedSpace::Move*, int>> trail_;
};

} // namespace

bool searchBeam(GuidedSpace& space, std::int64_t evaluations, double emphasis, std::uint64_t seed) {
    constexpr std::int64_t kMostEvaluations = 4'000'000; // bounds the memory
    return Beam(space, std::min(evaluations, kMostEvaluations), emphasis, seed).run();
}

} // namespace pathfront::inline generate
