#include "core/generate/suites/replay.h"
#include "core/io/files.h"
#include "core/io/paths_file.h"
#include "core/io/tests_file.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/document/files/recovery_store.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pathfront::testing {

/// What users stored with an earlier version must open whole. The samples never change.
class StoredFilesTest : public QObject {
    Q_OBJECT

    static std::string stored(const QString& name) { return sourceText("tests/stored/0.1.0/" + name); }

    static QJsonValue jsonIn(const std::string& text) {
        return QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    }

    /// The place of something that `now` has lost or changed; empty if there is none. It may have gained fields.
    static QString lossIn(const QJsonValue& now, const QJsonValue& before, const QString& place = "/") {
        QString loss;
        if (before.isObject()) {
            for (const QString& key : before.toObject().keys()) {
                loss += lossIn(now[key], before[key], place + key + '/');
            }
        } else if (before.isArray() && now.isArray() && now.toArray().size() == before.toArray().size()) {
            for (qsizetype i = 0; i < before.toArray().size(); ++i) {
                loss += lossIn(now[i], before[i], place + QString::number(i) + '/');
            }
        } else if (now != before) {
            loss = place + ' ';
        }
        return loss;
    }

private Q_SLOTS:

    void aModelKeepsItsLayout() {
        const SyntaxTree syntax(stored("kiosk.efsm"));
        QVERIFY(compile(syntax).problems.empty());
        std::map<std::string, std::vector<Point>> points;
        for (const SyntaxTree::Entry& entry : syntax.entries()) {
            if (entry.inLayout) {
                points[entry->name.text] = entry->points;
                if (entry->labelAt) {
                    points[entry->name.text].push_back(*entry->labelAt);
                }
            }
        }
        QVERIFY(points["At the till"] == std::vector<Point>({{400.5, 240}}));
        QVERIFY(points["Closed"] == std::vector<Point>({{-120, 240}}));
        QVERIFY(points["take"] == std::vector<Point>({{200, 20}, {380, 60}, {330, -20}}));
    }

    void aModelStillDoesWhatItsTestsExpect() {
        const MachineRef machine = machineOf(stored("kiosk.efsm"));
        const TestSuite suite = parseTests(stored("kiosk.tests.json"));
        QCOMPARE(suite.tests.size(), 2);
        for (const TestCase& test : suite.tests) {
            QVERIFY2(replay(machine, test).status == Replay::Status::Unchanged, test.name.c_str());
        }
    }

    void testsOpenWithTheirModelAndLoseNothing() {
        const std::string tests = stored("kiosk.tests.json");
        QCOMPARE(lossIn(jsonIn(printTests(parseTests(tests))), jsonIn(tests)), "");

        Driver user;
        user.write("kiosk.tests.json", tests);
        user.openText("kiosk.efsm", stored("kiosk.efsm"));
        QTRY_COMPARE(user.workspace.suite.picks().size(), 2);
        QCOMPARE(user.text(), stored("kiosk.efsm"));
        QCOMPARE(user.workspace.suite.picks().back().test.note, "Ask Zoë first");
        const QJsonValue saved = jsonIn(printTests(user.workspace.suite.contents()));
        for (const char* part : {"tests", "goals", "team"}) {
            QCOMPARE(lossIn(saved[part], jsonIn(tests)[part]), "");
        }
    }

    // Only users' scripts read these, so what counts is that the same is still written.
    void pathsAreWrittenAsBefore() {
        const MachineRef machine = machineOf(stored("kiosk.efsm"));
        const QJsonValue before = jsonIn(stored("kiosk.paths.json"));
        std::vector<TransitionPath> paths;
        for (const QJsonValue entry : before["paths"].toArray()) {
            paths.push_back(
                parsePath(machine->model(), entry["path"].toVariant().toStringList().join(',').toStdString()));
        }
        QCOMPARE(paths.size(), 3);
        PathsText again;
        for (const TransitionPath& path : paths) {
            again.add(machine->model(), path);
        }
        QCOMPARE(lossIn(jsonIn(again.text()), before), "");
    }

    void unsavedWorkIsRecovered() {
        QDir(recoveryFolder()).removeRecursively();
        QVERIFY(QDir().mkpath(recoveryFolder()));
        writeFile(recoveryFolder() + "/crash.unsaved", stored("crash.unsaved"));
        const auto tidy = qScopeGuard([] { QDir(recoveryFolder()).removeRecursively(); });
        Driver user;
        user.window.offerRecovery();
        Driver::waitUntil([&] { return user.shows("ended with unsaved work"); });
        QCoreApplication::processEvents();
        user.click("Recover");

        const QString model = QString::fromStdString(stored("kiosk.efsm"));
        QCOMPARE(user.text(), QString(model).replace("PRICE = 20", "PRICE = 20 // not saved yet").toStdString());
        QVERIFY(user.workspace.document.path().endsWith("/kiosk.efsm"));
        std::vector<TestCase> tests = parseTests(stored("kiosk.tests.json")).tests;
        tests.back().note = "Not saved yet";
        QVERIFY(user.workspace.suite.contents().tests == tests);
        QVERIFY(user.workspace.document.isModified() && user.workspace.suite.isModified());
    }

    void settingsAreRemembered() {
        const auto tidy = qScopeGuard([] { QSettings().clear(); });
        QSettings().sync();
        QVERIFY(QDir().mkpath(QFileInfo(QSettings().fileName()).path()));
        writeFile(QSettings().fileName(), stored("settings.conf"));
        QSettings().sync();

        Preferences preferences;
        QCOMPARE(preferences.theme(), Theme::Dark);
        QCOMPARE(preferences.recentFiles().size(), 2);
        QVERIFY(preferences.recentFiles().front().endsWith("/a, b é.efsm"));
        QCOMPARE(preferences.paneArrangement().value("text"), true);
        QVERIFY(QWidget().restoreGeometry(preferences.windowGeometry()));
    }
};

PATHFRONT_SUITE(StoredFilesTest)

} // namespace pathfront::testing

#include "stored_test.moc"
