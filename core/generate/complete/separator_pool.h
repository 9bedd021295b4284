#pragma once

#include "core/generate/complete/mealy_table.h"
#include "core/generate/complete/state_set.h"

#include <functional>
#include <optional>
#include <unordered_map>

// The pool holds, for each state of a small machine, words that separate it from many others at once. Every word costs
// a way to the state, so a few long words are better than many short ones. A beam search finds them, and a set cover
// with a few branches at each step picks among them. Both are our own. The search takes O(n^2 p) steps for each input
// of a word, with n states and p inputs.

namespace pathfront::inline generate {

class SeparatorPool {
public:
    /// Estimates count in such parts of an input.
    static constexpr int kUnit = 16;

    struct Separator {
        InputWord word;
        MealyStateSet separated;
        int end = 0; ///< the state that it leads to
    };

    /// The identifiers, which separate every pair, become part of the pool. There is none once `mayGoOn` refuses the
    /// work done so far.
    static std::optional<SeparatorPool> build(const MealyTable& table, const AccessTree& access,
                                              const std::vector<std::vector<InputWord>>& identifiers,
                                              const std::function<bool(std::int64_t)>& mayGoOn);

    const std::vector<Separator>& of(int state) const { return entries_[state].separators; }

    /// About what it costs to separate a state from some others.
    int estimate(int state, const MealyStateSet& rivals) { return rivals.empty() ? 0 : coverOf(state, rivals).cost; }

    /// The words behind that estimate.
    std::vector<Separator> cover(int state, MealyStateSet rivals);

    std::int64_t work() const { return work_; }

private:
    struct Cover {
        int cost = 0;
        int first = 0; ///< the index of one of its separators
    };

    struct Entry {
        std::vector<Separator> separators;
        std::vector<int> hardestFirst; ///< the other states, by how few separators they have
        std::unordered_map<MealyStateSet, Cover, MealyStateSet::Hash> covers;
        int wayCost = 0;
    };

    explicit SeparatorPool(const MealyTable& table) : table_(&table), entries_(table.states) {}

    void fill(int state, const std::vector<InputWord>& identifier);
    void search(int state, const MealyStateSet& rivals);
    void offer(int state, std::span<const int> word);
    void dropRepeats(int state);
    void keepCheapest(int state, const std::vector<InputWord>& identifier);
    Cover coverOf(int state, const MealyStateSet& rivals);

    const MealyTable* table_;
    std::vector<Entry> entries_;
    std::int64_t work_ = 0;
};

} // namespace pathfront::inline generate
