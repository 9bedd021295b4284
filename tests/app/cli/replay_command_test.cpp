#include "core/io/files.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

namespace pathfront::testing {

class ReplayCommandTest : public QObject {
    Q_OBJECT

    const QString model_ = sourcePath("models/login.efsm");
    const QString wrong_ = sourcePath("examples/logs/login.jsonl");

    Outcome replayInput(const QByteArray& log, bool ends, const QStringList& options = {}) const {
        QProcess process;
        process.start(PATHFRONT_CLI, QStringList{"replay", model_, "-"} + options);
        process.write(log);
        if (ends) {
            process.closeWriteChannel();
        }
        return outcomeOf(process);
    }

    static QString xml() { return QString::fromStdString(readFile(scratchPath("log.xml"))); }

private Q_SLOTS:

    void theManualsExampleIsWhatIsPrinted() {
        const Outcome outcome = runCli({"replay", model_, wrong_});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, "At line 6");
        VERIFY_CONTAINS(QString::fromStdString(sourceText("docs/logs.md")), outcome.out);
        QCOMPARE(runCli({"replay", model_, wrong_, "--tolerance", "1min"}).status, 0);
        QCOMPARE(runCli({"replay", model_, sourcePath("examples/logs/login.csv")}).status, 0);
    }

    void reportsNameTheLine() {
        const QJsonDocument json =
            runCli({"replay", model_, wrong_, "--json", "--junit", scratchPath("log.xml")}).json();
        QCOMPARE(json["outcome"], "failed");
        QCOMPARE(json["failure"]["line"], 6);
        QCOMPARE(json["failure"]["case"], "bob");
        QCOMPARE(json["failure"]["allowed"], "noCodePending");
        QCOMPARE(json["failure"]["way"][1]["fired"], QJsonArray{"goodPassword"});
        QCOMPARE(json["coverage"]["fired"]["goodPassword"], 2);
        VERIFY_CONTAINS(xml(), R"(<failure type="failed" message="failed: the model does not allow line 6">)");
    }

    void aStreamIsJudgedAsItComes() {
        QCOMPARE(replayInput("input,args,outputs\nsignIn,wrong,locked\n", false).status, 1);
    }

    void whatWasNotCheckedIsNoPass() {
        const Outcome empty = replayInput("", true, {"--junit", scratchPath("log.xml")});
        QCOMPARE(empty.status, 3);
        VERIFY_CONTAINS(empty.out, "inconclusive: the log is empty");
        VERIFY_CONTAINS(xml(), R"(failures="1")");
        const Outcome crowded = runCli({"replay", model_, sourcePath("examples/logs/login.csv"), "--cases", "1",
                                        "--junit", scratchPath("log.xml")});
        QCOMPARE(crowded.status, 3);
        VERIFY_CONTAINS(crowded.out, R"(Not judged from line 4, case "ann")");
        VERIFY_CONTAINS(xml(), "<skipped");
    }

    void badInputHasStatusTwo() {
        const Outcome bad = replayInput("input,args\nsignIn,a\nsignOn,b\n", true);
        QCOMPARE(bad.status, 2);
        VERIFY_CONTAINS(bad.err, "standard input:3: the model has no input 'signOn'; did you mean 'signIn'?");
        VERIFY_CONTAINS(runCli({"replay", model_, scratchPath("missing.jsonl")}).err, "cannot read");
        VERIFY_CONTAINS(runCli({"replay", model_, sourcePath("models")}).err, "it is a folder");
        VERIFY_CONTAINS(runCli({"replay", model_, wrong_, "--tolerance", "soon"}).err, "--tolerance");
        writeFile(scratchPath("own.csv"), "input\nsignOut\n");
        VERIFY_CONTAINS(runCli({"replay", model_, scratchPath("own.csv"), "--junit", scratchPath("own.csv")}).err,
                        "will not write");
    }
};

PATHFRONT_SUITE(ReplayCommandTest)

} // namespace pathfront::testing

#include "replay_command_test.moc"
