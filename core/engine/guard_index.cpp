#include "core/engine/guard_index.h"

#include <algorithm>

namespace pathfront::inline engine {
namespace {

/// Fewer guards are tried as quickly one by one.
constexpr std::size_t kLeastIndexed = 6;

struct GuardSplit {
    std::size_t count = 1; ///< of the transitions, from the first
    int cell = 0;
    Cell least = 0;          ///< of the upper side
    std::size_t smaller = 0; ///< how many lie on the side with fewer; 0 if no value parts them
};

GuardSplit splitOn(int cell, std::span<const int> transitions, std::span<const GuardBounds> bounds) {
    std::vector<CellBound> run;
    for (std::size_t i = 0; i < transitions.size() && bounds[transitions[i]].on(cell) != nullptr; ++i) {
        run.push_back(*bounds[transitions[i]].on(cell));
    }
    std::ranges::sort(run, {}, &CellBound::low);
    GuardSplit best{run.size(), cell};
    Cell highest = run.front().high;
    for (std::size_t i = 1; run.size() >= kLeastIndexed && i < run.size(); ++i) {
        const std::size_t smaller = std::min(i, run.size() - i);
        if (run[i].low > highest && run[i].low > run[i - 1].low && smaller > best.smaller) {
            best = {run.size(), cell, run[i].low, smaller};
        }
        highest = std::max(highest, run[i].high);
    }
    return best;
}

GuardSplit bestSplit(std::span<const int> transitions, std::span<const GuardBounds> bounds) {
    GuardSplit best;
    for (const CellBound& bound : bounds[transitions.front()].bounds) {
        const GuardSplit split = splitOn(bound.cell, transitions, bounds);
        best = std::pair(split.smaller, split.count) > std::pair(best.smaller, best.count) ? split : best;
    }
    return best;
}

} // namespace

void generateIndexed(CodeGenerator& generator, std::span<int> transitions, std::span<const GuardBounds> bounds,
                     const std::function<void(int)>& generateOne) {
    while (!transitions.empty()) {
        const GuardSplit split = transitions.size() < kLeastIndexed ? GuardSplit() : bestSplit(transitions, bounds);
        const std::span run = transitions.first(split.count);
        transitions = transitions.subspan(split.count);
        if (split.smaller == 0) {
            std::ranges::for_each(run, generateOne);
            continue;
        }
        const std::span<int> upper =
            std::ranges::stable_partition(run, [&](int t) { return bounds[t].on(split.cell)->low < split.least; });
        const int toUpper = generator.add({Opcode::JumpIfAtMost, generator.constant({split.least}), split.cell});
        generateIndexed(generator, run.first(run.size() - upper.size()), bounds, generateOne);
        const int toEnd = generator.add({Opcode::Jump});
        generator.land({toUpper});
        generateIndexed(generator, upper, bounds, generateOne);
        generator.land({toEnd});
    }
}

} // namespace pathfront::inline engine
