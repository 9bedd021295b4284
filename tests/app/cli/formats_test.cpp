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

    /// By name: all that the model says of each transition.
    static QMap<QString, QString> transitionsOf(const QString& name, const QString& text) {
        const QString model = scratchPath(name + ".efsm");
        const Outcome converted = runCli({"convert", fileOf(name, text.toStdString()), model});
        QMap<QString, QString> transitions;
        for (const QString& line : QString::fromStdString(converted.status == 0 ? readFile(model) : "").split(u'\n')) {
            if (line.section(u' ', 0, 0).endsWith(u':')) {
                transitions[line.section(u':', 0, 0)] = line;
            }
        }
        return transitions;
    }

private Q_SLOTS:

    void aNewArrowRenamesNothing_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("arrow");
        QTest::addColumn<QString>("names");
        QTest::newRow("plain.puml") << "@startuml\n[*] --> A\n%1A --> B : go\nB --> A : back\n@enduml\n"
                                    << "A --> A : ping\n"
                                    << "A_go_B B_back_A";
        QTest::newRow("guards.puml") << "@startuml\n[*] --> A\n%1A --> B : go(n) [n < -1]\nA --> B : go(n) [n < 1]\nA "
                                        "--> B : go(n) [else]\n@enduml\n"
                                     << "A --> B : go(n) [n == 7]\n"
                                     << "A_go_B_else A_go_B_if_n_below_1 A_go_B_if_n_below_minus_1";
        QTest::newRow("second.mmd") << "stateDiagram-v2\n[*] --> A\n%1A --> B : go\n"
                                    << "A --> B : go(n) [n > 1]\n"
                                    << "A_go_B";
        QTest::newRow("marks.dot") << "digraph { __start0 -> 1; %1 1 -> 2 [label=\"vol+\"]; 1 -> 2 [label=\"vol-\"]; 2 "
                                      "-> 1 [label=\"key up\"] }"
                                   << "1 -> 2 [label=vol];" << "s1_vol_minus_2 s1_vol_plus_2 s2_key_up_1";
        QTest::newRow("table.csv") << "from,event,to,name\n%1A,go,B,\nB,back,A,A_go_B\n"
                                   << "A,ping,A,\n"
                                   << "A_go_B A_go_B_2";
        QTest::newRow("regions.scxml")
            << "<scxml xmlns='http://www.w3.org/2005/07/scxml'><parallel id='P'><state id='L'><state id='A'>%1"
               "<transition event='go' target='B'/></state><state id='B'/></state><state id='R'><state id='X'>"
               "<transition event='up' target='Y'/></state><state id='Y'/></state></parallel></scxml>"
            << "<transition event='ping' target='B'/>" << "A_go_B X_up_Y";
    }

    void aNewArrowRenamesNothing() {
        QFETCH(QString, text);
        QFETCH(QString, arrow);
        const auto before = transitionsOf(QTest::currentDataTag(), text.arg(""));
        const auto after = transitionsOf(QTest::currentDataTag(), text.arg(arrow));
        QTEST(before.keys().join(u' '), "names");
        QVERIFY(after.size() > before.size());
        for (const QString& name : before.keys()) {
            QCOMPARE(after[name], before[name]);
        }
    }

    void anArrowKeepsItsOriginWhenARivalIsAdded() {
        const QString text =
            "@startuml\n[*] --> P\nstate P {\n[*] --> A\nA --> B : on\n}\n%1P --> Z : end(n) [n > 1]\n@enduml\n";
        for (const char* arrow : {"", "P --> Z : end(n) [n == 0]\n"}) {
            VERIFY_CONTAINS(transitionsOf("nested.puml", text.arg(arrow))["P_end_Z_if_n_above_1"],
                            "@from:P_end_Z_if_n_above_1");
        }
    }

    void anUnguardedRivalDoesNotRenameAnArrow() {
        const QString text = "@startuml\n[*] --> A\nA --> B : go\n%1@enduml\n";
        for (const char* arrow : {"", "A --> C : go\n"}) {
            QVERIFY(transitionsOf("rival.puml", text.arg(arrow)).contains("A_go_B"));
        }
    }

    void longGuardsThatBeginAlikeGiveShortNamesThatDiffer() {
        const QString arrow = "A --> B : go [the card that the customer holds against the reader is %1]\n";
        const QStringList both =
            transitionsOf("long.puml", "@startuml\n" + arrow.arg("red") + arrow.arg("blue") + "@enduml\n").keys();
        const QString second =
            transitionsOf("long.puml", "@startuml\n" + arrow.arg("blue") + "@enduml\n").keys().value(0);
        QVERIFY(both.size() == 2 && both.contains(second) && !both.contains(second + "_2"));
        QVERIFY2(second.size() <= 42, qPrintable(second));
    }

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
        QCOMPARE(runCli({"check", folder, "--json"}).json()["transitions"].toInt(), 2);
        QCOMPARE(runCli({"convert", shop, cart, scratchPath("site.efsm")}).status, 0);
        VERIFY_CONTAINS(QString::fromStdString(readFile(scratchPath("site.efsm"))), "@from:Shop/v/ @from:Cart/v/");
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
