#include "tests/core/formats/statechart/running.h"
#include "tests/support/suite.h"

namespace pathfront {

using testing::RunningChart;

class UmlTest : public QObject {
    Q_OBJECT

    /// The regions `A -a-> B` and `C -c-> D` of the state `W`, and more lines.
    static Chart regionsWith(const std::string& lines) {
        return readPlantUml("[*] --> W\nstate W {\n[*] --> A\nA --> B : a\n--\n[*] --> C\nC --> D : c\n}\n" + lines);
    }

    static QString modelOf(Chart chart) { return QString::fromStdString(RunningChart(std::move(chart)).text()); }

    static QString stateAfter(Chart chart, const QString& inputs) {
        RunningChart run(std::move(chart));
        for (const QString& input : inputs.split(' ')) {
            run.send(input.toStdString());
        }
        return run.faulted() ? run.fault() : run.state();
    }

private Q_SLOTS:

    void aJoinFiresWhenAllItsSourcesAreActive() {
        const Chart chart = regionsWith("state j <<join>>\nB --> j\nD --> j\nj --> Z\n");
        VERIFY_CONTAINS(modelOf(chart), "B_Z: B -> Z [active(D)]");
        QVERIFY(!modelOf(chart).contains("state j"));
        QCOMPARE(RunningChart(chart).model().inputs.size(), 2U);
        QCOMPARE(stateAfter(chart, "a"), "B+C");
        QCOMPARE(stateAfter(chart, "c"), "A+D");
        QCOMPARE(stateAfter(chart, "a c"), "Z");
        QCOMPARE(stateAfter(chart, "c a"), "Z");
    }

    void aJoinHasTheLabelOfItsWayOut() {
        const std::string join = "state j <<join>>\nB --> j\nD --> j : / tidy()\n";
        VERIFY_CONTAINS(modelOf(regionsWith(join + "j --> Z : ship\n")), "B -> Z on ship [active(D)]");
        VERIFY_CONTAINS(modelOf(regionsWith(join + "j --> Z : ship(n: int) [n < 1 || n > 5] / bill()\n")),
                        "B -> Z on ship [active(D) && (n < 1 || n > 5)] / emit tidy; emit bill");
        VERIFY_CONTAINS(modelOf(regionsWith(join + "j --> Z : ship [it is paid]\n")), "[active(D) && it_is_paid]");
    }

    void aRegionWaitsAtAJoinAfterAnArrowWithAnEvent() {
        const Chart chart = regionsWith("state j <<join>>\nB --> j : b\nD --> j\nj --> Z\n");
        QCOMPARE(stateAfter(chart, "a c"), "B+D");
        QCOMPARE(stateAfter(chart, "a b"), "B at j+C");
        QCOMPARE(stateAfter(chart, "a b c"), "Z");
    }

    void anySourceOfOneRegionServesAJoin() {
        const Chart chart = regionsWith("state j <<join>>\nB --> j\nC --> j\nD --> j\nj --> Z : ship\n");
        QCOMPARE(stateAfter(chart, "ship"), "A+C");
        QCOMPARE(stateAfter(chart, "a ship"), "Z");
        QCOMPARE(stateAfter(chart, "a c ship"), "Z");
    }

    void aJoinWaitsForTheEndsOfItsSources() {
        for (const std::string label : {"", " : ship"}) {
            const Chart chart = readPlantUml("[*] --> W\nstate W {\nstate P {\n[*] --> A\nA --> [*] : a\n}\n--\n"
                                             "state Q {\n[*] --> C\nC --> [*] : c\n}\n}\n"
                                             "state j <<join>>\nP --> j\nQ --> j\nj --> Z" +
                                             label + "\n");
            QCOMPARE(stateAfter(chart, "a ship"), "End of P+C");
            QCOMPARE(stateAfter(chart, "c ship"), "A+End of Q");
            QCOMPARE(stateAfter(chart, "a c ship"), "Z");
            QCOMPARE(stateAfter(chart, "c a ship"), "Z");
        }
    }

    void aJoinTellsApartSourcesOfOneName() {
        const Chart chart = readPlantUml("[*] --> W\nstate W {\n[*] --> A\nstate \"Done\" as B\nA --> B : a\n--\n"
                                         "[*] --> C\nstate \"Done\" as D\nC --> D : c\n}\n"
                                         "state j <<join>>\nB --> j\nD --> j\nj --> Z\n");
        QCOMPARE(stateAfter(chart, "a"), "Done+C");
        QCOMPARE(stateAfter(chart, "a c"), "Z");
    }

    void aForkIsOneTransitionWithSeveralTargets() {
        const QString model =
            modelOf(regionsWith("state f <<fork>>\nW --> I : stop\nI --> f : go / x()\nf --> B : / y()\nf --> D\n"));
        VERIFY_CONTAINS(model, "I -> B, D on go / emit x; emit y");
        QVERIFY(!model.contains("state f"));
    }

    void aBarMayJoinAndFork() {
        const Chart chart = regionsWith("state f <<fork>>\nB --> f\nD --> f\nf --> X\nf --> Y\n");
        VERIFY_CONTAINS(modelOf(chart), "B -> X, Y [active(D)]");
        QCOMPARE(stateAfter(chart, "c a"), "X+Y");
    }

    void inAsksForAState() {
        const auto guarded = [](const std::string& guard) {
            return modelOf(regionsWith("state \"Far off\" as F\nB --> A : go [" + guard + "]\n"));
        };
        VERIFY_CONTAINS(guarded("in D"), "on go [active(D)]");
        VERIFY_CONTAINS(guarded("in(D)"), "on go [active(D)]");
        VERIFY_CONTAINS(guarded("not in D and !in (F)"), "on go [!active(D) && !active(\"Far off\")]");
        VERIFY_CONTAINS(guarded("in stock"), "on go [in_stock]");
        QVERIFY(!guarded("key in D").contains("active"));
        QCOMPARE(stateAfter(regionsWith("B --> Z : [in D]\n"), "a c"), "Z");
    }

    void aCaretSendsAnEvent() {
        const auto labelled = [](const std::string& label) { return regionsWith("A --> B : " + label + "\n"); };
        QCOMPARE(stateAfter(labelled("b ^c"), "b"), "B+D");
        VERIFY_CONTAINS(modelOf(labelled("b(n: int) [n > 0] / x() ^c ^log(n)")),
                        "on b [n > 0] / emit x; raise c; emit log(n)");
        VERIFY_CONTAINS(modelOf(regionsWith("A : b ^c\nB : entry ^bell\n")), "A on b / raise c");
        VERIFY_CONTAINS(modelOf(regionsWith("B : entry / ^bell\n")), "entry / emit bell");
        VERIFY_CONTAINS(modelOf(labelled("b(c: int) / n = 1 ^c")), "n = 1 ^ c");
        VERIFY_CONTAINS(modelOf(labelled("\"b ^c\"")), "on \"b ^c\"");
    }
};

PATHFRONT_SUITE(UmlTest)

} // namespace pathfront

#include "uml_test.moc"
