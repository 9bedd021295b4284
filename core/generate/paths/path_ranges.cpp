#include "core/generate/paths/path_ranges.h"

#include "core/analysis/ranges/range_evaluator.h"

#include <algorithm>

namespace pathfront::inline generate {

PathRanges::PathRanges(const Machine& machine) : model_(machine.model()), codes_(machine), tables_(1) {
    RangeTable& start = tables_.front();
    for (const Variable& variable : model_.variables) {
        std::ranges::copy(codes_.rangesOf(variable.initial, *variable.type), std::back_inserter(start.overall));
    }
    start.slots.assign(start.overall.size(), -1);
}

const Ranges* PathRanges::after(const TransitionPath& path) {
    path_.erase(std::ranges::mismatch(path_, path).in1, path_.end());
    tables_.resize(path_.size() + 1);
    for (const int index : std::span(path).subspan(path_.size())) {
        const Transition& transition = model_.transitions[index];
        RangeEvaluator evaluator(model_, codes_, transition.input);
        RangeStore store =
            evaluator.split(transition.guard, {tables_.back(), transition.source, codes_.arguments(transition.input)})
                .yes;
        evaluator.execute(transition.action, store);
        if (!store.live()) {
            return nullptr;
        }
        RangeTable& next = tables_.emplace_back(tables_.back());
        for (const RangeStore::Change& change : store.changes()) {
            if (change.cell < model_.variableCells) {
                next.overall[change.cell] = change.range;
            }
        }
        path_.push_back(index);
    }
    return &tables_.back().overall;
}

} // namespace pathfront::inline generate
