#include "core/engine/stimuli.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/mutants/score.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/goal_set.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QTest>

namespace pathfront::testing {
namespace {

constexpr const char* kStockModel = R"(
var stock: map<int, int, 3>
input put(k: int in 0..3, n: int in 0..3) requires k in stock || len(stock) < 3
input get(k: int in 0..3)
input sweep
input report
output value(n: int)
state Up initial
proc show(k: int) { emit value(stock[k] + 10) }
put: Up on put / stock[k] = n
get: Up on get [any(key in stock: key == k)] / show(k)
report: Up on report / for k in stock { show(k) }
sweep: Up on sweep / for k in stock {
    if (stock[k] == len(stock)) { remove(stock, k) } else if (stock[k] > 5) { show(k) } else { stock[k] = 0 }
}
)";

} // namespace

/// The mutants and goals of what the checker writes out many times.
class WrittenOutTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void aMutantChangesEveryCopy_data() {
        QTest::addColumn<QString>("missing");
        QTest::addColumn<QString>("catching");
        const auto row = [](const char* mutant, const char* missing, const char* catching) {
            QTest::newRow(mutant) << missing << catching;
        };
        row("show: without emit value(stock[k] + 10)", "put(1, 1) sweep", "put(1, 1) get(1)");
        row("show: takes the first entry for stock[k] in emit value(stock[k] + 10)", "put(1, 1) put(2, 1) report",
            "put(1, 1) put(2, 1) put(3, 2) report");
        row("sweep: without stock[k] = 0", "put(1, 1) sweep report", "put(1, 0) put(2, 0) put(3, 1) sweep get(3)");
        row("report: stops after the first round in for k in stock", "put(1, 1) report", "put(1, 1) put(2, 1) report");
        row("report: leaves out the last round in for k in stock", "report", "put(1, 1) report");
        row("put: keeps the old value in stock[k] = n", "put(1, 1) put(2, 2) report", "put(1, 1) put(1, 2) report");
        row("put: gives every key the value in stock[k] = n", "put(1, 1) put(2, 2) get(2)",
            "put(1, 1) put(2, 2) get(1)");
        row("get: key <= k instead of key == k", "put(2, 1) get(1) get(2)", "put(1, 1) get(2)");
        row("get: sees only the first item in any(key in stock: key == k)", "put(1, 1) put(2, 1) get(1)",
            "put(1, 1) put(2, 1) get(2)");
    }

    void aMutantChangesEveryCopy() {
        QFETCH(QString, missing);
        QFETCH(QString, catching);
        const MachineRef machine = machineOf(kStockModel);
        const std::vector<Mutant> mutants = mutantsOf(machine->model());
        const std::string name = QTest::currentDataTag();
        QCOMPARE(std::ranges::count_if(mutants, [&](const Mutant& each) { return each.name().starts_with(name); }), 1);
        const auto exposureBy = [&](const QString& inputs) {
            return scoreMutants(machine, std::vector<Inputs>{parseStimuli(*machine, inputs.toStdString())})
                .best.at(std::ranges::find(mutants, name, &Mutant::name) - mutants.begin());
        };
        QCOMPARE(exposureBy(missing), Exposure::None);
        QCOMPARE(exposureBy(catching), Exposure::Outputs);
    }

    // The conditions of later rounds are too large to be told from the values before the step.
    void anIfInALoopHasOnePairOfGoals() {
        const MachineRef machine = machineOf(kStockModel);
        const GoalSet goals(machine, Criterion::Branches);
        const auto metBy = [&](std::string_view inputs) {
            const std::vector<Inputs> tests{parseStimuli(*machine, inputs)};
            const auto hits = coverageOf(goals, tests);
            QStringList names;
            for (std::size_t i = 0; i < hits.size(); ++i) {
                names << QStringList(hits[i] ? 1 : 0, QString::fromStdString(goals.goals()[i].name));
            }
            return names;
        };
        QCOMPARE(goals.goals().size(), 4U);
        QCOMPARE(metBy("sweep"), QStringList());
        QCOMPARE(metBy("put(0, 3) put(1, 2) put(2, 1) sweep"), QStringList("sweep if (stock[k] == len(stock)) true"));
        QCOMPARE(metBy("put(0, 3) put(1, 2) put(2, 2) sweep").size(), 3);
    }

    void aSharedTimerShowsOnlyWhereDeadlinesOverlap() {
        const MachineRef machine = machineOf("record Job { due: int }\nvar jobs: map<int, Job, 2>\ninput add(k: int in "
                                             "0..1)\ninput ask(k: int in 0..1)\noutput done\n"
                                             "state Up initial\nadd: Up on add / jobs[k] = {due: now + 10}\nask: Up on "
                                             "ask [k in jobs && now >= jobs[k].due] / emit done");
        const auto exposureBy = [&](std::string_view inputs) {
            const MutationScore score = scoreMutants(machine, std::vector<Inputs>{parseStimuli(*machine, inputs)});
            const auto isIt = [](const Mutant& mutant) {
                return mutant.change.starts_with("moves every running deadline");
            };
            return score.best.at(std::ranges::find_if(score.mutants, isIt) - score.mutants.begin());
        };
        QCOMPARE(exposureBy("add(0) wait(10) add(1) ask(0)"), Exposure::None);
        QCOMPARE(exposureBy("add(0) wait(5) add(1) wait(5) ask(0)"), Exposure::Outputs);
    }

    void aKeyIsReadAgainAfterAChange() {
        const MachineRef machine = machineOf(kStockModel);
        const GoalSet goals(machine, Criterion::DefUse);
        const auto goal = std::ranges::find(goals.goals(), "stock[k] of get again after put", &CoverGoal::name);
        const auto isMetBy = [&](std::string_view inputs) {
            const std::vector<Inputs> tests{parseStimuli(*machine, inputs)};
            return coverageOf(goals, tests).at(goal - goals.goals().begin()).has_value();
        };
        QVERIFY(isMetBy("put(1, 1) get(1) put(1, 2) put(2, 2) get(1)"));
        QVERIFY(!isMetBy("put(1, 1) put(1, 2) get(1)"));
        QVERIFY(!isMetBy("put(1, 1) get(1) put(2, 2) get(1) get(2)"));
    }

    void aNewKeyMakesNoTokenStale() {
        const MachineRef machine = machineOf("var held: map<token, token, 2>\ninput make\ninput drop(t: token)\noutput "
                                             "made(t: token)\nstate Up initial\n"
                                             "make: Up on make / { let t = new token; held[t] = t; emit made(t) "
                                             "}\ndrop: Up on drop [t in held] / remove(held, t)");
        const GoalSet goals(machine, Criterion::Transitions);
        const auto has = [&](const char* name) {
            return std::ranges::count(goals.goals(), name, &CoverGoal::name) > 0;
        };
        QVERIFY(has("make gives another made.t"));
        QVERIFY(has("drop refuses t stale after drop"));
        QVERIFY(!has("drop refuses t stale after make"));
    }
};

PATHFRONT_SUITE(WrittenOutTest)

} // namespace pathfront::testing

#include "written_out_test.moc"
