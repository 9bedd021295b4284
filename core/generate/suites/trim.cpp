#include "core/generate/suites/trim.h"

#include "core/analysis/budgets.h"
#include "core/explore/shortening.h"
#include "core/generate/suites/coverage.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

class Trimmer {
public:
    Trimmer(const GoalSet& goals, std::vector<bool> wanted, const std::stop_token& stop)
        : started_(goals), trial_(goals), wanted_(std::move(wanted)), counts_(wanted_.size()), stop_(stop) {}

    std::vector<Inputs> run(const std::vector<Inputs>& tests) && {
        if (!started_.start()) {
            return {};
        }
        const bool startIsWanted = !wantedOf(started_).empty();
        for (const int goal : started_.met()) {
            wanted_[goal] = false;
        }
        std::vector<Walk> walks;
        walks.reserve(tests.size());
        for (const Inputs& test : tests) {
            walks.push_back(replay(test));
            budget_ += kReplays * std::ssize(test);
        }
        for (Walk& walk : walks) {
            dropTail(walk);
        }
        std::vector<Inputs> kept;
        for (Walk& walk : walks) {
            dropLoops(walk);
            if (!walk.empty()) {
                std::ranges::transform(walk, std::back_inserter(kept.emplace_back()),
                                       [](const TrimStep& pace) { return *pace.stimulus; });
            }
        }
        if (kept.empty() && startIsWanted) {
            kept.emplace_back();
        }
        return kept;
    }

private:
    static constexpr int kReplays = 20;
    static constexpr int kOftenMet = 8; ///< a goal that is not counted after that can only keep more steps

    struct TrimStep {
        const Stimulus* stimulus = nullptr;
        std::vector<int> goals;
        int state = 0; ///< afterwards
    };

    using Walk = std::vector<TrimStep>;

    std::vector<int> wantedOf(const GoalRunner& runner) const {
        std::vector<int> goals;
        std::ranges::copy_if(runner.met(), std::back_inserter(goals), [&](int goal) { return wanted_[goal]; });
        return goals;
    }

    void count(std::span<const TrimStep> paces, int change) {
        for (const TrimStep& pace : paces) {
            for (const int goal : pace.goals) {
                counts_[goal] += change;
            }
        }
    }

    /// Takes a step out of the counts, unless it is the only one to meet some goal.
    bool release(const TrimStep& pace) {
        const bool spare = std::ranges::all_of(pace.goals, [&](int goal) { return counts_[goal] > 1; });
        count(std::span(&pace, 1), spare ? -1 : 0);
        return spare;
    }

    Walk replay(const Inputs& test) {
        Walk walk;
        GoalRunner runner = started_;
        for (const Stimulus& stimulus : test) {
            if (!runner.send(stimulus)) {
                break;
            }
            walk.push_back({&stimulus, wantedOf(runner), runner.executor().state()});
            count(std::span(walk).last(1), 1);
            for (const int goal : runner.met()) {
                if (!wanted_[goal] || counts_[goal] >= kOftenMet) {
                    runner.mayIgnore(goal);
                }
            }
        }
        return walk;
    }

    void dropTail(Walk& walk) {
        while (!walk.empty() && release(walk.back())) {
            walk.pop_back();
        }
    }

    void dropLoops(Walk& walk) {
        GoalRunner runner = started_;
        for (std::size_t at = 0; at < walk.size() && budget_ > 0 && !stop_.stop_requested();) {
            if (!dropLoopAt(walk, at, runner)) {
                runner.send(*walk[at++].stimulus);
            }
        }
    }

    // Of the spare steps from `at` on, the longest run that returns to the state and leaves the rest as it was.
    bool dropLoopAt(Walk& walk, std::size_t at, GoalRunner& runner) {
        constexpr int kMostTries = 4;
        constexpr std::size_t kLongestLoop = 200;
        std::size_t end = at;
        while (end < std::min(walk.size(), at + kLongestLoop) && release(walk[end])) {
            ++end;
        }
        for (int tries = 0; end > at; --end) {
            if (walk[end - 1].state == runner.executor().state() && tries++ < kMostTries &&
                goesAlike(runner, std::span(walk).subspan(end))) {
                walk.erase(walk.begin() + static_cast<std::ptrdiff_t>(at),
                           walk.begin() + static_cast<std::ptrdiff_t>(end));
                return true;
            }
            count(std::span(walk).subspan(end - 1, 1), 1);
        }
        return false;
    }

    bool goesAlike(GoalRunner& runner, std::span<const TrimStep> rest) {
        Configuration here;
        runner.executor().save(here);
        trial_.executor().load(here);
        return std::ranges::all_of(rest, [&](const TrimStep& pace) {
            --budget_;
            return trial_.send(*pace.stimulus) && trial_.executor().state() == pace.state &&
                   std::ranges::includes(trial_.met(), pace.goals);
        });
    }

    GoalRunner started_;
    GoalRunner trial_; ///< loading a configuration is far cheaper than copying a runner
    std::vector<bool> wanted_;
    std::vector<int> counts_; ///< by goal: the steps that meet it
    const std::stop_token& stop_;
    std::int64_t budget_ = budgets::kReplaysOfTrimming;
};

} // namespace

std::vector<Inputs> trim(const GoalSet& goals, const std::vector<bool>& wanted, const std::vector<Inputs>& tests,
                         const std::stop_token& stop) {
    std::vector<Inputs> trimmed = Trimmer(goals, wanted, stop).run(tests);
    for (Inputs& test : trimmed) {
        std::optional<std::vector<std::optional<Hit>>> before;
        joinWaits(goals.machine(), test, [&](const Inputs& joined) {
            if (!before) {
                before = instrumentedCoverageOf(goals, {&test, 1});
            }
            const std::vector<std::optional<Hit>> after = instrumentedCoverageOf(goals, {&joined, 1});
            for (std::size_t goal = 0; goal < wanted.size(); ++goal) {
                if (wanted[goal] && (*before)[goal] && !after[goal]) {
                    return false;
                }
            }
            return !faultOf(goals.machine(), joined).fault;
        });
    }
    return trimmed;
}

} // namespace pathfront::inline generate
