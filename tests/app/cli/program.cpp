#include "tests/app/cli/program.h"

#include "core/io/files.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

#include <csignal>
#include <ctime>

#include <sys/resource.h>

namespace pathfront::testing {
namespace {

constexpr int kPatienceMs = 120'000;

} // namespace

Outcome outcomeOf(QProcess& process) {
    const bool ended = process.waitForFinished(kPatienceMs) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

Outcome runCli(const QStringList& arguments) {
    QProcess process;
    process.start(PATHFRONT_CLI, arguments);
    return outcomeOf(process);
}

Outcome runCappedCli(const QStringList& arguments) {
    QProcess process;
#ifndef PATHFRONT_SANITIZED // a sanitizer reserves terabytes of addresses, and is several times slower
    process.setChildProcessModifier([] {
        constexpr rlimit kMemory{rlim_t{1} << 30U, rlim_t{1} << 30U};
        constexpr rlimit kSeconds{20, 20};
        if (setrlimit(RLIMIT_AS, &kMemory) != 0 || setrlimit(RLIMIT_CPU, &kSeconds) != 0) {
            std::abort();
        }
    });
#endif
    process.start(PATHFRONT_CLI, arguments);
    return outcomeOf(process);
}

Outcome interruptCli(const QStringList& arguments) {
    QProcess process;
    process.start(PATHFRONT_CLI, arguments);
    clockid_t clock{};
    if (!process.waitForStarted() || clock_getcpuclockid(static_cast<pid_t>(process.processId()), &clock) != 0) {
        return {};
    }
    // Its processor time, so that a busy computer makes no difference.
    for (timespec used{}; clock_gettime(clock, &used) == 0 && used.tv_sec < 1;) {
        if (process.waitForFinished(20)) {
            return {};
        }
    }
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    return outcomeOf(process);
}

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString scratchModel(const QString& name, const std::string& declarations) {
    writeFile(scratchPath(name), "efsm 1\n" + declarations);
    return scratchPath(name);
}

QString vendingPath() {
    return sourcePath("models/vending.efsm");
}

} // namespace pathfront::testing
