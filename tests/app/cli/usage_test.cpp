#include "core/io/files.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace pathfront::testing {

class UsageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void tellsItsVersionAndOptions() {
        QCOMPARE(runCli({"--version"}).out, "pathfront-cli " PATHFRONT_VERSION "\n");
        const Outcome help = runCli({"front", "--help"});
        QCOMPARE(help.status, 0);
        VERIFY_CONTAINS(help.out, "(default 3.75)");
    }

    void refusesBadUsage_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, const char* message) {
            QTest::addRow("(%s)", arguments) << arguments << message;
        };
        row("", "simulate");
        row("frnt MODEL", "did you mean 'front'?");
        row("check", "MODEL is required");
        row("check MODEL other", "unexpected argument 'other'");
        row("check missing.efsm", "cannot read 'missing.efsm'");
        row("simulate MODEL --input coin", "did you mean '--inputs'?");
        row("simulate MODEL --inputs creat", "did you mean 'create'?");
        row("simulate MODEL --inputs setPrice(0)", "--inputs: ");
        row("deps MODEL --control ntsdc", "not one of ntscd, nticd, unticd");
        row("front MODEL --target T8", "did you mean 't8'?");
        row("front MODEL --runs 0", "--runs: '0' is not a whole number from 1 to 100000");
        row("front MODEL --runs 1.000", "--runs: '1.000' is not");
        row("front MODEL --runs 1 --runs 2", "--runs takes exactly one value");
        row("front MODEL --runs", "--runs takes exactly one value");
        row("front MODEL --seed -1", "--seed: '-1' is not");
        row("front MODEL --evaluations 1e30", "--evaluations: '1e30' is not");
        row("front MODEL --tau 3,75", "--tau: '3,75' is not a number");
        row("front MODEL --tau nan", "--tau: 'nan' is not a number");
        row("front MODEL --time 0", "--time: '0' is not a number");
        row("front MODEL --evaluations 1e9 -o missing/folder/tests.json", "cannot write 'missing/folder/tests.json'");
    }

    void refusesBadUsage() {
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        const Outcome outcome =
            runCli(arguments.split(' ', Qt::SkipEmptyParts).replaceInStrings("MODEL", vendingPath()));
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
    }

    void neverOverwritesTheModel() {
        const QString model = scratchModel("precious.efsm", "state S initial\n");
        QVERIFY(QFile::link(model, scratchPath("alias.json")));
        const Outcome outcome = runCli({"check", model, "-o", scratchPath("alias.json")});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "it is the model");
        QVERIFY(readFile(model) == "efsm 1\nstate S initial\n");
    }

    void writesToStandardOutputByName() {
        for (const char* name : {"/dev/stdout", "-"}) {
            QCOMPARE(runCli({"check", vendingPath(), "-o", name}).json()["states"].toInt(), 7);
        }
    }

    void keepsControlCharactersFromTheTerminal() {
        const QString model = scratchModel(
            "odd\x1b[2J.efsm", "input go\nstate \"\\u001b[2J\\u009b\" initial\n"
                               "\"\\u0007\\u007f\\u202e\": \"\\u001b[2J\\u009b\" -> \"\\u001b[2J\\u009b\" on go\n");
        const QRegularExpression control(R"([\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}])");
        for (const QStringList& arguments :
             {QStringList{"simulate", model, "--inputs", "go"}, QStringList{"deps", model, "--json"},
              QStringList{"deps", model, "--target", "\r"}, QStringList{"front", model, "--evaluations", "100"}}) {
            const Outcome outcome = runCli(arguments);
            VERIFY_CONTAINS(outcome.out + outcome.err, "\\u00");
            QVERIFY(!(outcome.out + outcome.err).contains(control));
        }
        const QJsonDocument json = runCli({"simulate", model, "--inputs", "go", "--json"}).json();
        QCOMPARE(json["tests"][0]["steps"][0]["state"].toString(), "\x1b[2J\u009b");
    }
};

PATHFRONT_SUITE(UsageTest)

} // namespace pathfront::testing

#include "usage_test.moc"
