#include "core/generate/mutants/kill_matrix.h"

#include "core/analysis/budgets.h"
#include "core/explore/readable.h"
#include "core/explore/shortening.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline generate {

KillMatrix::KillMatrix(const MutantSchema& schema, const MoveRules& rules, std::span<const Inputs> given,
                       std::vector<Inputs>& tests, const std::stop_token& stop)
    : rules_(rules), tests_(tests), lockstep_(schema, stop), seen_(schema.mutants().size()), end_(lockstep_.origin()) {
    for (const Inputs& test : given) {
        record(lockstep_.run(test, seen_));
    }
}

void KillMatrix::record(std::span<const Kill> catches) {
    for (const Kill& each : catches) {
        seen_[each.mutant] = each.by;
    }
}

void KillMatrix::refine(const Lockstep::Position& from, Inputs& inputs, std::span<const Kill> catches) {
    constexpr std::size_t kLongestLoop = 6;
    constexpr int kLongTest = 2 * budgets::kInputsOfShortTest;
    // Only the mutants in question are run, each wanted as well seen as it is now.
    std::vector<Exposure> wanted(seen_.size(), Exposure::Outputs);
    std::ranges::for_each(catches,
                          [&](const Kill& each) { wanted[each.mutant] = std::min(wanted[each.mutant], each.before); });
    std::map<int, Exposure> needed;
    std::ranges::for_each(catches, [&](const Kill& each) { needed[each.mutant] = each.by; });
    const std::int64_t limit =
        lockstep_.evaluations() + budgets::kStepsToRefineTest * (std::ssize(inputs) > kLongTest ? 3 : 1);
    Lockstep::Position end = from;
    lockstep_.run(end, inputs, wanted);
    const auto asGood = [&](std::span<const Stimulus> other) {
        if (lockstep_.evaluations() > limit) {
            return false;
        }
        Lockstep::Position position = from;
        std::map<int, Exposure> missing = needed;
        for (const Kill& each : lockstep_.run(position, other, wanted)) {
            if (const auto found = missing.find(each.mutant); found != missing.end() && each.by >= found->second) {
                missing.erase(found);
            }
        }
        return missing.empty() && position.undrawn <= end.undrawn &&
               position.inputs == std::max(from.inputs, 0) + std::ssize(other);
    };
    if (std::ssize(inputs) > kLongTest) {
        dropByInput(rules_, inputs, asGood);
    }
    for (std::size_t size = std::max(inputs.size() / 2, kLongestLoop); size > 0;
         size = size > kLongestLoop ? std::max(size / 2, kLongestLoop) : size - 1) {
        for (std::size_t at = 0; at + size <= inputs.size() && lockstep_.evaluations() <= limit;) {
            Inputs shorter(inputs.begin(), inputs.begin() + static_cast<std::ptrdiff_t>(at));
            shorter.insert(shorter.end(), inputs.begin() + static_cast<std::ptrdiff_t>(at + size), inputs.end());
            if (asGood(shorter)) {
                inputs = std::move(shorter);
            } else {
                at += size > kLongestLoop ? size : 1;
            }
        }
    }
    makeReadable(rules_, inputs, budgets::kStepsToRefineTest, [&] { return asGood(inputs); });
}

bool KillMatrix::keep(bool restarts, Inputs inputs, std::size_t lead) {
    Lockstep::Position end = position(restarts);
    std::vector<Kill> catches = trial(end, inputs);
    if (catches.empty()) {
        return false;
    }
    if (restarts) {
        close();
    }
    inputs.resize(catches.back().inputs - present_.size());
    const auto take = [this](std::span<const Stimulus> some) {
        record(lockstep_.run(end_, some, seen_));
        present_.insert(present_.end(), some.begin(), some.end());
    };
    if (lead = std::min(lead, inputs.size()); lead > 0) {
        take(std::span(inputs).first(lead));
        inputs.erase(inputs.begin(), inputs.begin() + static_cast<std::ptrdiff_t>(lead));
        std::erase_if(catches, [this](const Kill& each) { return each.inputs <= std::ssize(present_); });
    }
    refine(end_, inputs, catches);
    take(inputs);
    presentCatches_ = true;
    return true;
}

void KillMatrix::close() {
    if (std::exchange(presentCatches_, false)) {
        closedInputs_ += std::ssize(present_);
        tests_.push_back(std::exchange(present_, {}));
    }
    end_ = lockstep_.origin();
}

} // namespace pathfront::inline generate
