#include "core/generate/budget/greedy_suites.h"

#include <queue>

namespace pathfront::inline generate {
namespace {

/// The beginning of some inputs that catches the most for each of them.
struct BestRate {
    double rate = 0;
    int length = 0;
};

/// The first `paid` inputs of the test cost nothing.
BestRate bestRateOf(std::span<const Kill> gains, const TestEnds& ends, int paid, int most) {
    BestRate best;
    forEachUsefulPrefix(gains, ends, paid + 1, most, [&](int length, int gain) {
        if (const double rate = static_cast<double>(gain) / (length - paid); rate > best.rate) {
            best = {rate, length};
        }
    });
    return best;
}

struct BestWalk : BestRate {
    Inputs inputs;
};

BestWalk bestWalkFrom(SuiteDraft& draft, const Configuration& at, const SuiteDraft::Progress& progress, int walks) {
    const int paid = progress.position.inputs;
    BestWalk best;
    for (int i = 0; i < walks && paid < draft.room() && !draft.isStopped(); ++i) {
        Inputs inputs = draft.walk(at, {std::min(3 << draft.random().below(4), draft.room() - paid)});
        if (const BestRate own = bestRateOf(draft.trial(progress, inputs), {}, paid, draft.room());
            own.rate > best.rate) {
            inputs.resize(own.length - paid);
            best = {own, std::move(inputs)};
        }
    }
    return best;
}

/// Goes on for as long as that pays about as well as starting again did last.
Inputs growOneTest(SuiteDraft& draft, std::int64_t until) {
    constexpr int kWalks = 24;
    constexpr int kMostWalks = 4 * kWalks;
    Inputs test;
    Configuration at = *draft.space().start;
    const SuiteDraft::Progress fresh = draft.begin();
    SuiteDraft::Progress progress = fresh;
    do {
        BestWalk best = bestWalkFrom(draft, at, progress, kWalks);
        if (best.rate == 0) {
            best = bestWalkFrom(draft, at, progress, kMostWalks);
        }
        const bool mayRestart = !test.empty() && !draft.rules().meetsTarget;
        if (best.rate == 0 ||
            (mayRestart && bestWalkFrom(draft, *draft.space().start, fresh, kWalks / 3).rate > 2 * best.rate)) {
            break;
        }
        draft.advance(progress, best.inputs);
        for (Stimulus& stimulus : best.inputs) {
            draft.send(at, stimulus);
            test.push_back(std::move(stimulus));
        }
    } while (draft.work() < until);
    draft.forget(progress);
    return test;
}

} // namespace

void growByWalks(SuiteDraft& draft, std::int64_t until) {
    while (draft.work() < until) {
        const ScoredTestRef test = draft.score(growOneTest(draft, until));
        draft.offerWith({test, static_cast<int>(test->inputs.size())}, FoundBy::Greedy);
        if (draft.rules().meetsTarget || !draft.addLongest(test)) {
            return;
        }
    }
}

void growFromTests(SuiteDraft& draft, std::span<const ScoredTestRef> tests) {
    std::vector<int> lengths(tests.size());
    const auto bestOf = [&](std::size_t index) {
        std::vector<Kill> gains;
        std::ranges::copy_if(tests[index]->catches, std::back_inserter(gains),
                             [&](const Kill& each) { return !draft.catches(each.mutant); });
        draft.charge(std::ssize(tests[index]->catches) / 16 + 1);
        const int most = std::min(draft.rules().maxLength, static_cast<int>(tests[index]->inputs.size()));
        return bestRateOf(gains, tests[index]->ends, lengths[index], most);
    };

    // A test's rate only falls while others are added, so an old one is an upper bound.
    std::priority_queue<std::pair<double, std::size_t>> bounds;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        bounds.emplace(bestOf(index).rate, index);
    }
    while (!bounds.empty() && bounds.top().first > 0 && !draft.isStopped()) {
        const auto [bound, index] = bounds.top();
        bounds.pop();
        if (const BestRate best = bestOf(index); best.rate >= bound) {
            if (lengths[index] > 0) {
                draft.take(std::ranges::find(draft.tests(), tests[index], &TestPrefix::test) - draft.tests().begin());
            }
            draft.offerWith({tests[index], best.length}, FoundBy::Greedy, lengths[index]);
            draft.add({tests[index], best.length});
            lengths[index] = best.length;
        }
        bounds.emplace(bestOf(index).rate, index);
    }
    draft.dropSpares();
    draft.offer(FoundBy::Greedy);
}

} // namespace pathfront::inline generate
