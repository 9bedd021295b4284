#include "core/generate/budget/budget_suite.h"

#include "core/analysis/budgets.h"
#include "core/engine/stimuli.h"
#include "core/explore/readable.h"
#include "core/generate/budget/suite_draft.h"
#include "core/generate/fingerprint.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/first_token.h"
#include "core/generate/suites/test_names.h"
#include "core/generate/suites/test_tags.h"
#include "core/model/name_table.h"

namespace pathfront::inline generate {
namespace {

std::vector<int> mutantsCaughtBy(const SuitePoint& point) {
    std::vector<int> mutants;
    for (const TestPrefix& test : point.tests) {
        std::ranges::transform(test.catches(), std::back_inserter(mutants), &Kill::mutant);
    }
    std::ranges::sort(mutants);
    mutants.erase(std::unique(mutants.begin(), mutants.end()), mutants.end());
    return mutants;
}

/// They catch just the same mutants together, so that the point's figures stay true.
std::vector<TestPrefix> plainTestsOf(const SuiteFront& front, const SuitePoint& point, const std::stop_token& stop) {
    SuiteDraft draft(*front.space, *front.rules, {}, 0, stop);
    draft.load(point.tests);
    const std::int64_t until = draft.work() + budgets::kStepsToRefineTest;
    const auto gainsOf = [&](const Inputs& test) {
        const SuiteDraft::Progress start = draft.begin();
        std::vector<int> mutants;
        std::ranges::transform(draft.trial(start, test), std::back_inserter(mutants), &Kill::mutant);
        draft.forget(start);
        std::ranges::sort(mutants);
        return mutants;
    };
    for (std::size_t left = point.tests.size(); left > 0; --left) {
        TestPrefix prefix = draft.take(0);
        if (draft.work() < until) {
            Inputs test(prefix.inputs().begin(), prefix.inputs().end());
            const std::vector<int> needed = gainsOf(test);
            makeReadable(*front.space->moveRules, test, budgets::kStepsToRefineTest, [&] {
                Configuration at = *front.space->start;
                return draft.work() < until && !draft.isStopped() &&
                       std::ranges::all_of(
                           test, [&](const Stimulus& each) { return draft.send(at, each); }) &&
                       draft.endsOf(test).from(prefix.length) == prefix.length && gainsOf(test) == needed;
            });
            prefix.test = draft.score(std::move(test));
        }
        draft.add(std::move(prefix));
    }
    return draft.tests();
}

void judgeGoals(const MachineRef& machine, std::span<const Inputs> tests, SuiteResult& result) {
    std::map<std::pair<ElementId, std::string>, Goal> ofDefault;
    for (std::size_t i = 0; i < result.verdicts.size(); ++i) {
        ofDefault[{result.elements[i], result.verdicts[i].name}] = result.verdicts[i];
    }
    result.verdicts.clear();
    result.elements.clear();
    for (const Criterion criterion : {Criterion::Transitions, Criterion::Goals}) {
        const GoalSet goals(machine, criterion);
        const std::vector<std::optional<Hit>> hits = coverageOf(goals, tests);
        for (std::size_t i = 0; i < hits.size(); ++i) {
            const CoverGoal& goal = goals.goals()[i];
            const auto known = ofDefault.find({goal.element, goal.name});
            Goal verdict{goal.name, GoalStatus::Unknown, "the search was stopped before it was settled"};
            if (hits[i]) {
                verdict = {goal.name, GoalStatus::Covered};
            } else if (known != ofDefault.end() && known->second.status == GoalStatus::Covered) {
                verdict.reason = "left out to keep within the budget; the default suite covers it";
            } else if (known != ofDefault.end()) {
                verdict = known->second;
            }
            result.verdicts.push_back(std::move(verdict));
            result.elements.push_back(goal.element);
        }
    }
}

MutantTally tallyAt(const SuiteFront& front, const SuitePoint& point, const std::optional<MutantTally>& ofDefault) {
    std::map<std::string_view, const MissedMutant*> known;
    for (const MissedMutant& missed : ofDefault ? ofDefault->missed : std::span<const MissedMutant>()) {
        known[missed.name] = &missed;
    }
    const std::vector<int> caught = mutantsCaughtBy(point);
    MutantTally tally{.caught = point.caught, .fingerprint = fingerprintOf(front.space->machine->model())};
    for (int mutant = 0; mutant < std::ssize(front.space->mutants); ++mutant) {
        if (!std::ranges::binary_search(caught, mutant) && !std::ranges::binary_search(front.rules->settled, mutant)) {
            const std::string name = front.space->mutants[mutant].name();
            tally.missed.push_back(known.contains(name) ? *known[name] : MissedMutant{name});
        }
    }
    return tally;
}

} // namespace

std::vector<TestCase> testsAt(const SuiteFront& front, const SuitePoint& point, const std::stop_token& stop) {
    if (&point == front.whole.get()) {
        return front.defaultSuite->tests;
    }
    const MachineRef& machine = front.space->machine;
    std::vector<TestPrefix> prefixes = plainTestsOf(front, point, stop);
    // See first_token.h.
    std::ranges::stable_partition(prefixes, [&](const TestPrefix& prefix) {
        return !machine->takesTokens() ||
               firstTokenIn(machine, std::array{Inputs(prefix.inputs().begin(), prefix.inputs().end())}) !=
                   FirstToken::Sent;
    });
    std::vector<Inputs> inputs;
    MutationScore score{.mutants = front.space->mutants,
                        .best = std::vector(front.space->mutants.size(), Exposure::Outputs)};
    for (const TestPrefix& prefix : prefixes) {
        inputs.emplace_back(prefix.inputs().begin(), prefix.inputs().end());
        score.catches.emplace_back(prefix.catches().begin(), prefix.catches().end());
    }
    const std::vector<std::string> names = namesOfTests(machine, inputs, score);
    std::set<std::string> taken;
    std::vector<TestCase> tests;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        TestCase& test = tests.emplace_back(TestCase{.name = claimName(names[i], taken),
                                                     .goal = nameIn(criterionNames(), Criterion::Default),
                                                     .trace = traceOf(machine, inputs[i])});
        test.id = stableId(test.goal, test.trace);
    }
    tagTests(machine, tests);
    return tests;
}

SuiteResult resultAt(const SuiteFront& front, const SuitePoint& point, const SuiteOptions& options,
                     const std::stop_token& stop) {
    SuiteResult result = front.defaultSuite ? *front.defaultSuite : SuiteResult();
    if (&point != front.whole.get()) {
        result.tests = testsAt(front, point, stop);
        std::vector<Inputs> all = options.existing;
        for (const TestCase& test : result.tests) {
            all.push_back(stimuliOf(*front.space->machine, test.trace));
        }
        judgeGoals(front.space->machine, all, result);
        result.mutants = tallyAt(front, point, result.mutants);
    }
    result.evaluations += front.evaluations;
    result.seconds = front.seconds;
    result.cutShort = front.cutShort || !front.finished;
    return result;
}

TestSuite suiteWithin(std::int64_t budget, const Machine& machine, std::string modelFile, const SuiteOptions& options,
                      const SuiteResult& result) {
    TestSuite suite = suiteOf(machine, std::move(modelFile), options, result);
    suite.options.push_back({"budget", {budget}});
    return suite;
}

Upgrade upgradeOf(const SuitePoint& from, const SuitePoint& to) {
    const std::vector<int> before = mutantsCaughtBy(from);
    const std::vector<int> after = mutantsCaughtBy(to);
    Upgrade upgrade;
    std::ranges::set_difference(after, before, std::back_inserter(upgrade.gained));
    upgrade.lost = static_cast<int>(before.size() + upgrade.gained.size() - after.size());
    return upgrade;
}

std::optional<std::size_t> nextPointAfter(const SuiteFront& front, std::size_t point, int moreInputs) {
    const SuitePoint& from = *front.points[point];
    for (std::size_t next = *bestPointWithin(front, from.inputs + moreInputs); next < front.points.size(); ++next) {
        if (front.points[next]->caught > from.caught) {
            return next;
        }
    }
    return std::nullopt;
}

} // namespace pathfront::inline generate
