#include "core/io/files.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace pathfront::testing {

class ExploreCommandTest : public QObject {
    Q_OBJECT

    static QString teaMachine(const QString& bug = {}) {
        return QString("TEA_BUG=%1 python3 -B '%2'").arg(bug, sourcePath("examples/vending/python/vending_bridge.py"));
    }

    static Outcome explore(const QString& adapter, const QStringList& more) {
        return runCli(QStringList{"explore", vendingPath(), "--adapter", adapter, "--timeout", "60"} + more);
    }

private Q_SLOTS:

    void aFailureIsReportedAndKept() {
        const Outcome outcome =
            explore(teaMachine("refund"), {"--seed", "1", "--steps", "2000", "--max-failures", "1", "--json", "-o",
                                           scratchPath("explored.json"), "--junit", scratchPath("explored.xml")});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["causes"][0]["summary"], "wrong outputs after cancel (t20)");
        QCOMPARE(outcome.json()["causes"][0]["foundAfter"], outcome.json()["steps"]);
        QCOMPARE(outcome.json()["tests"][0]["shrunk"]["steps"].toArray().size(), 5);
        VERIFY_CONTAINS(QString::fromStdString(readFile(scratchPath("explored.xml"))),
                        R"x(<property name="cause" value="1: wrong outputs after cancel (t20)"/>)x");
        const QStringList again{"run", vendingPath(), scratchPath("explored.json"), "--timeout", "60", "--adapter"};
        VERIFY_CONTAINS(runCli(again + QStringList{teaMachine("refund")}).out,
                        "Cause 1: wrong outputs after cancel (t20), in 1 test");
        QCOMPARE(runCli(again + QStringList{teaMachine()}).status, 0);
    }

    void theSeedThatIsPrintedRepeatsTheRun() {
        const auto logged = [](const QString& name) { return "tee '" + scratchPath(name) + "' | " + teaMachine(); };
        const Outcome first = explore(logged("first.log"), {"--steps", "30"});
        QCOMPARE(first.status, 0);
        const QString options = QRegularExpression("To repeat it: (.*)").match(first.out).captured(1);
        QCOMPARE(explore(logged("second.log"), options.split(' ')).out, first.out);
        QCOMPARE(readFile(scratchPath("second.log")), readFile(scratchPath("first.log")));
        QVERIFY(explore(teaMachine(), {"--steps", "1"}).out.section('\n', 0, 0) != first.out.section('\n', 0, 0));
    }

    void aSignalKeepsTheResults() {
        const Outcome outcome = explore(R"(for i in 1 2; do read -r _; echo '{"outputs": []}'; done; read -r _; )"
                                        "kill -INT $PPID; exec sleep 100",
                                        {"--seed", "1"});
        VERIFY_CONTAINS(outcome.out, "1 input in 1 walk");
        VERIFY_CONTAINS(outcome.out, "; interrupted");
        VERIFY_CONTAINS(outcome.out, "nothing was compared");
        QCOMPARE(outcome.status, 1);
    }

    void weightsGoToGraphWalkerAndBack() {
        writeFile(scratchPath("shop.json"), R"({"models": [{"name": "Shop", "startElementId": "a",
            "vertices": [{"id": "a", "name": "Front"}], "edges": [
            {"id": "1", "name": "look", "sourceVertexId": "a", "targetVertexId": "a", "weight": 0.7},
            {"id": "2", "name": "buy", "sourceVertexId": "a", "targetVertexId": "a"},
            {"id": "3", "name": "ask", "sourceVertexId": "a", "targetVertexId": "a", "weight": 0}]}]})");
        QCOMPARE(runCli({"convert", scratchPath("shop.json"), scratchPath("shop.efsm")}).status, 0);
        const QString text = QString::fromStdString(readFile(scratchPath("shop.efsm")));
        for (const char* label : {"on look weight 0.7", "on buy weight 0.15", "on ask weight 0.15"}) {
            VERIFY_CONTAINS(text, label);
        }
        const QString odds =
            scratchModel("odds.efsm", "input a\ninput b\nstate S initial\na: S on a weight 3\nb: S on b\n");
        QCOMPARE(runCli({"convert", odds, scratchPath("odds.json")}).status, 0);
        const QJsonDocument written = QJsonDocument::fromJson(readFile(scratchPath("odds.json")).c_str());
        QCOMPARE(written["models"][0]["edges"][0]["weight"], 0.75);
        QCOMPARE(written["models"][0]["edges"][1]["weight"], 0.25);
    }

    void whatCannotBeUsedIsRefused() {
        QCOMPARE(explore("./no-such-adapter", {}).status, 2);
        VERIFY_CONTAINS(explore("true", {"--steps", "0"}).err, "--steps");
        VERIFY_CONTAINS(explore("true", {"-o", vendingPath()}).err, "will not write");
    }
};

PATHFRONT_SUITE(ExploreCommandTest)

} // namespace pathfront::testing

#include "explore_test.moc"
