#include "core/generate/budget/suite_draft.h"

#include <ranges>

namespace pathfront::inline generate {

SuiteDraft::SuiteDraft(const CatchSpace& space, const CatchRules& rules, SuiteArchive archive, std::uint64_t seed,
                       std::stop_token stop)
    : space_(space), rules_(rules), archive_(std::move(archive)), stop_(std::move(stop)), walker_(space.walker),
      lockstep_(space.schema, stop_), executor_(space.machine), inputs_(rules.givenInputs), caught_(rules.givenCaught),
      catchers_(space.mutants.size()), settled_(catchers_.size(), Exposure::State) {
    walker_.random = Random(seed);
    for (const int mutant : rules.settled) {
        catchers_[mutant] = 1;
        settled_[mutant] = Exposure::Outputs;
    }
    seen_ = settled_;
}

void SuiteDraft::count(std::span<const Kill> catches, int change) {
    constexpr int kCountsInAStep = 16;
    for (const Kill& each : catches) {
        const bool before = this->catches(each.mutant);
        catchers_[each.mutant] += change;
        if (before != this->catches(each.mutant)) {
            caught_ += change;
            seen_[each.mutant] = before ? Exposure::State : Exposure::Outputs;
        }
    }
    work_ += std::ssize(catches) / kCountsInAStep + 1;
}

void SuiteDraft::load(std::span<const TestPrefix> tests) {
    while (!tests_.empty()) {
        take(tests_.size() - 1);
    }
    std::ranges::for_each(tests, [this](const TestPrefix& prefix) { add(prefix); });
}

void SuiteDraft::add(TestPrefix prefix) {
    count(prefix.catches(), 1);
    inputs_ += prefix.length;
    tests_.push_back(std::move(prefix));
}

bool SuiteDraft::addLongest(const ScoredTestRef& test) {
    for (auto length = static_cast<int>(test->inputs.size()); length >= test->ends.least; --length) {
        if (test->ends.from(length) == length) {
            add({test, length});
            return true;
        }
    }
    return false;
}

TestPrefix SuiteDraft::take(std::size_t index) {
    TestPrefix prefix = std::move(tests_[index]);
    tests_.erase(tests_.begin() + static_cast<std::ptrdiff_t>(index));
    count(prefix.catches(), -1);
    inputs_ -= prefix.length;
    return prefix;
}

void SuiteDraft::dropSpares() {
    for (TestPrefix& prefix : tests_) {
        const std::span<const Kill> before = prefix.catches();
        const auto latestFirst = before | std::views::reverse;
        const auto last =
            std::ranges::find_if(latestFirst, [this](const Kill& each) { return catchers_[each.mutant] == 1; });
        const int length = last == latestFirst.end() ? 0 : prefix.test->ends.from(last->inputs);
        inputs_ -= std::exchange(prefix.length, length) - length;
        count(before.subspan(length == 0 ? 0 : prefix.catches().size()), -1);
    }
    std::erase_if(tests_, [](const TestPrefix& prefix) { return prefix.length == 0; });
}

SuiteDraft::Progress SuiteDraft::begin() {
    Progress progress{lockstep_.origin()};
    advance(progress, {});
    return progress;
}

void SuiteDraft::advance(Progress& progress, std::span<const Stimulus> inputs) {
    for (const Kill& each : lockstep_.run(progress.position, inputs, seen_)) {
        seen_[each.mutant] = Exposure::Outputs;
        progress.catches.push_back(each);
    }
}

void SuiteDraft::forget(const Progress& progress) {
    for (const Kill& each : progress.catches) {
        seen_[each.mutant] = Exposure::State;
    }
}

std::vector<Kill> SuiteDraft::trial(const Progress& progress, std::span<const Stimulus> inputs) {
    Lockstep::Position position = progress.position;
    work_ += std::ssize(position.diverged);
    return lockstep_.run(position, inputs, seen_);
}

ScoredTestRef SuiteDraft::score(Inputs inputs) {
    Configuration at = *space_.start;
    ScoredTest test;
    for (const Stimulus& stimulus : inputs) {
        const std::uint64_t place = hashOf(at.place);
        if (!send(at, stimulus)) {
            break;
        }
        test.places.push_back(place);
    }
    inputs.resize(test.places.size());
    test.catches = lockstep_.run(inputs, settled_);
    test.ends = endsOf(inputs);
    // A stop may have ended the run early, and then the test must not count.
    test.ends.least = isStopped() ? TestEnds::kNone : test.ends.least;
    test.inputs = std::move(inputs);
    return std::make_shared<const ScoredTest>(std::move(test));
}

TestEnds SuiteDraft::endsOf(std::span<const Stimulus> test) {
    TestEnds ends;
    if (rules_.meetsTarget) {
        work_ += std::ssize(test);
        ends.least = rules_.meetsTarget(test).value_or(TestEnds::kNone);
    }
    if (rules_.endIn) {
        ends.only.emplace();
        Configuration at = *space_.start;
        for (int length = 1; length <= std::ssize(test) && send(at, test[length - 1]); ++length) {
            if (std::ranges::binary_search(space_.machine->activeStates(at.place), *rules_.endIn)) {
                ends.only->push_back(length);
            }
        }
    }
    return ends;
}

Inputs SuiteDraft::walk(const Configuration& from, const RandomWalker::WalkOptions& options) {
    constexpr int kCostOfChoosing = 10;
    Inputs inputs = walker_.walk(from, {}, options);
    work_ += kCostOfChoosing * (std::ssize(inputs) + 1);
    return inputs;
}

bool SuiteDraft::send(Configuration& at, const Stimulus& stimulus) {
    ++work_;
    executor_.load(at);
    if (!executor_.send(stimulus.input, stimulus.arguments) ||
        !executor_.wasAllowed(stimulus.input, stimulus.arguments)) {
        return false;
    }
    executor_.save(at);
    return true;
}

void SuiteDraft::offer(FoundBy means) {
    if (!tests_.empty() && inputs_ <= rules_.maxInputs && archive_.admits(inputs_, caught_)) {
        archive_.offer(std::make_shared<const SuitePoint>(SuitePoint{inputs_, caught_, tests_, means}));
    }
}

void SuiteDraft::offerWith(const TestPrefix& prefix, FoundBy means, int from) {
    std::vector<Kill> gains;
    std::ranges::copy_if(prefix.catches(), std::back_inserter(gains),
                         [this](const Kill& each) { return !catches(each.mutant); });
    forEachUsefulPrefix(gains, prefix.test->ends, from, std::min(prefix.length, room()), [&](int length, int gain) {
        if ((gain > 0 || rules_.meetsTarget) && archive_.admits(inputs_ + length, caught_ + gain)) {
            SuitePoint point{inputs_ + length, caught_ + gain, tests_, means};
            point.tests.push_back({prefix.test, length});
            archive_.offer(std::make_shared<const SuitePoint>(std::move(point)));
        }
    });
}

} // namespace pathfront::inline generate
