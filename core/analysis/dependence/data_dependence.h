#pragma once

#include "core/analysis/effects.h"

#include <unordered_map>

// Data dependence finds which writes of a variable reach which reads. It is the textbook analysis of reaching
// definitions, done on demand by a search backward from the reader, since there may be quadratically many pairs. States
// that can reach one another without overwriting anything see the same writes, so they are merged into one region. The
// space is linear, and one Walk takes about linear time in the size of the graph for each variable that it follows.

namespace pathfront::inline analysis {

class DataDependence {
public:
    explicit DataDependence(const Model& model);

    /// Those that the one transition writes and the other reads.
    std::vector<int> variablesBetween(int writer, int reader) const;

    /// A search backward from readers. In all its calls together it enters a region at most once for each variable,
    /// and only where that variable is live and has writers still to find.
    class Walk {
    public:
        explicit Walk(const DataDependence& data) : data_(data) {}

        /// The transitions that `reader` depends on, less those that this walk already gave for the same variable.
        std::vector<int> newWritersFor(int reader);

    private:
        struct Progress {
            std::vector<bool> entered; ///< by region
            std::size_t found = 0;
        };

        void follow(int variable, int start, std::vector<int>& found);

        const DataDependence& data_;
        std::unordered_map<int, Progress> progress_; ///< by variable
    };

private:
    struct Link {
        int region = 0;
        int transition = 0;
    };

    std::vector<Effects> effects_;
    std::vector<int> sourceRegion_;           ///< by transition
    std::vector<std::vector<Link>> entering_; ///< by region: transitions from other regions, with their source
    std::vector<std::vector<Link>> writers_;  ///< by variable: transitions with their target, sorted by that
};

} // namespace pathfront::inline analysis
