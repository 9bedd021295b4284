#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace pathfront::inline generate {

/// A sequence of a table's inputs.
using InputWord = std::vector<int>;

/// A deterministic Mealy machine whose states, inputs and outputs are numbers. It starts in state 0. It is partial if
/// some input may not be sent in some state.
struct MealyTable {
    static constexpr int kNotAllowed = -1;

    struct Entry {
        int target = kNotAllowed;
        int output = 0;

        bool isAllowed() const { return target != kNotAllowed; }

        bool operator==(const Entry&) const = default;
    };

    int states = 0;
    int inputs = 0;
    std::vector<Entry> entries; ///< a row for each state

    int indexOf(int state, int input) const { return state * inputs + input; }

    const Entry& at(int state, int input) const { return entries[indexOf(state, input)]; }

    /// The word must be allowed.
    int after(int state, std::span<const int> word) const {
        for (const int input : word) {
            state = at(state, input).target;
        }
        return state;
    }

    /// How many of a word's inputs it takes until the outputs of two states differ; 0 if they never do while the word
    /// is allowed in both.
    std::size_t inputsToSeparate(int first, int second, std::span<const int> word) const {
        for (std::size_t i = 0; i < word.size() && first != second; ++i) {
            const Entry& a = at(first, word[i]);
            const Entry& b = at(second, word[i]);
            if (!a.isAllowed() || !b.isAllowed()) {
                break;
            }
            if (a.output != b.output) {
                return i + 1;
            }
            first = a.target;
            second = b.target;
        }
        return 0;
    }
};

/// A shortest way from the start to each state that can be reached.
struct AccessTree {
    std::vector<int> order; ///< the nearest state first
    std::vector<int> entry; ///< the index of the last transition on the way; -1 if there is none
    std::vector<int> depth;

    explicit AccessTree(const MealyTable& table);

    InputWord wayTo(const MealyTable& table, int state) const;
};

/// Drops the states that cannot be reached, and merges those that allow the same words and give the same outputs.
MealyTable minimised(const MealyTable& table);

} // namespace pathfront::inline generate
