#pragma once

#include "core/generate/fronts/guided_space.h"
#include "core/search/ranking.h"

namespace pathfront::inline generate {

/// M-GEO_vsl's loop on walks: mutate each species, rank by one objective, and move to rank k with weight k^-tau.
///
/// A species is a step, or the length. A step's mutant deletes it, replaces it, inserts before it, gives it other
/// values, or splices in a point of the front; the later steps then fire their transitions again where they still can.
class GuidedExtremal {
public:
    GuidedExtremal(GuidedSpace& space, double tau, std::uint64_t seed) : space_(space), selector_(tau), random_(seed) {}

    /// From a point of the front, or from nothing while there is none.
    void restart();
    void step();

private:
    using Move = GuidedSpace::Move;
    using Walk = GuidedSpace::Walk;

    void mutateStep(std::size_t position, Walk& mutant);
    void mutateLength(Walk& mutant);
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
    std::vector<Walk> mutants_;
    std::vector<double> ranked_;
};

} // namespace pathfront::inline generate
