#pragma once

#include <algorithm>
#include <vector>

// The archive keeps the solutions that no other dominates, and of equal ones the first. It is the textbook Pareto
// archive, held as a plain list because fronts are small. An offer takes time linear in the entries, or constant time
// if the entry that beat the last offer beats this one too.

namespace pathfront::inline search {

/// No worse in any objective. All objectives are minimised.
template <typename Objectives>
bool covers(const Objectives& a, const Objectives& b) {
    bool all = true;
    for (std::size_t i = 0; i < a.size(); ++i) {
        all &= a[i] <= b[i];
    }
    return all;
}

template <typename Objectives, typename Solution>
class Archive {
public:
    struct Entry {
        Objectives objectives;
        Solution solution;
    };

    /// The entry that is at least as good in everything, if there is one.
    Entry* covering(const Objectives& objectives) {
        // Offers come in runs of near neighbours, so what beat the last one usually beats this one.
        if (lastCovering_ < entries_.size() && covers(entries_[lastCovering_].objectives, objectives)) {
            return &entries_[lastCovering_];
        }
        for (lastCovering_ = 0; lastCovering_ < entries_.size(); ++lastCovering_) {
            if (covers(entries_[lastCovering_].objectives, objectives)) {
                return &entries_[lastCovering_];
            }
        }
        return nullptr;
    }

    /// Calls `makeSolution` only if the offer is taken.
    template <typename MakeSolution>
    bool offer(const Objectives& objectives, MakeSolution makeSolution) {
        if (covering(objectives) != nullptr) {
            return false;
        }
        std::erase_if(entries_, [&](const Entry& entry) { return covers(objectives, entry.objectives); });
        lastCovering_ = entries_.size();
        entries_.push_back({objectives, makeSolution()});
        return true;
    }

    /// Oldest first.
    const std::vector<Entry>& entries() const { return entries_; }

    void clear() { entries_.clear(); }

private:
    std::vector<Entry> entries_;
    std::size_t lastCovering_ = 0;
};

} // namespace pathfront::inline search
