#include "core/io/files.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace pathfront::testing {

class ExportCommandTest : public QObject {
    Q_OBJECT

    const QString tests_ = scratchPath("to-export.json");

    Outcome runExport(const QStringList& options) const {
        return runCli(QStringList{"export", vendingPath(), tests_} + options);
    }

private Q_SLOTS:

    void initTestCase() {
        QCOMPARE(runCli({"front", vendingPath(), "--target", "t3", "--target", "t8", "-o", tests_}).status, 0);
    }

    void printsChosenTests() {
        const Outcome outcome = runExport({"--format", "gherkin", "--test", "t8-1"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out.count("Scenario:"), 1);
        VERIFY_CONTAINS(outcome.out, "Then it outputs returnCoin");
    }

    void writesToAFolderOrAFile() {
        VERIFY_CONTAINS(runExport({"--format", "pytest", "-o", scratchPath("new/deep")}).err, "filling in");
        QVERIFY(QFileInfo::exists(scratchPath("new/deep/test_vending.py")));
        VERIFY_CONTAINS(runExport({"--format", "pytest", "-o", scratchPath("new/deep/test_more.py")}).err,
                        "Kept your adapter");
        QVERIFY(QFileInfo::exists(scratchPath("new/deep/test_more.py")));
    }

    void walksNameWhatTheConvertedModelHas() {
        const QString model = scratchModel(
            "door.efsm",
            "machine \"Front door\"\ninput \"push it\"\ninput push_it\nstate Shut initial\nstate \"Wide open\"\n"
            "\"the push\": Shut -> \"Wide open\" on \"push it\"\nn0: \"Wide open\" -> Shut after 1500ms\n");
        const QString tests = scratchPath("door.json");
        QCOMPARE(runCli({"simulate", model, "--inputs", "\"push it\" wait(1500)", "-o", tests}).status, 0);
        const QString written = scratchPath("door-model.json");
        QCOMPARE(runCli({"convert", model, written, "--to", "graphwalker"}).status, 0);
        const QJsonObject converted =
            QJsonDocument::fromJson(QByteArray::fromStdString(readFile(written)))["models"][0].toObject();
        QMap<QString, QString> names;
        for (const char* kind : {"vertices", "edges"}) {
            for (const QJsonValue element : converted[kind].toArray()) {
                names[element["id"].toString()] = element["name"].toString();
            }
        }
        const QJsonArray walk = runCli({"export", model, tests, "--format", "altwalker"}).json().array();
        QCOMPARE(walk.size(), 5);
        for (const QJsonValue step : walk) {
            QCOMPARE(step["modelName"].toString(), converted["name"].toString());
            QCOMPARE(step["name"].toString(), names.value(step["id"].toString(), "absent"));
        }
    }

    void noTestsGiveStatusOne() {
        writeFile(scratchPath("none.json"), R"({"format": "pathfront-tests", "version": 1, "tests": []})");
        for (const char* format : {"pytest", "csv", "altwalker"}) {
            const Outcome outcome = runCli(
                {"export", vendingPath(), scratchPath("none.json"), "--format", format, "-o", scratchPath("none")});
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err, "there is no test to export");
        }
    }

    void refusesBadUsage() {
        VERIFY_CONTAINS(runExport({"--format", "pytset"}).err, "pytest");
        VERIFY_CONTAINS(runExport({"--format", "csv", "--test", "t9-1"}).err, "has no test 't9-1'");
        QCOMPARE(runExport({"--format", "json", "-o", tests_}).status, 2);
    }
};

PATHFRONT_SUITE(ExportCommandTest)

} // namespace pathfront::testing

#include "export_command_test.moc"
