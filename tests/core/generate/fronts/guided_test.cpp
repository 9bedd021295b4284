#include "core/engine/stimuli.h"
#include "core/explore/cell_domain.h"
#include "core/generate/fronts/front_search.h"
#include "core/generate/fronts/target_goal.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

/// For each number of affecting transitions, the fewest inputs that fire at least as many and the target.
using Shortest = std::map<int, std::size_t>;

void note(Shortest& shortest, int affecting, std::size_t inputs) {
    for (int k = 1; k <= affecting; ++k) {
        std::size_t& known = shortest.try_emplace(k, inputs).first->second;
        known = std::min(known, inputs);
    }
}

Shortest shortestByExhaustion(const MachineRef& machine, int target) {
    const TargetGoal goal(*machine, target, Dependence(machine->model(), ControlKind::Ntscd).setsOf(target));
    const std::vector<Stimulus> alphabet = allStimuli(*machine);
    using Reached = std::tuple<int, std::vector<Cell>, std::uint64_t>;
    std::set<Reached> seen;
    std::vector<Reached> next;
    Shortest shortest;
    Executor executor(machine);
    const auto arrive = [&](std::uint64_t fired, std::size_t inputs) {
        for (const int transition : executor.fired()) {
            fired |= goal.member(transition) < goal.affectingCount() ? std::uint64_t{1} << goal.member(transition) : 0;
        }
        Configuration here;
        executor.save(here);
        if (seen.emplace(here.state(), here.variables.cells, fired).second) {
            next.emplace_back(here.state(), here.variables.cells, fired);
            note(shortest, (fired & 1U) != 0 ? std::popcount(fired) : 0, inputs);
        }
    };
    if (executor.start()) {
        arrive(0, 0);
    }
    for (std::size_t inputs = 1; !next.empty(); ++inputs) {
        for (const auto& [state, cells, fired] : std::exchange(next, {})) {
            for (const Stimulus& stimulus : alphabet) {
                executor.load({{state}, {cells}});
                if (executor.send(stimulus.input, stimulus.arguments)) {
                    arrive(fired, inputs);
                }
            }
        }
    }
    return shortest;
}

std::string shortestTestOf(const std::string& text, std::string_view target) {
    const auto machine = machineOf(text);
    const FrontResult result =
        FrontSearch(machine, {.targets = {transitionNamed(*machine, target)}, .evaluations = 20'000}).wait();
    const TargetFront& front = *result.fronts.front();
    return front.points.empty() ? "infeasible: " + front.infeasible
                                : printStimuli(*machine, front.points.front().stimuli);
}

} // namespace

class GuidedTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void noPointCanBeBetteredAndNoVerdictIsWrong() {
        checkProperty(80, [](std::uint64_t seed) {
            const auto machine =
                machineOf(makeModel(seed, {.states = 3, .transitions = 9, .rich = false, .finite = true}));
            const int target = static_cast<int>(seed % 9);
            const FrontResult result =
                FrontSearch(machine, {.targets = {target}, .seed = seed, .evaluations = 100'000}).wait();
            Shortest found;
            for (const FrontPoint& point : result.fronts[0]->points) {
                note(found, point.affectingFired, point.stimuli.size());
            }
            RC_ASSERT(result.failure.empty());
            RC_ASSERT(found == shortestByExhaustion(machine, target));
            RC_ASSERT(found.empty() != (result.fronts[0]->infeasible + result.fronts[0]->blocked).empty());
        });
    }

    void findsReadableValuesForHardGuards_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("inputs");
        QTest::newRow("coupled equalities")
            << "input i(a: int, b: int)\nt: A -> B on i [a == 7 * b + 3 && b > 100]" << "i(710, 101)";
        QTest::newRow("a stored value") << "var due: int\ninput set(n: int)\ninput go\ns: A -> A on set / due = 500 - "
                                           "n\nt: A -> B on go [due == 77]"
                                        << "set(423) go";
        QTest::newRow("a string") << "var word: string\ninput say(word: string)\ninput go\ns: A -> A on say\nt: A -> B "
                                     "on go [word == \"open\"]"
                                  << "say(\"open\") go";
        QTest::newRow("funds first")
            << "var funds: int\ninput pay(n: int in 0..5000)\ninput take(n: int)\ns: A -> A on pay / funds += n\n"
               "t: A -> B on take [n >= 200 && n <= funds]"
            << "pay(200) take(200)";
        QTest::newRow("a function of a record") << "record R { x: int, y: int }\nfun ok(r: R) = r.x + r.y == 90 && r.x "
                                                   "- r.y == 10\ninput i(r: R)\nt: A -> B on i [ok(r)]"
                                                << "i({x: 50, y: 40})";
    }

    void findsReadableValuesForHardGuards() {
        QFETCH(QString, model);
        QTEST(QString::fromStdString(shortestTestOf("state A initial\nstate B\n" + model.toStdString(), "t")),
              "inputs");
    }

    void givesEachUseOfAParameterItsOwnValue() {
        QCOMPARE(shortestTestOf(sourceText("models/cruise-control.efsm"), "t8"),
                 "engineOn set(40, true, true) sense(1)");
    }

    void saysWhyATargetCanNeverFire() {
        const std::string verdict = shortestTestOf(
            "var n: int\ninput i\nstate A initial\ns: A -> A on i [n < 5] / n++\nt: A -> A on i [n > 5]", "t");
        QVERIFY2(verdict.starts_with("infeasible: n > 5"), verdict.c_str());
    }
};

PATHFRONT_SUITE(GuidedTest)

} // namespace pathfront::testing

#include "guided_test.moc"
