#include "core/generate/complete/complete_tests.h"

#include "core/engine/stimuli.h"
#include "core/generate/complete/unfolded_machine.h"
#include "core/generate/criterion.h"
#include "core/model/print/printer.h"

#include <QtGlobal>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace pathfront::inline generate {
namespace {

/// A shortest way from each configuration to the state in which tests must end.
class WaysToTheEnd {
public:
    explicit WaysToTheEnd(const UnfoldedMachine& unfolded) : table_(unfolded.table), next_(table_.states, kNoWay) {
        std::vector<std::vector<int>> arrivals(table_.states);
        for (int t = 0; t < std::ssize(table_.entries); ++t) {
            if (table_.entries[t].isAllowed()) {
                arrivals[table_.entries[t].target].push_back(t);
            }
        }
        std::vector<std::pair<int, int>> queue;
        for (int state = 0; state < table_.states; ++state) {
            if (unfolded.isInState[state]) {
                next_[state] = kThere;
                queue.emplace_back(state, 0);
            }
        }
        for (std::size_t i = 0; i < queue.size(); ++i) {
            longest_ = queue[i].second;
            for (const int t : arrivals[queue[i].first]) {
                if (const int source = t / table_.inputs; next_[source] == kNoWay) {
                    next_[source] = t % table_.inputs;
                    queue.emplace_back(source, longest_ + 1);
                }
            }
        }
    }

    int longest() const { return longest_; }

    /// The first configuration that has none.
    std::optional<int> firstWithout() const {
        const auto found = std::ranges::find(next_, kNoWay);
        return found == next_.end() ? std::nullopt : std::optional<int>(found - next_.begin());
    }

    void end(InputWord& test) const {
        for (int state = table_.after(0, test); next_[state] != kThere; state = table_.at(state, test.back()).target) {
            test.push_back(next_[state]);
        }
    }

private:
    static constexpr int kNoWay = -1;
    static constexpr int kThere = -2;

    const MealyTable& table_;
    std::vector<int> next_; ///< the first input of each way
    int longest_ = 0;
};

/// Each is cut at an input that the table does not have.
std::vector<InputWord> tableWordsOf(const UnfoldedMachine& unfolded, std::span<const Inputs> tests) {
    std::map<std::pair<int, std::vector<Cell>>, int> numbers;
    for (int i = 0; i < std::ssize(unfolded.stimuli) && !tests.empty(); ++i) {
        numbers[{unfolded.stimuli[i].input, unfolded.stimuli[i].arguments.cells}] = i;
    }
    std::vector<InputWord> words;
    for (const Inputs& test : tests) {
        InputWord& word = words.emplace_back();
        for (const Stimulus& stimulus : test) {
            const auto found = numbers.find({stimulus.input, stimulus.arguments.cells});
            if (found == numbers.end()) {
                break;
            }
            word.push_back(found->second);
        }
    }
    return words;
}

/// "after open close"
std::string wayInWords(const Machine& machine, const UnfoldedMachine& unfolded, const MealyTable& table, int state) {
    constexpr std::size_t kMostShown = 30;
    InputWord way = AccessTree(table).wayTo(table, state);
    const std::size_t hidden = way.size() - std::min(way.size(), kMostShown);
    way.resize(way.size() - hidden);
    return way.empty() ? "at the start"
                       : fmt::format("after '{}'{}", printStimuli(machine, unfolded.stimuliOf(way)),
                                     hidden > 0 ? " and " + counted(hidden, "more input") : "");
}

std::string guaranteeFor(const MealyTable& table, int extraStates) {
    const bool isPartial = !std::ranges::all_of(table.entries, &MealyTable::Entry::isAllowed);
    return fmt::format("These tests catch every system whose outputs differ from the model's{}, provided that it is "
                       "deterministic and has at most {}: {}.",
                       isPartial ? " on inputs that a test may send" : "", counted(table.states + extraStates, "state"),
                       extraStates == 0
                           ? "as many as the model needs"
                           : fmt::format("{} more than the {} that the model needs", extraStates, table.states));
}

} // namespace

CompleteTests makeCompleteTests(const MachineRef& machine, const CompleteTestsRequest& request, Job& job) {
    const UnfoldedMachine unfolded = unfoldMachine(machine, request.endIn, [&] { return job.proceed(); });
    if (!unfolded.obstacle.empty()) {
        return {.obstacle = unfolded.obstacle, .fault = unfolded.fault};
    }
    const auto refusal = [](std::string why) { return CompleteTests{.obstacle = std::move(why), .isFaultless = true}; };
    const std::optional<WaysToTheEnd> endings = request.endIn ? std::optional(WaysToTheEnd(unfolded)) : std::nullopt;
    if (const std::optional<int> stuck = endings ? endings->firstWithout() : std::nullopt) {
        return refusal(fmt::format("a test must go everywhere, but {} no inputs lead to {}",
                                   wayInWords(*machine, unfolded, unfolded.table, *stuck),
                                   printName(machine->model().states[*request.endIn].name)));
    }
    const int ending = endings ? endings->longest() : 0;
    const MealyTable table = minimised(unfolded.table);
    CompleteSuiteOptions options{.extraStates = request.extraStates,
                                 .given = tableWordsOf(unfolded, request.existing),
                                 .seed = request.seed,
                                 .effort = static_cast<double>(job.effort())};
    options.maxLength = request.maxLength ? std::max(*request.maxLength - ending, 0) : options.maxLength;
    options.proceed = [&, reported = 0.0](double share) mutable {
        if (request.report && std::exchange(reported, share) != share) {
            request.report(share);
        }
        return job.proceed();
    };
    CompleteSuite suite = completeSuiteOf(table, options);
    switch (suite.obstacle) {
    case CompleteSuite::Obstacle::None: break;
    case CompleteSuite::Obstacle::Stopped: return refusal("the search was stopped");
    case CompleteSuite::Obstacle::InseparableStates:
        return refusal(
            fmt::format("the model allows other inputs {} than {}, or later on, but no output tells the two apart",
                        wayInWords(*machine, unfolded, table, suite.inseparable.first),
                        wayInWords(*machine, unfolded, table, suite.inseparable.second)));
    case CompleteSuite::Obstacle::TooLong:
        return refusal(fmt::format("a test may have only {}, and the best suite that was found needs {}",
                                   counted(*request.maxLength, "input"), suite.neededLength + ending));
    case CompleteSuite::Obstacle::TooLarge:
        return refusal(fmt::format(
            "the suite would be too large: for {}, {} and {}, none was found with at most {} resets and inputs",
            counted(table.states, "state"), counted(table.inputs, "input"), counted(request.extraStates, "extra state"),
            options.largestCost));
    }
    // Even a model without inputs has outputs to check at its start.
    if (suite.tests.empty() && request.existing.empty()) {
        suite.tests.emplace_back();
    }
    CompleteTests result{.guarantee = guaranteeFor(table, request.extraStates), .isFaultless = true};
    for (InputWord& test : suite.tests) {
        if (endings) {
            endings->end(test);
        }
        result.tests.push_back(unfolded.stimuliOf(test));
    }
    return result;
}

template <>
CriterionDescription describeCriterion<Criterion::Complete>() {
    return {"complete", QT_TRANSLATE_NOOP("Criterion", "Complete"),
            QT_TRANSLATE_NOOP("Criterion", "Every wrong system fails a test, unless it has too many states"), nullptr};
}

} // namespace pathfront::inline generate
