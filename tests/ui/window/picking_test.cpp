#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/panels/suite/tests_model.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pathfront::testing {

class PickingTest : public QObject {
    Q_OBJECT

    static void pickShortest(Driver& user, std::string_view target) {
        if (!user.workspace.document.isOpen()) {
            user.openText("gate.efsm", kGateModel);
        }
        user.clickTransition(target);
        user.runBriefly();
        user.clickPoint(0);
        user.click("Pick");
    }

private Q_SLOTS:

    void testsFromDifferentSearchesEachRecordTheirOwn() {
        Driver user;
        pickShortest(user, "open");
        user.setOption("Seed", "7");
        pickShortest(user, "pay");
        user.answerFileDialog(user.folder.filePath("both.json"));
        user.press(Qt::CTRL | Qt::Key_T);

        const auto file =
            QJsonDocument::fromJson(QByteArray::fromStdString(readFile(user.folder.filePath("both.json"))));
        QVERIFY(file["seed"].isUndefined());
        QCOMPARE(file["goals"].toArray().size(), 2);
        QCOMPARE(file["tests"][0]["seed"].toInt(), 1);
        QCOMPARE(file["tests"][1]["seed"].toInt(), 7);
        QCOMPARE(file["tests"][1]["options"]["evaluations"].toInt(), 20000);
    }

    void aPickIsStillMarkedWhenASearchFindsItAgain() {
        Driver user;
        pickShortest(user, "open");
        user.setOption("Seed", "2");
        user.runBriefly();
        QVERIFY(user.find<FrontChart>()->points().front().picked);
        user.clickPoint(0);
        user.click("Picked");
        QVERIFY(user.workspace.suite.picks().empty());
        QVERIFY(!user.window.isWindowModified());
    }

    void listsAndRemovesPicks() {
        Driver user;
        pickShortest(user, "open");
        pickShortest(user, "pay");
        user.press(Qt::CTRL | Qt::Key_4);
        QCOMPARE(user.column("Tests", TestsModel::TestName), QStringList({"open-1", "pay-1"}));
        user.clickRow("Tests", 0);
        QCOMPARE(user.workspace.highlight.path().size(), 3U);
        user.press(Qt::Key_Delete);
        QCOMPARE(user.column("Tests", TestsModel::TestName), QStringList("pay-1"));
        user.press(Qt::Key_Delete);
        QVERIFY(user.shows("No tests yet"));
        user.press(Qt::CTRL | Qt::Key_3);
        QVERIFY(!user.find<FrontChart>()->points().front().picked);
    }

    void quittingAsksAboutUnsavedPicks() {
        Driver user;
        pickShortest(user, "open");
        user.answerMessage(QMessageBox::Cancel);
        user.press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(user.window.isVisible());

        user.answerMessage(QMessageBox::Save);
        user.answerFileDialog(user.folder.filePath("kept.json"));
        user.press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(!user.window.isVisible());
        QCOMPARE(loadTests(user.folder.filePath("kept.json")).tests.size(), 1U);
    }

    void openingAnotherModelAsksAboutUnsavedPicks() {
        Driver user;
        pickShortest(user, "open");
        user.press(Qt::ALT | Qt::Key_Home);
        user.answerMessage(QMessageBox::Cancel);
        user.click("ATM");
        QTRY_COMPARE(user.messages.size(), 1);
        QCOMPARE(user.workspace.document.fileName(), "gate.efsm");
        QCOMPARE(user.workspace.suite.picks().size(), 1U);

        user.answerMessage(QMessageBox::Discard);
        user.openExample("ATM");
        QVERIFY(user.workspace.suite.picks().empty());
    }

    void aFailedSaveSaysWhyAndKeepsThePicks() {
        Driver user;
        pickShortest(user, "open");
        QDir(user.folder.path()).mkdir("gone");
        user.answerFileDialog(user.folder.filePath("gone/tests.json"));
        user.press(Qt::CTRL | Qt::Key_T);
        QVERIFY(QDir(user.folder.filePath("gone")).removeRecursively());
        pickShortest(user, "pay");

        user.answerMessage(QMessageBox::Save);
        user.answerMessage(QMessageBox::Ok);
        user.press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(user.messages.last().contains("gone/tests.json"));
        QVERIFY(user.window.isVisible());
        QVERIFY(user.window.isWindowModified());
        QCOMPARE(user.workspace.suite.picks().size(), 2U);
    }

    void neverSavesOverTheModel() {
        Driver user;
        pickShortest(user, "open");
        user.answerFileDialog(user.workspace.document.path());
        user.answerMessage(QMessageBox::Yes);
        user.answerMessage(QMessageBox::Ok);
        user.press(Qt::CTRL | Qt::Key_T);
        QVERIFY(user.messages.last().contains("is the model itself"));
        QCOMPARE(readFile(user.workspace.document.path()), kGateModel);
    }
};

PATHFRONT_SUITE(PickingTest)

} // namespace pathfront::testing

#include "picking_test.moc"
