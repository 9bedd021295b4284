#include "core/generate/complete/mealy_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

// Minimisation is the partition refinement of Hopcroft (1971). It takes O(t log n) steps for t transitions and n
// states.

namespace pathfront::inline generate {
namespace {

/// Blocks of states, each a range of one array, so that a split costs only as much as the states that were marked.
class StatePartition {
public:
    explicit StatePartition(int states) : members_(states), places_(states), blockOf_(states), blocks_{{0, states, 0}} {
        std::iota(members_.begin(), members_.end(), 0);
        places_ = members_;
    }

    int blocks() const { return static_cast<int>(blocks_.size()); }

    int blockOf(int state) const { return blockOf_[state]; }

    std::span<const int> members(int block) const {
        return {members_.begin() + blocks_[block].begin, members_.begin() + blocks_[block].end};
    }

    /// Splits by each key in turn: the states that have it from those that do not. The smaller half is the new block.
    void splitBy(std::vector<std::pair<int, int>>& keysAndStates) {
        std::ranges::sort(keysAndStates);
        for (std::size_t i = 0; i < keysAndStates.size(); ++i) {
            mark(keysAndStates[i].second);
            if (i + 1 == keysAndStates.size() || keysAndStates[i + 1].first != keysAndStates[i].first) {
                splitMarked();
            }
        }
    }

private:
    struct Range {
        int begin = 0;
        int end = 0;
        int marked = 0; ///< they come first
    };

    void mark(int state) {
        Range& block = blocks_[blockOf_[state]];
        if (block.marked == 0) {
            touched_.push_back(blockOf_[state]);
        }
        const int other = members_[block.begin + block.marked++];
        std::swap(members_[places_[state]], members_[places_[other]]);
        std::swap(places_[state], places_[other]);
    }

    void splitMarked() {
        for (const int index : touched_) {
            Range& block = blocks_[index];
            const int middle = block.begin + std::exchange(block.marked, 0);
            if (middle == block.end) {
                continue;
            }
            const Range half = middle - block.begin <= block.end - middle
                                   ? Range{std::exchange(block.begin, middle), middle}
                                   : Range{middle, std::exchange(block.end, middle)};
            blocks_.push_back(half);
            for (const int state : members(blocks() - 1)) {
                blockOf_[state] = blocks() - 1;
            }
        }
        touched_.clear();
    }

    std::vector<int> members_;
    std::vector<int> places_;
    std::vector<int> blockOf_;
    std::vector<Range> blocks_;
    std::vector<int> touched_;
};

StatePartition equivalentStatesOf(const MealyTable& table) {
    StatePartition partition(table.states);
    std::vector<std::vector<std::pair<int, int>>> arrivals(table.states);
    std::vector<std::pair<int, int>> keyed;
    for (int input = 0; input < table.inputs; ++input) {
        keyed.clear();
        for (int state = 0; state < table.states; ++state) {
            if (const MealyTable::Entry& entry = table.at(state, input); entry.isAllowed()) {
                keyed.emplace_back(entry.output, state);
                arrivals[entry.target].emplace_back(input, state);
            }
        }
        partition.splitBy(keyed);
    }
    // Block 0 is what the others leave, so it can split nothing that they do not.
    for (int block = 1; block < partition.blocks(); ++block) {
        keyed.clear();
        for (const int state : partition.members(block)) {
            keyed.insert(keyed.end(), arrivals[state].begin(), arrivals[state].end());
        }
        partition.splitBy(keyed);
    }
    return partition;
}

} // namespace

AccessTree::AccessTree(const MealyTable& table) : order{0}, entry(table.states, -1), depth(table.states) {
    for (std::size_t next = 0; next < order.size(); ++next) {
        const int state = order[next];
        for (int input = 0; input < table.inputs; ++input) {
            if (const int target = table.at(state, input).target; target > 0 && entry[target] < 0) {
                entry[target] = table.indexOf(state, input);
                depth[target] = depth[state] + 1;
                order.push_back(target);
            }
        }
    }
}

InputWord AccessTree::wayTo(const MealyTable& table, int state) const {
    InputWord way(depth[state]);
    for (; state != 0; state = entry[state] / table.inputs) {
        way[depth[state] - 1] = entry[state] % table.inputs;
    }
    return way;
}

MealyTable minimised(const MealyTable& table) {
    const StatePartition partition = equivalentStatesOf(table);
    std::vector<int> numbers(partition.blocks(), -1);
    std::vector<int> kept{0};
    numbers[partition.blockOf(0)] = 0;
    MealyTable result{.inputs = table.inputs};
    for (; result.states < std::ssize(kept); ++result.states) {
        for (int input = 0; input < table.inputs; ++input) {
            MealyTable::Entry entry = table.at(kept[result.states], input);
            if (entry.isAllowed()) {
                int& number = numbers[partition.blockOf(entry.target)];
                if (number < 0) {
                    number = static_cast<int>(kept.size());
                    kept.push_back(entry.target);
                }
                entry.target = number;
            }
            result.entries.push_back(entry);
        }
    }
    return result;
}

} // namespace pathfront::inline generate
