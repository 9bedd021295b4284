#include "core/formats/import_model.h"
#include "core/io/files.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"

#include <QClipboard>
#include <QDir>
#include <QFileInfo>

namespace pathfront::testing {

class ImportingTest : public QObject {
    Q_OBJECT

    static constexpr const char* kDoor = "@startuml\n[*] --> Shut\nShut --> Open : push [the card is valid]\n"
                                         "Open --> Shut : pull\n@enduml\n";

private Q_SLOTS:

    void reportLeadsToTheElement() {
        Driver user;
        user.answerFileDialog(user.write("door.puml", kDoor));
        user.press(QKeySequence::Open);
        QTRY_VERIFY(user.window.windowTitle().startsWith("door.puml"));
        user.waitForDiagram();
        QVERIFY(user.shows("Imported from PlantUML"));
        user.clickRow("Assumptions", static_cast<int>(user.column("Assumptions", 0).indexOf("3")));
        const SyntaxTree::Entry* chosen = user.workspace.document.syntax()->find(user.workspace.selection.single());
        QVERIFY(chosen != nullptr);
        QCOMPARE((*chosen)->target.text, "Open");

        user.click("Hide the import report");
        QVERIFY(!user.shows("Imported from"));
        user.click("Import Report");
        QVERIFY(user.shows("Imported from"));
        user.openText("gate.efsm", kGateModel);
        QVERIFY(!user.shows("Imported from"));
    }

    void joinsTheModelsOfAFolder() {
        Driver user;
        QVERIFY(QDir(user.folder.path()).mkdir("site"));
        for (const QString name : {"site/cart.json", "site/shop.json"}) {
            user.write(name, R"({"vertices": [{"id": "v", "sharedState": "Home"}]})");
        }
        user.window.openAll({user.folder.filePath("site")});
        QTRY_VERIFY(user.shows("Imported from GraphWalker"));
        QVERIFY(user.text().find("@from:cart/v/ @from:shop/v/") != std::string::npos);
        QVERIFY(user.column("Assumptions", 0).contains("cart.json:1"));

        user.answerFileDialog(user.folder.filePath("site/shop.json"));
        user.answerMessage(QMessageBox::Yes); // the dialog's own question about replacing a file
        user.answerMessage(QMessageBox::Ok);
        user.chooseFromMenu({"File", "Export Model As", "GraphWalker JSON…"});
        QVERIFY(user.messages.last().contains("that it comes from"));
    }

    void joinsLooseFilesOnlyIfTheyShareStates() {
        Driver user;
        const char* const part = R"({"vertices": [{"id": "v", "sharedState": "Home"}]})";
        const QStringList parts{user.write("cart.json", part), user.write("shop.json", part)};
        QVERIFY(!belongTogether({parts[0], user.write("other.json", R"({"vertices": [{"id": "v"}]})")}));
        QVERIFY(!belongTogether(parts + QStringList{user.write("door.puml", kDoor)}));
        user.window.openAll(parts);
        QTRY_VERIFY(user.shows("Imported from GraphWalker"));
        QVERIFY(user.text().find("@from:cart/v/ @from:shop/v/") != std::string::npos);
        QVERIFY(user.window.isWindowModified());
    }

    void aCrowdedStatechartIsOnlyTidied() {
        Driver user;
        user.openText(
            "near.dot",
            R"(digraph { subgraph cluster_on { label=On; a [pos="70,0"]; b [pos="0,0"] } a -> b [label=aLongInputName] })");
        QTRY_VERIFY(user.shows("Tidied"));
        QVERIFY(!user.window.isWindowModified());
    }

    void aCrowdedDiagramIsLaidOutAfresh() {
        const auto withGap = [](int gap) {
            return "digraph { a [pos=\"0,0\"]; b [pos=\"" + std::to_string(gap) +
                   ",0\"]; a -> b [label=aLongInputName] }";
        };
        Driver user;
        user.openText("near.dot", withGap(70));
        QTRY_VERIFY(user.shows("Laid out afresh"));
        QVERIFY(!user.window.isWindowModified());
        QCOMPARE(user.workspace.document.undoStack().count(), 1);

        user.openText("far.dot", withGap(600));
        QVERIFY(!user.shows("Laid out afresh"));
        QCOMPARE(user.workspace.document.undoStack().count(), 0);
    }

    void savingNeverWritesTheSource() {
        Driver user;
        user.openText("door.txt", kDoor);
        const QString source = user.folder.filePath("door.txt");
        QCOMPARE(user.preferences.recentFiles().first(), source);
        user.answerFileDialog(source);
        user.answerMessage(QMessageBox::Yes); // the dialog's own question about replacing a file
        user.answerMessage(QMessageBox::Ok);
        user.press(QKeySequence::Save);
        QVERIFY(user.messages.last().contains("imported from"));

        user.answerFileDialog(user.folder.filePath("door.scxml"));
        user.answerMessage(QMessageBox::Ok);
        user.press(QKeySequence::Save);
        QVERIFY(user.messages.last().contains("Export Model As"));

        user.answerFileDialog(user.folder.filePath("door"));
        user.press(QKeySequence::Save);
        QCOMPARE(readFile(user.folder.filePath("door.efsm")), user.text());
        QCOMPARE(readFile(source), kDoor);
        QVERIFY(user.window.windowTitle().startsWith("door.efsm"));
    }

    void pastesOnTheWelcomePageAndOnTheCanvas() {
        Driver user;
        QGuiApplication::clipboard()->setText(kDoor);
        user.press(QKeySequence::Paste);
        QTRY_VERIFY(user.shows("Imported from PlantUML"));
        QVERIFY(user.window.isWindowModified());
        user.waitForDiagram();

        QGuiApplication::clipboard()->setText("digraph { a -> b [label=go] }");
        user.answerMessage(QMessageBox::Discard);
        user.press(QKeySequence::Paste);
        QTRY_VERIFY(user.shows("Imported from Graphviz DOT"));
    }

    void aRefusalKeepsWhatIsOpen() {
        Driver user;
        user.openText("gate.efsm", kGateModel);
        user.answerMessage(QMessageBox::Ok);
        user.window.open(user.write("cut.scxml", "<scxml>\n<state id='a'"));
        QTRY_COMPARE(user.messages.size(), 1);
        QVERIFY(user.messages.first().contains("cut.scxml:2: "));
        QCOMPARE(user.text(), kGateModel);
    }

    void exportsAndKeepsItsOwnFile() {
        Driver user;
        user.openText("lamp.efsm", "efsm 1\ninput press\nstate Off initial\nstate On\nt1: Off -> On on press\n"
                                   "t2: On -> Off on press\n");
        user.answerFileDialog(user.folder.filePath("lamp"));
        user.chooseFromMenu({"File", "Export Model As", "SCXML…"});
        QTRY_VERIFY(QFileInfo::exists(user.folder.filePath("lamp.scxml")));
        QCOMPARE(user.workspace.document.fileName(), "lamp.efsm");
        user.openText("again.scxml", readFile(user.folder.filePath("lamp.scxml")));
        QCOMPARE(user.workspace.document.machine()->model().transitions.size(), 2U);
    }
};

PATHFRONT_SUITE(ImportingTest)

} // namespace pathfront::testing

#include "importing_test.moc"
