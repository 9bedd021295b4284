#include "core/generate/suites/coverage.h"
#include "core/model/print/printer.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <deque>

namespace pathfront::testing {
namespace {

/// Sends every input in every configuration.
std::vector<bool> reachableGoals(const GoalSet& goals) {
    std::vector<bool> reachable(goals.goals().size());
    const Inputs stimuli = allStimuli(*goals.machine());
    GoalRunner runner(goals);
    std::set<std::pair<int, std::vector<Cell>>> seen;
    std::deque<Configuration> queue;
    const auto arrive = [&](bool withoutFault) {
        if (withoutFault) {
            std::ranges::for_each(runner.met(), [&](int goal) { reachable[goal] = true; });
            Configuration here;
            runner.executor().save(here);
            if (seen.emplace(here.state(), here.variables.cells).second) {
                queue.push_back(here);
            }
        }
    };
    for (arrive(runner.start()); !queue.empty(); queue.pop_front()) {
        for (const Stimulus& stimulus : stimuli) {
            runner.executor().load(queue.front());
            arrive(runner.send(stimulus));
        }
    }
    return reachable;
}

/// What the traces themselves show, with no instruments.
std::set<std::string> transitionsAndPairsIn(const SuiteResult& result) {
    std::set<std::string> names;
    for (const TestCase& test : result.tests) {
        std::vector<std::string> path = test.trace.start.fired;
        for (const Step& step : test.trace.steps) {
            path.insert(path.end(), step.fired.begin(), step.fired.end());
        }
        for (std::size_t i = 0; i < path.size(); ++i) {
            names.insert({path[i], i > 0 ? printName(path[i - 1]) + " then " + printName(path[i]) : ""});
        }
    }
    return names;
}

} // namespace

class VerdictsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void mindAVariableThatOnlyItsOverflowMakesMatter() {
        const std::string machine = "var least: int = 9223372036854775807\ninput a\nstate A initial\nstate B\n"
                                    "state C\nup: B -> C on a / least++\n";
        QCOMPARE(goalsThatAre(GoalStatus::Covered, suiteFor(machineOf(machine + "go: A -> B on a / least = 0"))),
                 (QStringList{"up", "go"}));
        QCOMPARE(goalsThatAre(GoalStatus::Blocked, suiteFor(machineOf(machine + "go: A -> B on a"))),
                 QStringList{"up"});
    }

    void avoidTheOverflowOfAnAssignedExtreme() {
        const SuiteResult result =
            suiteFor(machineOf("var n: int\ninput a\ninput b\nstate A initial\nstate B\nstate C\n"
                               "most: A -> B on a / n = 9223372036854775807\nlow: A -> B on b\nup: B -> C on a / n++"));
        QCOMPARE(goalsThatAre(GoalStatus::Covered, result).size(), 3);
        QVERIFY(std::ranges::none_of(result.tests, [](const TestCase& t) { return bool(t.trace.fault); }));
    }

    void blameAPairAndNotItsSecondTransition() {
        const MachineRef machine =
            machineOf("var x: int\nvar y: int\ninput set(x: int, y: int)\ninput b\nstate A initial\n"
                      "low: A -> A on set [x < y]\nany: A -> A on set\nt: A -> A on b [x > y]");
        const SuiteResult result = suiteFor(machine, {.criterion = Criterion::Pairs});
        const auto pair = std::ranges::find(result.verdicts, "low then t", &Goal::name);
        QVERIFY2(pair->reason.ends_with("no sequence of inputs fires \"t after low\""), pair->reason.c_str());
    }

    void coverWhatNeedsSolvedArgumentsOnADetour() {
        const MachineRef machine = machineOf(
            "var level: int = 1\ninput set(v: int)\ninput trip\ninput open(s: string)\nstate A initial\nstate B\n"
            "state C\nset: A -> A on set / level = v\ntrip: A -> B on trip\nback: B -> A on trip\n"
            "t: B -> C on open [len(s + s) == level && s > \"k\"]");
        QVERIFY(goalsThatAre(GoalStatus::Covered, suiteFor(machine)).contains("t"));
    }

    void agreeWithExhaustiveExploration_data() {
        QTest::addColumn<Criterion>("criterion");
        for (const auto& [criterion, name] : criterionNames()) {
            if (descriptionOf(criterion).instrument != nullptr) {
                QTest::newRow(name.c_str()) << criterion;
            }
        }
    }

    void agreeWithExhaustiveExploration() {
        QFETCH(const Criterion, criterion);
        std::map<GoalStatus, int> tally;
        checkProperty(30, [&](std::uint64_t seed) {
            std::string text =
                makeModel(seed, {.transitions = 9,
                                 .rich = seed % 3 == 0,
                                 .finite = true,
                                 .realSystems = seed % 3 == 1,
                                 .chart = criterion == Criterion::RegionPairs || criterion == Criterion::Inherited,
                                 .testRules = criterion == Criterion::Goals});
            for (std::size_t at = text.find("\nt0:"); (at = text.find('\n', at + 1)) != std::string::npos; at += 12) {
                text.insert(at, fmt::format(" @R{} @from:{}", at % 5, at % 4));
            }
            // An input with many values keeps the search from being exhaustive, which leaves the proofs to the prover.
            const MachineRef finite = machineOf(text);
            const MachineRef machine = machineOf(text + "input wide(n: int)\nspare: S0 -> S0 on wide\n");
            const MachineRef twin = machineOf(text + "input wide(n: int in 0..0)\nspare: S0 -> S0 on wide\n");
            const bool wide = seed % 2 == 0;
            const SuiteResult result = suiteFor(wide ? machine : finite, {.criterion = criterion, .threads = 1});
            const std::vector<bool> reachable = reachableGoals(GoalSet(wide ? twin : finite, criterion));
            const std::set<std::string> shown = transitionsAndPairsIn(result);
            RC_ASSERT(result.failure.empty() && result.verdicts.size() == reachable.size());
            RC_ASSERT(std::ranges::none_of(result.tests, [](const TestCase& t) { return bool(t.trace.fault); }));
            for (std::size_t i = 0; i < reachable.size(); ++i) {
                const Goal& goal = result.verdicts[i];
                RC_LOG() << goal.name << ": " << goal.reason << '\n';
                ++tally[goal.status];
                RC_ASSERT((goal.status == GoalStatus::Covered) == reachable[i]);
                RC_ASSERT(goal.reason.empty() == reachable[i]);
                if ((criterion == Criterion::Transitions && goal.name.find(' ') == std::string::npos) ||
                    criterion == Criterion::Pairs) {
                    RC_ASSERT(shown.contains(goal.name) == reachable[i]);
                }
            }
        });
        QVERIFY(tally[GoalStatus::Covered] > 0 && tally[GoalStatus::Infeasible] > 4 * tally[GoalStatus::Unknown]);
    }
};

PATHFRONT_SUITE(VerdictsTest)

} // namespace pathfront::testing

#include "verdicts_test.moc"
