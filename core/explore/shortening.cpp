#include "core/explore/shortening.h"

#include "core/analysis/timing.h"
#include "core/engine/executor.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace pathfront::inline explore {
namespace {

constexpr std::int64_t kFewTimeouts = 8;

struct WaitSeries {
    std::ptrdiff_t first = 0;
    std::ptrdiff_t count = 0;
    Cell ms = 0;
    std::int64_t timeouts = 0;
};

std::vector<WaitSeries> waitSeriesIn(const MachineRef& machine, const Inputs& inputs) {
    const Model& model = machine->model();
    std::vector<WaitSeries> all;
    Executor executor(machine);
    executor.start();
    for (std::ptrdiff_t i = 0; i < std::ssize(inputs) && executor.send(inputs[i].input, inputs[i].arguments); ++i) {
        if (inputs[i].input != model.wait) {
            continue;
        }
        const Cell ms = inputs[i].arguments.cells.front();
        if (all.empty() || all.back().first + all.back().count != i ||
            all.back().ms > limits::kLongestTime * 1'000'000) {
            all.push_back({i});
        }
        ++all.back().count;
        all.back().ms += ms;
        all.back().timeouts +=
            std::ranges::count_if(executor.fired(), [&](int t) { return model.transitions[t].fromRest; });
    }
    return all;
}

class RepeatDropper {
public:
    RepeatDropper(const MachineRef& machine, Inputs& inputs, std::int64_t budget,
                  const std::function<bool(const Inputs&)>& isAsGood)
        : machine_(machine), inputs_(inputs), isAsGood_(isAsGood) {
        std::int64_t cost = std::ssize(inputs) + 1;
        std::ranges::for_each(waitSeriesIn(machine, inputs),
                              [&](const WaitSeries& series) { cost += series.timeouts; });
        trials_ = budget / cost;
    }

    void run() {
        for (int input = 0; input < std::ssize(machine_->model().inputs); ++input) {
            if (countOf(input) > kFewTimeouts && input != machine_->model().wait) {
                keepOnlyOne(input);
            }
        }
        joinWaits(machine_, inputs_, isAsGood_);
        if (const std::optional<int> wait = machine_->model().wait; wait && countOf(*wait) > 2 * kFewTimeouts) {
            gatherWaits(*wait);
        }
        for (std::ptrdiff_t first = 0; first < std::ssize(inputs_) && trials_ > 0;) {
            first += dropsWithItsTwin(first) ? 0 : 1;
        }
    }

private:
    std::int64_t countOf(int input) const { return std::ranges::count(inputs_, input, &Stimulus::input); }

    bool take(Inputs fewer) {
        if (trials_-- <= 0 || !isAsGood_(fewer)) {
            return false;
        }
        inputs_ = std::move(fewer);
        return true;
    }

    /// The last, or else the first.
    void keepOnlyOne(int input) {
        for (const std::int64_t kept : {countOf(input), std::int64_t{1}}) {
            Inputs fewer;
            std::int64_t seen = 0;
            std::ranges::copy_if(inputs_, std::back_inserter(fewer),
                                 [&](const Stimulus& stimulus) { return stimulus.input != input || ++seen == kept; });
            if (take(std::move(fewer))) {
                return;
            }
        }
    }

    void gatherWaits(int wait) {
        for (std::ptrdiff_t at = 0, earlier = -1; at < std::ssize(inputs_) && trials_ > 0; ++at) {
            if (inputs_[at].input != wait) {
                continue;
            }
            if (earlier >= 0) {
                Inputs fewer = inputs_;
                const Cell ms = fewer[earlier].arguments.cells.front() += fewer[at].arguments.cells.front();
                fewer.erase(fewer.begin() + at);
                if (ms <= limits::kLongestTime && take(std::move(fewer))) {
                    --at;
                    continue;
                }
            }
            earlier = at;
        }
    }

    bool dropsWithItsTwin(std::ptrdiff_t first) {
        const auto twin = std::find(inputs_.begin() + first + 1, inputs_.end(), inputs_[first]);
        if (twin == inputs_.end()) {
            return false;
        }
        Inputs fewer = inputs_;
        fewer.erase(fewer.begin() + (twin - inputs_.begin()));
        fewer.erase(fewer.begin() + first);
        return take(std::move(fewer));
    }

    const MachineRef& machine_;
    Inputs& inputs_;
    const std::function<bool(const Inputs&)>& isAsGood_;
    std::int64_t trials_ = 0;
};

} // namespace

void joinWaits(const MachineRef& machine, Inputs& inputs, const std::function<bool(const Inputs&)>& isAsGood) {
    constexpr int kAttempts = 3; // time-outs may not be spread evenly
    if (!machine->model().wait) {
        return;
    }
    std::vector<WaitSeries> all = waitSeriesIn(machine, inputs);
    std::ranges::reverse(all);
    for (const WaitSeries& series : all) {
        std::int64_t parts =
            std::max((series.timeouts - 1) / limits::kTimeoutsInOneWait, (series.ms - 1) / limits::kLongestTime) + 1;
        for (int attempt = 0; attempt < kAttempts && series.timeouts > kFewTimeouts && parts < series.count;
             ++attempt, parts *= 2) {
            Inputs joined(inputs.begin(), inputs.begin() + series.first);
            for (std::int64_t part = 0; part < parts; ++part) {
                joined.push_back(waitOf(machine->model(), series.ms / parts + (part < series.ms % parts ? 1 : 0)));
            }
            joined.insert(joined.end(), inputs.begin() + series.first + series.count, inputs.end());
            if (isAsGood(joined)) {
                inputs = std::move(joined);
                break;
            }
        }
    }
}

void dropByInput(const MoveRules& rules, Inputs& inputs, const std::function<bool(const Inputs&)>& isAsGood) {
    constexpr int kMostFailures = 8; ///< in a row; the input that does the counting would take too many trials
    std::map<int, int> failures;
    std::ranges::for_each(inputs, [&](const Stimulus& each) { failures[each.input] = 0; });
    for (const int input : failures | std::views::keys) {
        Inputs fewer = inputs;
        std::erase_if(fewer, [&](const Stimulus& each) { return each.input == input; });
        inputs = isAsGood(fewer) ? fewer : inputs;
    }
    const auto dropsNextUse = [&](Inputs test, std::size_t at) {
        const auto next = std::ranges::find(test.begin() + static_cast<std::ptrdiff_t>(at) + 1, test.end(),
                                            test[at].input, &Stimulus::input);
        if (next == test.end()) {
            return false;
        }
        test.erase(next);
        const bool goes = isAsGood(test);
        inputs = goes ? test : inputs;
        return goes;
    };
    const auto dropsItAtAnExtreme = [&](std::size_t at) {
        const std::vector<CellDomain>& domains = rules.space(inputs[at].input).domains;
        for (std::size_t cell = 0; cell < domains.size(); ++cell) {
            for (const Cell extreme : {domains[cell].high, domains[cell].low}) {
                Inputs other = inputs;
                if (domains[cell].isNumber() && std::exchange(other[at].arguments.cells[cell], extreme) != extreme &&
                    dropsNextUse(std::move(other), at)) {
                    return true;
                }
            }
        }
        return false;
    };
    for (std::size_t at = 0; at < inputs.size();) {
        int& failed = failures[inputs[at].input];
        const bool drops = failed < kMostFailures && (dropsNextUse(inputs, at) || dropsItAtAnExtreme(at));
        failed = drops ? 0 : failed + 1;
        at += drops ? 0 : 1;
    }
}

void dropRepeats(const MachineRef& machine, Inputs& inputs, std::int64_t budget,
                 const std::function<bool(const Inputs&)>& isAsGood) {
    RepeatDropper(machine, inputs, budget, isAsGood).run();
}

void dropNeedless(Inputs& inputs, std::int64_t budget, const std::function<bool(const Inputs&)>& isAsGood) {
    for (std::ptrdiff_t length = std::ssize(inputs) / 2; length > 0; length /= 2) {
        for (std::ptrdiff_t at = 0; at + length <= std::ssize(inputs) && budget > 0;) {
            Inputs fewer(inputs.begin(), inputs.begin() + at);
            fewer.insert(fewer.end(), inputs.begin() + at + length, inputs.end());
            budget -= std::ssize(fewer);
            if (isAsGood(fewer)) {
                inputs = std::move(fewer);
            } else {
                at += length;
            }
        }
    }
}

} // namespace pathfront::inline explore
