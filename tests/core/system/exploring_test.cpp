#include "core/engine/executor.h"
#include "core/engine/stimuli.h"
#include "core/system/exploring/exploration.h"
#include "core/system/exploring/walk_guide.h"
#include "tests/core/system/scripted_run.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class ExploringTest : public QObject {
    Q_OBJECT

    static constexpr auto kLockers = R"(
enum Use { rented, paid }
var lockers: map<token, Use, 3>
input rent requires len(lockers) < 3
input pay(key: token)
input leave(key: token)
input ask(key: token)
input weigh(kg: int in 0..100000)
output given(key: token)
output use(u: Use)
output done
output unknown
output fits(yes: bool)
state Open initial
rent: Open on rent / let k = new token; lockers[k] = Use.rented; emit given(k)
pay: Open on pay [key in lockers] / lockers[key] = Use.paid; emit done
leave: Open on leave [key in lockers] / remove(lockers, key); emit done
ask: Open on ask [key in lockers] / emit use(lockers[key])
askUnknown: Open on ask [else] / emit unknown
weigh: Open on weigh / emit fits(3 * kg + 5 <= 74075)
)";

    static Exploration explore(ScriptedRun& run, const std::string& command, std::int64_t steps, int mostCauses = 20) {
        run.options.adapter.command = command;
        return exploreSystem(run.machine, {.run = run.options, .seed = 1, .steps = steps, .mostCauses = mostCauses});
    }

    /// What the guide sends to the model itself.
    static std::vector<Inputs> walksOn(const MachineRef& machine, int steps, std::uint64_t seed = 1,
                                       std::optional<Cell> longestSleep = {}) {
        WalkGuide guide(machine, seed, longestSleep, {});
        Executor executor(machine);
        std::vector<Inputs> walks;
        for (Configuration here; steps > 0; walks.push_back(guide.walk())) {
            executor.start();
            guide.beginWalk(executor.fired(), false);
            for (; steps > 0; --steps) {
                executor.save(here);
                const std::optional<Stimulus> next = guide.next(here);
                if (!next) {
                    break;
                }
                if (!executor.send(next->input, next->arguments) ||
                    !executor.wasAllowed(next->input, next->arguments)) {
                    throw std::runtime_error("an input faults or is not allowed");
                }
                guide.notePassed(*next, executor.fired());
            }
        }
        return walks;
    }

    static std::map<std::string, int> firingsIn(const MachineRef& machine, const std::vector<Inputs>& walks) {
        std::map<std::string, int> counts;
        for (const Inputs& walk : walks) {
            for (const Step& step : traceOf(machine, walk).steps) {
                for (const std::string& name : step.fired) {
                    ++counts[name];
                }
            }
        }
        return counts;
    }

private Q_SLOTS:

    void aSeedDecidesTheInputs() {
        const MachineRef machine = bundledMachine("login");
        QCOMPARE(walksOn(machine, 30, 7), walksOn(machine, 30, 7));
        QVERIFY(walksOn(machine, 30, 7) != walksOn(machine, 30, 8));
    }

    void aRouteLeadsToWhatIsTooFarToSee() {
        const MachineRef machine = machineOf("efsm 1\nvar n: int\ninput up\ninput drop\ninput open(code: int)\n"
                                             "state Shut initial\nstate Open\n"
                                             "up: Shut on up / n++\ndrop: Shut on drop / n = 0\n"
                                             "open: Shut -> Open on open [n == 40 && code * 7 == 4711]\n");
        QVERIFY(firingsIn(machine, walksOn(machine, 70)).contains("open"));
    }

    void weightsAreTheOddsOfTransitions() {
        const MachineRef machine =
            machineOf("efsm 1\nconst OFTEN = 9\ninput look\ninput buy\ninput burn\ninput back\notherwise unspecified\n"
                      "state Front initial\nstate Till\n"
                      "look: Front on look weight OFTEN\nbuy: Front -> Till on buy\nburn: Front on burn weight 0\n"
                      "back: Till -> Front on back weight 0.2\n");
        auto counts = firingsIn(machine, walksOn(machine, 5000));
        QVERIFY(counts["look"] > 8 * counts["buy"] && counts["look"] < 10 * counts["buy"]);
        QCOMPARE(counts["burn"], 0);
    }

    void aSleepIsNoLongerThanAllowed() {
        const MachineRef machine = machineOf("efsm 1\ninput go\nstate A initial\nstate B\nstate C\n"
                                             "soon: A -> B after 200ms\nlate: B -> C after 1h\nback: B -> A on go\n");
        const auto counts = firingsIn(machine, walksOn(machine, 60, 1, 1000));
        QVERIFY(counts.contains("soon") && !counts.contains("late"));
    }

    void aRightSystemPasses() {
        ScriptedRun run(kLockers);
        const Exploration done = explore(run, run.served(), 60);
        QCOMPARE(outcomeOf(done.results), RunOutcome::Passed);
        QCOMPARE(done.coverage.steps, 60);
        QCOMPARE(done.coverage.transitions, 6);
    }

    void aBugIsFoundAndShrunk_data() {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<QString>("shrunk");
        QTest::newRow("boundary in an action") << "<= 74075" << "< 74075" << "weigh(24690)";
        QTest::newRow("old token") << "remove(lockers, key); " << "" << "rent leave(#1) ask(#1)";
        QTest::newRow("silent change") << "lockers[key] = Use.paid; " << "" << "rent pay(#1) ask(#1)";
    }

    void aBugIsFoundAndShrunk() {
        QFETCH(QString, right);
        QFETCH(QString, wrong);
        QFETCH(QString, shrunk);
        ScriptedRun run(kLockers);
        const Exploration done = explore(run, run.served(right.toStdString(), wrong.toStdString()), 200, 1);
        QCOMPARE(done.causes.size(), 1U);
        QCOMPARE(done.causes[0].foundAfter, done.coverage.steps);
        QCOMPARE(QString::fromStdString(shrunkInputs(run, done.results[0])), shrunk);
    }

    void itGoesOnPastAKnownCause() {
        ScriptedRun run("input a\ninput b\ninput c\noutput x\noutput y\nstate S initial\nstate T\n"
                        "early: S on a / emit x\ngo: S -> T on b / emit x\nlate: T -> S on c / emit x\n");
        const std::string wrong = "early: S on a / emit y\ngo: S -> T on b / emit x\nlate: T -> S on c / emit y\n";
        const Exploration done = explore(run, run.served(run.source.substr(run.source.find("early")), wrong), 100);
        QCOMPARE(done.causes.size(), 2U);
        QCOMPARE((std::set{done.causes[0].summary, done.causes[1].summary}),
                 (std::set<std::string>{"wrong outputs after a (early)", "wrong outputs after c (late)"}));
        QVERIFY(done.causes[0].failures + done.causes[1].failures < 20);
    }

    void whateverTheSystemChoosesPasses() {
        ScriptedRun run(
            "var n: int\ninput put requires n < 2\ninput take requires n > 0\noutput left(n: int)\n"
            "state S initial\nput: S on put / either { n++ } or { }\ntake: S on take / n--; emit left(n)\n");
        const Exploration done = explore(run, run.served("either { n++ } or { }", "n++"), 50);
        QVERIFY(done.causes.empty());
        QCOMPARE(done.coverage.steps, 50);
    }

    void silenceIsNoPass() {
        ScriptedRun run("input a\nstate S initial\nt: S on a\n");
        const Exploration done = explore(run, R"(while read -r _; do echo '{"outputs": []}'; done)", 10);
        QCOMPARE(outcomeOf(done.results), RunOutcome::Inconclusive);
    }

    void aFaultOfTheModelIsReportedAndNotSent() {
        ScriptedRun run("var n: int = 2\ninput down\ninput share\noutput each(n: int)\nstate S initial\n"
                        "down: S on down [n > 0] / n--\nshare: S on share / emit each(6 / n)\n");
        const Exploration done = explore(run, run.served(), 30);
        QCOMPARE(outcomeOf(done.results), RunOutcome::Passed);
        QCOMPARE(done.faults.size(), 1U);
        QCOMPARE(done.faults[0].inputs, (std::vector<std::string>{"down", "down", "share"}));
    }

    void itEndsWhenNothingCanBeDone() {
        ScriptedRun run("input a requires false\nstate S initial\nt: S on a\n");
        QCOMPARE(explore(run, run.served(), 10).coverage.steps, 0);
        const Exploration crashed = explore(run, "exit 3", 10);
        QCOMPARE(crashed.walks, 1);
        QCOMPARE(crashed.causes.at(0).summary, "a crash at the reset");
    }

    void aRunGroupsItsFailures() {
        ScriptedRun run("input a\ninput b\ninput c\noutput x\nstate S initial\n"
                        "a: S on a / emit x\nb: S on b / emit x\nc: S on c / emit x\n");
        const std::vector<TestResult> results =
            run.run(run.served("a / emit x\nb: S on b / emit x", "a\nb: S on b"), {"c c a", "c", "b", "a"});
        const std::vector<Cause> causes = causesOf(results);
        QCOMPARE(causes.size(), 2U);
        QCOMPARE(causes[0].results, (std::vector<std::size_t>{0, 3}));
        QCOMPARE(causes[1].summary, "wrong outputs after b");
        QCOMPARE(results[1].cause, 0);
    }
};

PATHFRONT_SUITE(ExploringTest)

} // namespace pathfront::testing

#include "exploring_test.moc"
