#include "core/engine/stimuli.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/mutants/score.h"
#include "tests/core/generate/mutants/samples.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTest>

#include <set>

namespace pathfront::testing {
namespace {

QStringList mutantNamesOf(const MachineRef& machine) {
    QStringList names;
    for (const Mutant& mutant : mutantsOf(machine->model())) {
        names << QString::fromStdString(mutant.name());
    }
    return names;
}

/// Throws if there is no such mutant.
Exposure exposureOf(const MachineRef& machine, const QString& mutant, std::string_view inputs) {
    return scoreMutants(machine, std::vector<Inputs>{parseStimuli(*machine, inputs)})
        .best.at(mutantNamesOf(machine).indexOf(mutant));
}

Exposure exposureBetween(const Trace& right, const Trace& wrong) {
    Exposure best = wrong.fault ? Exposure::Outputs : Exposure::None;
    for (std::size_t i = 0; i < wrong.steps.size(); ++i) {
        best = std::max(best, right.steps[i].outputs != wrong.steps[i].outputs ? Exposure::Outputs
                              : right.steps[i].state != wrong.steps[i].state   ? Exposure::State
                                                                               : Exposure::None);
    }
    return best;
}

/// The model's text, changed as the mutant's words say; empty unless they say it plainly.
QString editedAsTold(QString text, const Mutant& mutant) {
    const QStringList sides = QString::fromStdString(mutant.change).split(" instead of ");
    const qsizetype line = text.indexOf(QString::fromStdString("\n" + mutant.owner + ":")) + 1;
    const QString written = text.mid(line).section(u'\n', 0, 0);
    if (sides.size() != 2 || mutant.kind == MutantKind::Target || written.count(sides[1]) != 1) {
        return {};
    }
    const bool joins = sides[1].contains("&&") || sides[1].contains("||");
    return text.replace(line + written.indexOf(sides[1]), sides[1].size(), joins ? "(" + sides[0] + ")" : sides[0]);
}

} // namespace

class ScoringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void makesEveryKindWithUniqueNamesAndPlaces() {
        const MachineRef machine = machineOf(kSessionModel);
        std::set<MutantKind> kinds;
        for (const MachineRef& each : {machine, bundledMachine("washer"), bundledMachine("transport")}) {
            for (const Mutant& mutant : mutantsOf(each->model())) {
                kinds.insert(mutant.kind);
                QVERIFY2(!mutant.span.empty() && mutant.element != 0, mutant.name().c_str());
            }
        }
        QCOMPARE(kinds.size(), kMutantKindNames.size());
        QCOMPARE(mutantNamesOf(machine).removeDuplicates(), 0);
    }

    void tellsAMutantOnlyWhenItShows_data() {
        QTest::addColumn<QString>("missing");
        QTest::addColumn<QString>("catching");
        const QString home = "signIn(true) grant(2) ";
        const QString put = "put({token: 1}, 5) ";
        QTest::newRow("spent: n > LIMIT instead of n >= LIMIT")
            << "signIn(false) signIn(false)" << "signIn(false) signIn(false) signIn(false)";
        QTest::newRow("no: tries = 1 instead of tries += 1")
            << "signIn(false) signIn(false)" << "signIn(false) signIn(false) signIn(false)";
        QTest::newRow("no: without emit denied") << "signIn(true)" << "signIn(false)";
        QTest::newRow("no: goes to Home instead of Login") << "signIn(true)" << "signIn(false) signIn(false)";
        QTest::newRow("ok: !good instead of good") << "take" << "signIn(true)";
        QTest::newRow("ok: does not store the token of new ticket") << home << home + put;
        QTest::newRow("add: without the condition t == ticket") << home + put << home + "put({token: 0}, 5)";
        QTest::newRow("add: (rights | 2) != 0 instead of (rights & 2) != 0") << home + put << "signIn(true) " + put;
        QTest::newRow("add: without push(queue, job)") << home << home + put;
        QTest::newRow("work: without pop(queue)") << home + put << home + put + "take";
        QTest::newRow("idle: times out 1ms late") << home + "wait(900001)" << home + "wait(900000)";
        QTest::newRow("idle: times out 1ms early") << home + "wait(900000)" << home + "wait(899999)";
        QTest::newRow("idle: never times out") << home + "wait(899999)" << home + "wait(900001)";
        QTest::newRow("more: restarts the clock") << home + "wait(900000)" << home + "wait(1) grant(0) wait(899999)";
        QTest::newRow("work: lets the clock run on")
            << home + put + "take wait(899999)" << home + put + "wait(1) take wait(899999)";
    }

    void tellsAMutantOnlyWhenItShows() {
        QFETCH(const QString, missing);
        QFETCH(const QString, catching);
        const MachineRef machine = machineOf(kSessionModel);
        QCOMPARE(exposureOf(machine, QTest::currentDataTag(), missing.toStdString()), Exposure::None);
        QCOMPARE(exposureOf(machine, QTest::currentDataTag(), catching.toStdString()), Exposure::Outputs);
    }

    void aStateCatchesBeforeAnOutputDoes() {
        const MachineRef machine = machineOf(kSessionModel);
        QCOMPARE(exposureOf(machine, "ok: goes to Login instead of Home", "signIn(true)"), Exposure::State);
        QCOMPARE(exposureOf(machine, "ok: goes to Login instead of Home", "signIn(true) signIn(true)"),
                 Exposure::Outputs);
    }

    void neitherUncheckedValuesNorInvariantsCatch() {
        const MachineRef machine =
            machineOf("var n: int = 0\ninput go(k: int)\noutput say(v: int)\ninvariant small: n < 2\nstate A initial\n"
                      "low: A -> A on go [k < 5] / emit say(_); n = 1\nhigh: A -> A on go / emit say(k)");
        QCOMPARE(exposureOf(machine, "low: k >= 5 instead of k < 5", "go(1)"), Exposure::None);
        QCOMPARE(exposureOf(machine, "low: n = 2 instead of n = 1", "go(1)"), Exposure::None);
    }

    void aCrashAndTheStartCatch() {
        const MachineRef machine = machineOf("var n: int = 0\noutput hi(v: int)\nstate A initial\nstate B\n"
                                             "boot: A -> B / n = 8 / 1; emit hi(3)");
        QCOMPARE(exposureOf(machine, "boot: n = 8 / 0 instead of n = 8 / 1", ""), Exposure::Outputs);
        QCOMPARE(exposureOf(machine, "boot: emit hi(4) instead of emit hi(3)", ""), Exposure::Outputs);
        QCOMPARE(exposureOf(machine, "boot: n = 9 / 1 instead of n = 8 / 1", ""), Exposure::None);
    }

    void agreesWithModelsEditedAsTheWordsSay() {
        QFile file(PATHFRONT_SOURCE_DIR "/models/transport.efsm");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QString text = file.readAll();
        const MachineRef machine = machineOf(text.toStdString());
        Random random(1);
        const Inputs test = makeStimuli(*machine, 400, random);
        const Trace right = traceOf(machine, test);
        const MutationScore score = scoreMutants(machine, std::vector<Inputs>{test});
        std::map<Exposure, int> tally;
        for (std::size_t i = 0; i < score.mutants.size(); i += 2) {
            if (const QString edited = editedAsTold(text, score.mutants[i]); !edited.isEmpty()) {
                const MachineRef wrong = machineOf(edited.toStdString());
                QVERIFY2(exposureBetween(right, traceOf(wrong, test)) == score.best[i],
                         score.mutants[i].name().c_str());
                ++tally[score.best[i]];
            }
        }
        QVERIFY(tally[Exposure::None] > 20 && tally[Exposure::Outputs] > 20);
    }

    void aLargeModelIsScoredInBatches() {
        constexpr int kStates = 700;
        std::string text = "input go\noutput at(n: int)\nstate S0 initial\n";
        for (int i = 0; i < kStates; ++i) {
            text +=
                QString("state S%2\nt%1: S%1 -> S%2 on go / emit at(%1); emit at(7)\n").arg(i).arg(i + 1).toStdString();
        }
        const MachineRef machine = machineOf(text);
        const MutationScore score = scoreMutants(machine, std::vector<Inputs>{Inputs(kStates - 1)});
        QVERIFY(batchesOf(machine->model(), score.mutants).size() > 1);
        for (std::size_t i = 0; i < score.mutants.size(); ++i) {
            QCOMPARE(score.best[i] == Exposure::None, score.mutants[i].transition == kStates - 1);
        }
    }
};

PATHFRONT_SUITE(ScoringTest)

} // namespace pathfront::testing

#include "scoring_test.moc"
