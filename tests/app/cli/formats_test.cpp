#include "core/io/files.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>

namespace pathfront::testing {

class FormatsTest : public QObject {
    Q_OBJECT

    static QString fileOf(const QString& name, std::string_view text) {
        writeFile(scratchPath(name), text);
        return scratchPath(name);
    }

    static QString doorChart() {
        return fileOf("door.puml", "@startuml\n[*] --> Shut\nShut --> Open : push [the card is valid]\n"
                                   "Open --> Shut : pull\nLost --> Shut : pull\n@enduml\n");
    }

private Q_SLOTS:

    void eachWrittenFormatIsKnownByExtensionAndByContent() {
        const QString model = scratchModel("lamp.efsm", "input press\nstate Off initial\nstate On\n"
                                                        "up: Off -> On on press\ndown: On -> Off on press\n");
        for (const QString extension : {"efsm", "json", "scxml", "dot", "puml", "mmd", "sm", "csv"}) {
            const QString written = scratchPath("written." + extension);
            QCOMPARE(runCli({"convert", model, written}).status, 0);
            for (const QString& path : {written, fileOf(extension + ".txt", readFile(written))}) {
                const Outcome checked = runCli({"check", path, "--json"});
                QVERIFY2(checked.status == 0, qPrintable(checked.err));
                QVERIFY2(checked.json()["transitions"].toInt() == 2, qPrintable(path));
                QCOMPARE(checked.err.contains("imported from"), extension != "efsm");
            }
        }
    }

    void aMatrixRowWithACellTooManyIsNotTakenForTheHeader() {
        const QString matrix =
            fileOf("wide.csv", "State,coin,push\nLocked,Open,Locked,oops\nOpen,Open,Locked\nBroken,Open,Broken\n");
        VERIFY_CONTAINS(runCli({"check", matrix}).err, "wide.csv:2: this row has more cells");
    }

    void aTableOfOtherThingsIsNotTakenForAMatrix() {
        const QString table = fileOf("other.csv", "node,colour,left,size,right\nA,red,B,big,A\nB,blue,A,small,B\n");
        VERIFY_CONTAINS(runCli({"check", table}).err, "other.csv:1: expected headers");
    }

    void anEventThatIsOnlyPassedOnStaysAnInput() {
        const QString chart = fileOf("echo.scxml", "<scxml><state id='a'><transition event='go' target='b'><send "
                                                   "event='go'/></transition></state><state id='b'/></scxml>");
        VERIFY_CONTAINS(runCli({"simulate", chart, "--inputs", "go", "--json"}).out, R"("state": "b")");
    }

    void aWrappedDotConditionAndAQuotedCommaStayWhole() {
        const QString graph =
            fileOf("wrapped.dot", R"(digraph { a -> b [label="t > 1\n&&\nn > 0"]; b -> a [label="','"] })");
        QCOMPARE(runCli({"simulate", graph, "--inputs", R"("t > 1 && n > 0" "','")"}).status, 0);
    }

    void formatsThatAreOnlyReadAreKnownByContent() {
        const QString graph = fileOf("graph.xml", "<graphml><graph><node id='a'/><node id='b'/>"
                                                  "<edge source='a' target='b'/></graph></graphml>");
        VERIFY_CONTAINS(runCli({"check", graph}).err, "imported from GraphML");
        const QString slim =
            fileOf("slim.txt", "\xEF\xBB\xBFState:\r\n  name=START\nState:\n  name=S1\nTransition:\n  name=T1\n"
                               "  src=START\n  tgt=S1\n  event=go\n");
        VERIFY_CONTAINS(runCli({"check", slim}).err, "imported from SLIM");
        VERIFY_CONTAINS(runCli({"convert", slim, scratchPath("out.graphml")}).err, "--to");
    }

    void reportNamesLinesOfTheSource() {
        const QString door = doorChart();
        const Outcome checked = runCli({"check", door});
        VERIFY_CONTAINS(checked.err, door + ":3: note: ");
        VERIFY_CONTAINS(checked.err, "1 of 1 guards (100%)");
        VERIFY_CONTAINS(checked.out, door + ":5: warning: ");
        const QJsonValue report = runCli({"check", door, "--json"}).json()["import"];
        QCOMPARE(report["untranslatedGuards"].toInt(), 1);
        QCOMPARE(report["assumptions"][0]["line"].toInt(), 3);

        const Outcome suite = runCli({"suite", door, "--json"});
        QVERIFY(!suite.json()["tests"].toArray().isEmpty());
        VERIFY_CONTAINS(suite.err, "imported from PlantUML");
        QVERIFY(!suite.err.contains("note:"));
    }

    void refusalsNameTheLineAndWriteNothing() {
        const QString out = scratchPath("never.efsm");
        const QString cut = fileOf("cut.scxml", "<scxml>\n<state id='a'>\n<transi");
        const QString prose = fileOf("prose.md", "# Notes\nNothing here.\n");
        for (const QString& place : {cut + ":3: ", prose + ":1: "}) {
            const Outcome outcome = runCli({"convert", place.section(u':', 0, 0), out});
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, place);
        }
        QVERIFY(!QFileInfo::exists(out));
    }

    void fromAndToOverruleExtensions() {
        const QString misnamed = fileOf("misnamed.scxml", readFile(doorChart()));
        const QString out = scratchPath("door.out");
        VERIFY_CONTAINS(runCli({"convert", misnamed, out, "--to", "dot"}).err, "looks like PlantUML");
        QCOMPARE(runCli({"convert", misnamed, out, "--from", "plantuml", "--to", "dot"}).status, 0);
        VERIFY_CONTAINS(QString::fromStdString(readFile(out)), "digraph");
    }

    void joinsGraphWalkerFilesAtTheirSharedStates() {
        const QString folder = scratchPath("site");
        QVERIFY(QDir().mkpath(folder));
        const auto model = [](const std::string& name, const std::string& target) {
            return "{'models': [{'name': '" + name + "', 'vertices': [{'id': 'v', 'sharedState': 'Home'}],\n" +
                   "'edges': [{'id': 'e', 'sourceVertexId': 'v', 'targetVertexId': '" + target + "'}]}]}";
        };
        const auto save = [](const QString& name, std::string text) {
            std::ranges::replace(text, '\'', '"');
            return fileOf("site/" + name, text);
        };
        const QString shop = save("a.json", model("Shop", "v"));
        const QString cart = save("b.json", model("Cart", "v"));
        save("settings.json", "{}");
        QCOMPARE(runCli({"check", folder, "--json"}).json()["transitions"].toInt(), 4);
        QCOMPARE(runCli({"convert", shop, cart, scratchPath("site.efsm")}).status, 0);
        VERIFY_CONTAINS(QString::fromStdString(readFile(scratchPath("site.efsm"))), "switch_to_Cart");
        const QString broken = save("c.json", model("Pay", "w"));
        VERIFY_CONTAINS(runCli({"check", folder}).err, "c.json:2: the edge 'e'");
        VERIFY_CONTAINS(runCli({"convert", shop, cart, broken}).err, "may be one of the models");
        VERIFY_CONTAINS(runCli({"convert", folder, cart}).err, "it is the model itself");
        VERIFY_CONTAINS(runCli({"check", save("c.json", "{'models':\n[,")}).err, "c.json:2: not valid JSON");
    }

    void countsATimeOutAsOneTransition() {
        const QString timed = fileOf("timed.puml", "[*] --> A\nA --> B : after(5s)\n");
        QCOMPARE(runCli({"check", timed, "--json"}).json()["transitions"].toInt(), 1);
    }

    void convertKeepsItsSource() {
        const QString door = doorChart();
        const std::string before = readFile(door);
        QCOMPARE(runCli({"convert", door, door}).status, 2);
        QCOMPARE(readFile(door), before);
    }
};

PATHFRONT_SUITE(FormatsTest)

} // namespace pathfront::testing

#include "formats_test.moc"
