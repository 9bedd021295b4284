#include "core/analysis/ranges/range_reaction.h"

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

/// The most cells that the failed guards of one reaction may narrow, so that a long list of guards takes linear time.
constexpr std::size_t kMostNarrowedCells = 64;

} // namespace

RangeReaction::RangeReaction(const Machine& machine, const RangeCodes& codes) : model_(machine.model()), codes_(codes) {
    for (int state = 0; state < std::ssize(model_.states); ++state) {
        std::ranges::stable_sort(byInput_.emplace_back(machine.leaving(state)), {},
                                 [&](int transition) { return model_.transitions[transition].input; });
    }
}

bool RangeReaction::isWithinBounds(int transition, const RangeStore& store) const {
    return std::ranges::all_of(codes_.boundsOf(transition).ranges, [&](const std::pair<int, Range>& bound) {
        const auto& [cell, range] = bound;
        return cell >= model_.variableCells ||
               (range.single() ? store[cell].holds(range.low())
                               : store[cell].low() <= range.high() && store[cell].high() >= range.low());
    });
}

// For a guard that is no more than its bounds, however long it is written.
RangeEvaluator::Split RangeReaction::splitByBounds(int transition, const RangeStore& store) const {
    RangeEvaluator::Split sides{store, store};
    sides.no.kill();
    for (const auto& [cell, range] : codes_.boundsOf(transition).ranges) {
        const Range& all = store[cell];
        const Range outside = range.empty()    ? all
                              : range.single() ? all.where(Operator::NotEqual, range)
                                               : all.where(Operator::Less, Range::of(range.low()))
                                                     .joined(all.where(Operator::Greater, Range::of(range.high())));
        if (!outside.empty()) {
            const bool isOnlyWayToFail = !sides.no.live();
            sides.no = store;
            sides.no.narrow(cell, isOnlyWayToFail ? outside : all);
            sides.yes.narrow(cell, range);
        }
    }
    return sides;
}

void RangeReaction::react(int state, RangeStore atRest, std::vector<std::vector<Fault>>* faults,
                          const Enabled& enabled) const {
    RangeStore untaken = atRest;
    int input = kNoInput;
    for (const int index : byInput_[state]) {
        const Transition& transition = model_.transitions[index];
        if (transition.input != input) {
            atRest = input == kNoInput ? untaken : atRest;
            input = transition.input;
            untaken = atRest;
            untaken.setArguments(codes_.arguments(input));
        }
        if (!untaken.live() || !isWithinBounds(index, untaken)) {
            continue;
        }
        RangeEvaluator evaluator(model_, codes_, input, index, faults != nullptr ? &(*faults)[index] : nullptr);
        auto [yes, no] =
            codes_.boundsOf(index).exact ? splitByBounds(index, untaken) : evaluator.split(transition.guard, untaken);
        if (!no.live() || no.changes().size() <= kMostNarrowedCells) {
            untaken = std::move(no);
        }
        if (yes.live()) {
            enabled(index, evaluator, yes);
        }
    }
}

} // namespace pathfront::inline analysis
