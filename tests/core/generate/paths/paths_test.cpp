#include "core/engine/executor.h"
#include "core/engine/stimuli.h"
#include "core/generate/paths/complete_paths.h"
#include "core/generate/paths/metrics.h"
#include "core/generate/paths/path_data.h"
#include "core/model/input_error.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

bool fires(const MachineRef& machine, std::span<const Stimulus> stimuli, const TransitionPath& path) {
    const Trace trace = traceOf(machine, stimuli);
    std::vector<std::string> fired = trace.start.fired;
    for (const Step& step : trace.steps) {
        fired.insert(fired.end(), step.fired.begin(), step.fired.end());
    }

    return !trace.fault &&
           std::ranges::equal(path, fired, {}, [&](int t) { return machine->model().transitions[t].name; });
}

PathData guided(const MachineRef& machine, std::string_view names) {
    return guidedData(std::make_shared<MoveRules>(machine), parsePath(machine->model(), names));
}

/// Every path of a length that some inputs fire, by trying them all.
void collectPaths(const Executor& executor, const std::vector<Stimulus>& alphabet, TransitionPath path,
                  std::size_t length, std::set<TransitionPath>& all) {
    path.insert(path.end(), executor.fired().begin(), executor.fired().end());
    if (path.size() >= length) {
        if (path.size() == length) {
            all.insert(path);
        }
        return;
    }
    for (const Stimulus& stimulus : alphabet) {
        if (Executor next = executor; next.send(stimulus.input, stimulus.arguments) && !next.fired().empty()) {
            collectPaths(next, alphabet, path, length, all);
        }
    }
}

} // namespace

class PathsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void countsTheFifteenMetrics() {
        const auto machine = bundledMachine("atm");
        // card(pin, savings, checking), a wrong and the right PIN, English, checking, its balance
        QCOMPARE(metricsOf(machine->model(), parsePath(machine->model(), "t1,t2,t4,t5,t7,t12")),
                 (PathMetrics{6, 9, 5, 2, 5, 2, 3, 2, 3, 4, 2, 2, 3, 8, 5}));
    }

    void findsWaitsAndTokensForAPath() {
        const auto machine = bundledMachine("login");
        const TransitionPath path =
            parsePath(machine->model(), "goodPassword,codeExpires,goodPassword,badCode,goodCode,idle");
        const PathData data = guidedData(std::make_shared<MoveRules>(machine), path);
        QCOMPARE(printStimuli(*machine, data.stimuli.value()),
                 R"(signIn("correct") wait(120000) signIn("correct") enterCode(#0) enterCode(#2) wait(1800000))");
        QVERIFY(fires(machine, geneticData(machine, path, 1, 5000).stimuli.value(), path));
    }

    void takesTheCopyOfATransitionThatLeavesThePresentState() {
        const auto machine = bundledMachine("login");
        QCOMPARE(parsePath(machine->model(), "goodPassword,noSession").back(),
                 transitionNamed(*machine, "noSession@AwaitingCode"));
    }

    void passesOverADeadlineWhileItsGuardIsFalse() {
        const auto machine =
            machineOf("var armed: bool\ninput arm\nstate A initial\nstate B\narm: A on arm / armed = true\n"
                      "first: A -> B after 1s [armed]\nsecond: A -> B after 2s");
        QVERIFY(
            fires(machine, guided(machine, "arm,second").stimuli.value(), parsePath(machine->model(), "arm,second")));
    }

    void refusesAPathThatDoesNotJoinUp() {
        QVERIFY_THROWS_EXCEPTION(InputError, parsePath(bundledMachine("atm")->model(), "t1,t5"));
    }

    void listsExactlyTheFeasibleCompletePaths() {
        checkProperty(25, [](std::uint64_t seed) {
            const auto machine =
                machineOf(makeModel(seed, {.states = 2, .transitions = 7, .rich = false, .finite = true}));
            Executor executor(machine);
            RC_PRE(executor.start());
            std::set<TransitionPath> expected;
            collectPaths(executor, allStimuli(*machine), {}, 3, expected);
            std::erase_if(expected, [&](const TransitionPath& path) {
                return machine->model().transitions[path.back()].target != 0;
            });
            const PathList listed = completePaths(std::make_shared<MoveRules>(machine), {.length = 3, .limit = 1000});
            RC_ASSERT(std::set(listed.paths.begin(), listed.paths.end()) == expected);
        });
    }

    void findsLongPathsAndPathsOfSeveralLaps() {
        const auto rules = std::make_shared<MoveRules>(bundledMachine("fuel-pump-noexit"));
        const PathList listed = completePaths(rules, {.length = 50, .laps = 3, .limit = 4, .seed = 1});
        QCOMPARE(listed.paths.size(), 4U);
        for (const TransitionPath& path : listed.paths) {
            QCOMPARE(std::ranges::count(path, transitionNamed(*rules->machine(), "t26")), 3);
            QVERIFY(path.size() == 50 && fires(rules->machine(), *guidedData(rules, path).stimuli, path));
        }
    }

    void listsTheShortestFirstPastAnExitThatNeverOpens() {
        const auto machine = machineOf("var paid: int\nvar spent: int\nvar n: int\ninput pay(x: int in 1..99)\n"
                                       "input buy(x: int in 1..99)\ninput quit\nstate A initial\nstate Z final\n"
                                       "pay: A -> A on pay / { paid += x; n++ }\n"
                                       "buy: A -> A on buy [spent + x <= paid] / { spent += x; n++ }\n"
                                       "owe: A -> Z on quit [spent > paid]\nend: A -> Z on quit [n == 12]\n");
        const PathList listed =
            completePaths(std::make_shared<MoveRules>(machine), {.length = 40, .limit = 3, .shorterToo = true});
        QCOMPARE(listed.paths.size(), 3U);
        QCOMPARE(listed.paths.back().size(), 13U);
    }

    void getsPastABranchThatAnEarlyArgumentRulesOut() {
        const auto machine = machineOf("efsm 1\nvar level: int\ninput set(n: int in 0..100)\n"
                                       "input a\ninput b\ninput c\ninput go\nstate A initial\nstate B\n"
                                       "low: A -> B on set [n < 10] / level = n\n"
                                       "high: A -> B on set [n > 50] / level = n\n"
                                       "a: B -> B on a\nb: B -> B on b\nc: B -> B on c\n"
                                       "out: B -> A on go [level > 50]\n");
        const PathList list = completePaths(std::make_shared<MoveRules>(machine), {.length = 30, .limit = 5});
        QCOMPARE(list.paths.size(), 5);
        QCOMPARE(list.paths.front().front(), transitionNamed(*machine, "high"));
    }

    void seesWithoutTheSolverThatAnotherTransitionComesFirst() {
        for (const char* rival : {"again: A -> A on c [n < 30] / n++",
                                  "away: B -> A [n < 30] / n++\nout: B -> Z on c\nagain: A -> A on c [n < 30]"}) {
            const auto machine = machineOf(
                std::string("var n: int\ninput a\ninput b\ninput c\nstate A initial\nstate B\nstate Z final\n") +
                rival + "\nx: A -> A on a\ny: A -> B on b\nz: B -> A on b\nend: A -> Z on c\n");
            const PathList listed = completePaths(std::make_shared<MoveRules>(machine), {.length = 25});
            QVERIFY(listed.paths.empty() && !listed.gaveUp);
        }
    }

    void changesEarlierArgumentsWhereALaterGuardNeedsIt() {
        const auto machine = bundledMachine("cashier");
        const std::string names = "t1,t2,t2,t3,t12,t14";
        QVERIFY(fires(machine, guided(machine, names).stimuli.value(), parsePath(machine->model(), names)));
    }

    void findsStringsRecordsAndArrays() {
        const auto machine =
            machineOf("record R { tag: string, n: int[2] }\nvar kept: R\nfun sum(r: R) = r.n[0] + r.n[1]\n"
                      "input keep(kept: R)\ninput go(word: string)\nstate A initial\ns: A -> A on keep\n"
                      "t: A -> A on go [word == kept.tag + \"!\" && len(word) == 4 && sum(kept) == 1234]");
        QVERIFY(fires(machine, guided(machine, "s,t").stimuli.value(), {0, 1}));
    }

    void namesTheGuardsThatConflict() {
        QCOMPARE(guided(bundledMachine("cashier"), "t1,t3,t4,t9,t10,t11").infeasible,
                 "t10 [p != pin && attempts < 3] must hold at input 5; t11 [p == pin && attempts < 3] must hold at "
                 "input 6; no values allow all of that");
        QVERIFY(guided(bundledMachine("atm"), "t1,t4,t5,t7,t11")
                    .infeasible.starts_with("t11 [language == \"es\"] must hold"));
    }

    void theGeneticAlgorithmFindsIntsRealsBoolsAndCharacters() {
        const auto machine = machineOf(
            "input i(n: int in -50..50, x: real in 0..1, b: bool, s: string)\nstate A initial\nstate B\nstate C\n"
            "t: A -> B on i [n == -7 && x > 0.9 && b && s > \"w\"]\nu: B -> C\n");
        const PathData data = geneticData(machine, TransitionPath{0, 1}, 1);
        QVERIFY(fires(machine, data.stimuli.value(), {0, 1}));
        QVERIFY(data.evaluations > 20 * data.generations && data.evaluations <= 20 * (data.generations + 1));
        QCOMPARE(geneticData(machine, TransitionPath{0, 1}, 1).evaluations, data.evaluations);
    }

    void guidedCostGrowsInStepWithTheEqualities() {
        const auto machine = bundledMachine("cruise-control");
        const auto cost = [&](int equalities) {
            return guided(machine, "t1,t2" + QString(",t6,t3").repeated(equalities).toStdString()).evaluations;
        };
        QVERIFY(cost(20) - cost(12) == cost(12) - cost(4) && cost(20) < 250);
    }
};

PATHFRONT_SUITE(PathsTest)

} // namespace pathfront::testing

#include "paths_test.moc"
