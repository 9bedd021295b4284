#pragma once

#include "core/generate/budget/suite_draft.h"
#include "core/search/ranking.h"

// This is the loop of M-GEO_vsl (Yano, Martins and de Sousa, 2011) on a whole suite, with changes of our own. It
// changes one test at a time, and runs only the mutants that the other tests miss. A species is an input of that test,
// or its length. Its neighbour cuts out a stretch, gives the input other values, or puts in a random walk or a piece of
// another suite's test; the rest of the test then goes on from the same state. Every beginning of a neighbour is
// offered to the archive. Neighbours are ranked by mutants caught less a price for each input, which is about the slope
// of the front at the point from which the search set out. Between tests it drops, joins and adds whole tests. A step
// costs a lockstep run of the test, and one of its rest for each of a fixed number of species.

namespace pathfront::inline generate {

class ExtremalSuites {
public:
    /// `front` has the points to set out from, shortest first, and must not be empty. Pieces come from its tests and
    /// from `donors`.
    ExtremalSuites(SuiteDraft& draft, std::span<const SuitePointRef> front, std::span<const ScoredTestRef> donors,
                   double tau);

    /// Sets out from a point of the front, and searches until the draft's work() has reached `until`.
    void search(std::int64_t until);

private:
    struct Neighbour {
        int species = 0; ///< so many inputs stay as they are
        Inputs rest;
    };

    double priceNear(std::size_t point);
    void openTest();
    void closeTest();
    void setTest(Inputs inputs);

    void step(std::int64_t until);
    /// Offers a neighbour, cuts it to its best beginning, and gives the worth of that.
    double evaluate(const SuiteDraft::Progress& progress, Neighbour& neighbour);
    Inputs wholeOf(const Neighbour& neighbour) const;

    Inputs mutate(int species);
    TestPrefix donor();
    Inputs pieceOfDonor(const Configuration& at, std::size_t longest);
    Inputs withOtherValues(int species);
    /// The first position from there on at which the test is in a place; past its end if there is none.
    int nextAt(const Locations& place, int from) const;
    /// Some inputs from a species on, and then the test from one of the places after `from` that have the same state.
    Inputs bridged(int species, std::span<const Stimulus> bridge, int from);

    int length() const { return static_cast<int>(test_.size()); }

    SuiteDraft& draft_;
    Random& random_;
    std::span<const SuitePointRef> front_;
    std::span<const ScoredTestRef> donors_;
    RankSelector selector_;
    double price_ = 0; ///< of an input, in mutants

    Inputs test_;                      ///< the one that is being changed, which the draft lacks meanwhile
    std::vector<Configuration> trail_; ///< before each of its inputs, and after the last
    std::vector<int> fired_;           ///< by each of its inputs first, or -1
};

} // namespace pathfront::inline generate
