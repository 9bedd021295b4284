#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

#include <fmt/format.h>

#include <csignal>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace pathfront::testing {
namespace {

constexpr int kLongWaitMs = 60'000;

/// Z3 4.8 neither counts its work on a round value for `hard`, nor can it be interrupted there.
QString stubbornModel() {
    return scratchModel("stubborn.efsm", R"(input set(z: real in 0.0..3.0)
input go
state A initial
easy: A on go
hard: A on set [z * z * (z % 0.000000001) == 0.0000000007]
)");
}

/// Spacer proves that `never` cannot fire, and the search for the last three goes on long after that.
QString inductiveModel() {
    return scratchModel("inductive.efsm", R"(var x: int
var y: int
var q: int
input a(k: int in 1..9)
input b
input g
state S initial
up: S on a / x += k; y += k; q = (q * 31 + k) % 1000003
never: S on b [x != y]
far: S on g [q == 777777 && x == 400000]
farther: S on g [q == 555555 && x == 500000]
farthest: S on g [q == 333333 && x == 600000]
)");
}

QByteArray aboutProcess(qint64 pid, const QString& name) {
    QFile file(QStringLiteral("/proc/%1/%2").arg(pid).arg(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The fields of /proc/PID/stat after the name: state, parent and so on.
QByteArrayList statusOfProcess(qint64 pid) {
    const QByteArray line = aboutProcess(pid, "stat");
    return line.isEmpty() ? QByteArrayList() : line.mid(line.lastIndexOf(')') + 2).split(' ');
}

bool isAlive(qint64 pid) {
    return statusOfProcess(pid).value(0, "Z") != "Z";
}

/// The command line, in a process group of its own as a shell would start it.
class RunningCli {
public:
    explicit RunningCli(
        const QStringList& arguments, const std::function<void()>& prepare = [] {},
        const QString& program = PATHFRONT_CLI) {
        process_.setChildProcessModifier([prepare] {
            setpgid(0, 0);
            std::signal(SIGHUP, SIG_DFL);
            std::signal(SIGPIPE, SIG_DFL);
            prepare();
        });
        process_.start(program, arguments);
        process_.waitForStarted();
    }

    pid_t pid() const { return static_cast<pid_t>(process_.processId()); }

    /// Waits for a child that has worked for a tenth of a second. Throws if none comes.
    pid_t busyHelper() const {
        pid_t found = 0;
        const auto look = [&] {
            for (const QString& entry : QDir("/proc").entryList({"[1-9]*"})) {
                constexpr int kUserTime = 11;
                const QByteArrayList fields = statusOfProcess(entry.toInt());
                if (fields.value(1).toInt() == pid() && fields.value(kUserTime).toInt() >= sysconf(_SC_CLK_TCK) / 10) {
                    found = entry.toInt();
                }
            }
            return found != 0;
        };
        if (pid() == 0 || !QTest::qWaitFor(look, kLongWaitMs)) {
            throw std::runtime_error("no helper was at work");
        }
        return found;
    }

    /// Waits for a helper, and suspends it, so that it answers nothing and heeds no request.
    pid_t stuckHelper() const {
        const pid_t helper = busyHelper();
        kill(helper, SIGSTOP);
        return helper;
    }

    bool endsWithin(int milliseconds) { return process_.waitForFinished(milliseconds); }

    Outcome outcome() { return outcomeOf(process_); }

private:
    QProcess process_;
};

QStringList statusesIn(const QJsonDocument& tests) {
    QStringList all;
    for (const auto& goal : tests["goals"].toArray()) {
        all << goal.toObject()["status"].toString();
    }
    return all;
}

QStringList statusesIn(const QString& path) {
    return statusesIn(QJsonDocument::fromJson(QByteArray::fromStdString(readFile(path))));
}

class StoppingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void endsByItselfWhereZ3DoesNot() {
        const Outcome outcome = runCli({"suite", stubbornModel(), "--cover", "transitions", "--json"});
        QCOMPARE(statusesIn(outcome.json()).value(0), "covered");
        QVERIFY(!outcome.json()["cutShort"].toBool());
    }

    void aSignalToTheGroupKeepsWhatWasFound_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("SIGINT") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
        QTest::newRow("SIGHUP") << SIGHUP;
    }

    void aSignalToTheGroupKeepsWhatWasFound() {
        QFETCH(const int, signal);
        const QString file = scratchPath(QStringLiteral("stopped%1.json").arg(signal));
        // Nobody reads its messages, as when the terminal has gone.
        RunningCli cli({"suite", stubbornModel(), "--cover", "transitions", "-o", file}, [] {
            std::array<int, 2> ends{};
            if (pipe(ends.data()) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDERR_FILENO) < 0) {
                std::abort();
            }
        });
        const pid_t helper = cli.stuckHelper();
        kill(-cli.pid(), signal);
        QCOMPARE(cli.outcome().status, 1);
        QVERIFY(!isAlive(helper));
        QVERIFY(loadTests(file).cutShort);
        QCOMPARE(statusesIn(file).value(1), "unknown");
    }

    void nohupIsRespected() {
        RunningCli cli({"suite", stubbornModel(), "--cover", "transitions"}, [] { std::signal(SIGHUP, SIG_IGN); });
        const pid_t helper = cli.stuckHelper();
        kill(-cli.pid(), SIGHUP);
        QVERIFY(!cli.endsWithin(300));
        QVERIFY(isAlive(helper));
        kill(cli.pid(), SIGTERM);
        QCOMPARE(cli.outcome().status, 1);
    }

    void theTimeLimitEndsAStuckSolver() {
        RunningCli cli({"suite", stubbornModel(), "--cover", "transitions", "--time", "5"});
        const pid_t helper = cli.stuckHelper();
        const Outcome outcome = cli.outcome();
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "stopped at the time limit");
        QVERIFY(!isAlive(helper));
    }

    void ctrlCAfterSpacerKeepsItsProof() {
        const Outcome outcome = interruptCli({"suite", inductiveModel(), "--cover", "transitions", "--threads", "2"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "interrupted");
        VERIFY_CONTAINS(outcome.out, "x == y always holds");
    }

    void aCrashOfTheSolverProvesNothing() {
        RunningCli cli({"suite", stubbornModel(), "--cover", "transitions", "--json"});
        kill(cli.busyHelper(), SIGKILL);
        const QStringList statuses = statusesIn(cli.outcome().json());
        QCOMPARE(statuses.value(0), "covered");
        QVERIFY(!statuses.contains("infeasible"));
    }

    void theSolverDoesNotOutliveAKill() {
        RunningCli cli({"suite", stubbornModel(), "--cover", "transitions"});
        const pid_t helper = cli.busyHelper();
        kill(cli.pid(), SIGKILL);
        QVERIFY(QTest::qWaitFor([&] { return !isAlive(helper); }, kLongWaitMs));
    }

    void aHelperEndsWhenNobodyReadsItsOutput() {
        // Its input stays open, so it would wait for ever.
        const auto hangUp = [] {
            std::array<int, 2> ends{};
            if (pipe(ends.data()) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDOUT_FILENO) < 0) {
                std::abort();
            }
        };
        const QDir folder = QFileInfo(PATHFRONT_CLI).dir();
        QCOMPARE(RunningCli({"parse"}, hangUp, folder.filePath("pathfront-graphviz")).outcome().status, 1);
        QCOMPARE(RunningCli({}, hangUp, folder.filePath("pathfront-picture")).outcome().status, 1);
    }

    void saysWhyTheSolverCannotStart() {
        const QDir folder(scratchPath("alone/bin"));
        const QString program = folder.filePath("pathfront-cli");
        QVERIFY(folder.mkpath(".") && QFile::copy(PATHFRONT_CLI, program));
        const auto run = [&] { return RunningCli({"suite", inductiveModel()}, [] {}, program).outcome(); };
        Outcome outcome = run();
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "pathfront-z3' could not be started: No such file");

        writeFile(folder.filePath("pathfront-z3"), "#!/bin/sh\necho no libz3 >&2\n");
        QVERIFY(QFile::setPermissions(folder.filePath("pathfront-z3"), QFile::ReadOwner | QFile::ExeOwner));
        outcome = run();
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "could not be started: it said 'no libz3'");
    }

    void theTimeLimitCoversReading() {
        const QString endless = scratchPath("pipe.efsm");
        QCOMPARE(mkfifo(QFile::encodeName(endless).constData(), S_IRUSR | S_IWUSR), 0);
        const Outcome outcome = runCli({"suite", endless, "--time", "0.1"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "before the files had been read");
    }

    void pathsThatWereCutShortAreNoSuccess() {
        const Outcome outcome =
            interruptCli({"paths", sourcePath("models/atm.efsm"), "--length", "100", "--limit", "1000000", "--json"});
        QCOMPARE(outcome.status, 1);
        QVERIFY(!outcome.json()["paths"].toArray().isEmpty());
    }

    void mutantsThatWereNotTriedAreNoSurvivors() {
        // No test shows a change to a sum, so each of those mutants is followed through every step.
        std::string sums;
        for (int i = 0; i < 300; ++i) {
            sums += fmt::format("x += {};", i + 2);
        }
        const QString model =
            scratchModel("sums.efsm", "var x: int\ninput a\nstate S initial\nt: S on a [x >= 0] / " + sums + "\n");
        const QString tests = scratchPath("sums.json");
        QCOMPARE(runCli({"simulate", model, "--inputs", QStringLiteral("a ").repeated(20'000), "-o", tests}).status, 0);
        const Outcome outcome = interruptCli({"mutate", model, tests, "--json"});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.json()["cutShort"].toBool());
        QCOMPARE(outcome.json()["survivors"][0]["status"].toString(), "unknown");
    }

    void aModelWithoutMutantsIsNoSuccess() {
        const QString model = scratchModel("bare.efsm", "input a\nstate S initial\n");
        const QString tests = scratchPath("bare.json");
        QCOMPARE(runCli({"simulate", model, "--inputs", "a", "-o", tests}).status, 0);
        const Outcome outcome = runCli({"mutate", model, tests});
        QCOMPARE(outcome.status, 1);
        QVERIFY(!outcome.err.contains("100"));
    }

    void frontAndMutateTellWhatAFaultBlocks() {
        const QString model = scratchModel("blocked.efsm", R"(var n: int
input a
output o
state A initial
state B
first: A -> B on a / n = 1 / n
second: B on a / emit o
)");
        const Outcome front = runCli({"front", model});
        QCOMPARE(front.status, 1);
        VERIFY_CONTAINS(front.err, "second is blocked");
        const QString tests = scratchPath("blocked.json");
        runCli({"suite", model, "-o", tests});
        const Outcome mutate = runCli({"mutate", model, tests, "--prove", "--json"});
        QCOMPARE(mutate.status, 1);
        VERIFY_CONTAINS(mutate.out, R"("status": "blocked")");
        QCOMPARE(mutate.json()["faults"].toArray().size(), 1);
    }

    void tooLittleMemoryIsAMessage() {
#ifdef PATHFRONT_SANITIZED
        QSKIP("A sanitizer reserves terabytes of addresses.");
#endif
        const auto capAt = [](rlim_t mebibytes) {
            return [limit = rlimit{mebibytes << 20U, mebibytes << 20U}] { setrlimit(RLIMIT_AS, &limit); };
        };
        for (const rlim_t mebibytes : {150, 200, 300}) {
            const Outcome outcome =
                RunningCli({"front", vendingPath(), "--algorithm", "mgeo", "--threads", "1024", "--runs", "1000"},
                           capAt(mebibytes))
                    .outcome();
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, "there is not enough memory");
        }
    }
};

PATHFRONT_SUITE(StoppingTest)

} // namespace
} // namespace pathfront::testing

#include "stopping_test.moc"
