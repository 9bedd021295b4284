#include "core/generate/fronts/guided_extremal.h"

#include "core/explore/systems.h"

#include <cmath>
#include <utility>

namespace pathfront::inline generate {
namespace {

/// Takes the moves of each node from a random one on, so that no way is always preferred.
struct ShuffledMoves : MoveSystem {
    Random& random;

    static std::uint64_t key(MoveGraph::NodeId node) { return node; }

    void successors(MoveGraph::NodeId node, std::vector<Edge>& edges) const {
        MoveSystem::successors(node, edges);
        std::ranges::rotate(edges, edges.begin() + random.below(static_cast<int>(edges.size()) + 1));
    }
};

} // namespace

void GuidedExtremal::restart() {
    current_ = space_.front().empty() ? Walk() : anyOf(space_.front()).solution.walk;
    // A step holds a neighbour for each input, which takes memory by the square of the length.
    constexpr std::size_t kLongestMutated = 1000;
    current_.resize(std::min(current_.size(), kLongestMutated));
}

void GuidedExtremal::step() {
    // Small enough to leave the ranking objective in charge, and to let the other break its ties.
    constexpr double kTieBreak = 1e-9;
    const std::size_t count = current_.size() + 1;
    neighbours_.resize(std::max(neighbours_.size(), count));
    ranked_.resize(count);
    const int objective = random_.below(2);
    for (std::size_t species = 0; species < count; ++species) {
        Walk& neighbour = neighbours_[species];
        species == 0 ? mutateLength(neighbour) : mutateStep(species - 1, neighbour);
        neighbour.resize(std::min<std::size_t>(neighbour.size(), space_.maxLength));
        const GuidedSpace::Objectives both = space_.evaluate(neighbour, FoundBy::Mutation);
        // Shortening is no progress if it loses the target.
        const bool lost = objective == 1 && !space_.goal.firesTarget(both);
        ranked_[species] = lost ? space_.maxLength + both[0] : both[objective] + kTieBreak * both[1 - objective];
        if (space_.exhausted()) {
            return;
        }
    }
    const int rank = selector_.drawRank(static_cast<int>(count), random_);
    std::swap(current_, neighbours_[selector_.withRank(ranked_, rank, random_)]);
}

void GuidedExtremal::mutateLength(Walk& neighbour) {
    neighbour = current_;
    if (!neighbour.empty() && random_.chance(0.2)) {
        neighbour.resize(random_.below(static_cast<int>(neighbour.size())));
    }
    reachSomethingNew(neighbour);
}

void GuidedExtremal::mutateStep(std::size_t position, Walk& neighbour) {
    std::span<const Move* const> rest = std::span(current_).subspan(position);
    neighbour.assign(current_.begin(), current_.begin() + static_cast<std::ptrdiff_t>(position));
    const auto skip = [&](std::size_t steps) { rest = rest.subspan(std::min(steps, rest.size())); };
    switch (random_.below(6)) {
    case 0: skip(random_.chance(0.7) ? 1 : 2 + random_.below(3)); break;
    case 1:
        wander(neighbour, 1);
        skip(1);
        break;
    case 2: wander(neighbour, 1); break;
    case 3: wander(neighbour, 2 + random_.below(4)); break;
    case 4:
        changeValues(neighbour, *rest.front());
        skip(1);
        break;
    default: {
        const Walk& donor = space_.front().empty() ? current_ : anyOf(space_.front()).solution.walk;
        const auto piece = std::span(donor).subspan(random_.below(static_cast<int>(donor.size()) + 1));
        resume(neighbour, piece.first(std::min<std::size_t>(piece.size(), 1 + random_.below(6))));
    }
    }
    resume(neighbour, rest);
}

// Ends early on coming back to the state where it began, which lets the steps after it go on as before.
void GuidedExtremal::wander(Walk& walk, int steps) {
    const int home = space_.graph.state(space_.nodeAfter(walk));
    bool away = false;
    for (; steps > 0; --steps) {
        const auto moves = space_.graph.moves(space_.nodeAfter(walk));
        if (moves.empty()) {
            return;
        }
        walk.push_back(&anyOf(moves));
        if (std::exchange(away, space_.graph.state(walk.back()->to) != home) && !away) {
            return;
        }
    }
}

void GuidedExtremal::changeValues(Walk& walk, const Move& move) {
    const std::vector<int>& cells = space_.rules.influence(move.fired.front()).cells;
    if (cells.empty()) {
        return;
    }
    const int cell = anyOf(cells);
    const std::vector<CellDomain>& domains = space_.rules.space(move.input).domains;
    const CellDomain& domain = domains[cell];
    if (domain.isFreeString()) {
        return;
    }
    Stimulus stimulus = space_.graph.stimulus(move);
    const double stride = std::exp2(random_.below(8)) * (random_.chance(0.5) ? 1 : -1);
    const Cell value = domain.isNumber() && random_.chance(0.8)
                           ? domain.nearest(domain.number(stimulus.arguments.cells[cell]) + stride)
                           : domain.draw(random_);
    stimulus.arguments = withCell(*space_.rules.machine(), domains, stimulus.arguments, cell, value);
    if (const Move* changed = space_.graph.follow(space_.nodeAfter(walk), stimulus)) {
        walk.push_back(changed);
    }
}

void GuidedExtremal::resume(Walk& walk, std::span<const Move* const> intended) {
    MoveGraph::NodeId node = space_.nodeAfter(walk);
    for (const Move* wanted : intended) {
        const Move* taken = nullptr;
        for (const Move& move : space_.graph.moves(node)) {
            if (move.fired.front() == wanted->fired.front() &&
                (taken == nullptr || move.arguments == wanted->arguments)) {
                taken = &move;
            }
        }
        // Values that a mutation made up are not among the graph's own moves.
        if (taken != nullptr && taken->arguments != wanted->arguments &&
            !space_.rules.influence(wanted->fired.front()).cells.empty()) {
            const Move* same = space_.graph.follow(node, space_.graph.stimulus(*wanted));
            taken = same != nullptr && same->fired.front() == wanted->fired.front() ? same : taken;
        }
        if (taken != nullptr) {
            walk.push_back(taken);
            node = taken->to;
        }
    }
}

// Breadth first, to the nearest affecting transition that the walk has not fired.
void GuidedExtremal::reachSomethingNew(Walk& walk) {
    constexpr std::size_t kMostNodes = 60;
    space_.evaluate(walk, FoundBy::Mutation);
    Explorer explorer(ShuffledMoves{{space_.graph, space_.nodeAfter(walk)}, random_});
    const auto isNew = [this](MoveGraph::NodeId /*from*/, const Move* move) {
        return !std::ranges::all_of(move->fired, [this](int transition) { return space_.lastFired(transition); });
    };
    if (const auto way = explorer.search(isNew, [&] { return explorer.expanded() < kMostNodes; })) {
        walk.insert(walk.end(), way->begin(), way->end());
    } else {
        wander(walk, 5);
    }
}

} // namespace pathfront::inline generate
