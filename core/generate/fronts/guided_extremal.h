#pragma once

#include "core/generate/fronts/guided_space.h"
#include "core/search/ranking.h"

// This is the `mutation` part of the guided search: the loop of M-GEO_vsl (Yano, Martins and de Sousa, 2011) on walks
// in the move graph, with changes of our own. A species is a step of the walk, or its length. A step's neighbour
// deletes it, replaces it, inserts before it, gives it other values, or splices in part of a point of the front; the
// later steps then fire their transitions again where they still can. For a walk of n steps, one round scores n + 1
// neighbours in O(n^2) time. The caller bounds the evaluations.

namespace pathfront::inline generate {

class GuidedExtremal {
public:
    GuidedExtremal(GuidedSpace& space, double tau, std::uint64_t seed) : space_(space), selector_(tau), random_(seed) {}

    /// From a point of the front, or from nothing while there is none.
    void restart();
    void step();

private:
    using Move = GuidedSpace::Move;
    using Walk = GuidedSpace::Walk;

    void mutateStep(std::size_t position, Walk& neighbour);
    void mutateLength(Walk& neighbour);
    void wander(Walk& walk, int steps);
    void changeValues(Walk& walk, const Move& move);
    void resume(Walk& walk, std::span<const Move* const> intended);
    void reachSomethingNew(Walk& walk);

    template <typename Items>
    const auto& anyOf(const Items& items) {
        return items[random_.below(static_cast<int>(items.size()))];
    }

    GuidedSpace& space_;
    RankSelector selector_;
    Random random_;
    Walk current_;
    std::vector<Walk> neighbours_;
    std::vector<double> ranked_;
};

} // namespace pathfront::inline generate
