#include "tests/speed/measure.h"

#include <QElapsedTimer>
#include <QFile>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

// POSIX, because QProcess tells neither the processor time nor the memory of a child.

namespace pathfront::speed {
namespace {

double millisecondsOf(const rusage& usage) {
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

[[noreturn]] void becomeProgram(const QStringList& command, const QString& folder, double capSeconds) {
    QByteArrayList words;
    std::vector<char*> arguments;
    for (const QString& word : command) {
        arguments.push_back(words.emplace_back(QFile::encodeName(word)).data());
    }
    arguments.push_back(nullptr);
    setpgid(0, 0);
    if (chdir(QFile::encodeName(folder).constData()) == 0) {
        dup2(creat("stdout", S_IRUSR | S_IWUSR), STDOUT_FILENO);
        dup2(creat("stderr", S_IRUSR | S_IWUSR), STDERR_FILENO);
        capThisProcess(capSeconds);
        execv(arguments.front(), arguments.data());
    }
    _exit(2);
}

Timing::End endOf(int status) {
    if (WIFSIGNALED(status)) {
        return WTERMSIG(status) == SIGPROF ? Timing::End::Capped : Timing::End::Failed;
    }
    return WEXITSTATUS(status) <= 1 ? Timing::End::Done : Timing::End::Failed;
}

} // namespace

Timing timeProgram(const QStringList& command, const QString& folder, double capSeconds) {
    QElapsedTimer clock;
    clock.start();
    const pid_t child = fork();
    if (child == 0) {
        becomeProgram(command, folder, capSeconds);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child) {
        return {};
    }
    kill(-child, SIGKILL); // its helpers
    return {.end = endOf(status),
            .processorMs = millisecondsOf(usage),
            .clockMs = static_cast<double>(clock.nsecsElapsed()) / 1e6,
            .megabytes = static_cast<double>(usage.ru_maxrss) / 1024};
}

void capThisProcess(double seconds) {
    constexpr double kPatience = 20; // by the clock, on a machine that may be busy
    const auto microseconds = static_cast<long>(seconds * 1e6);
    const itimerval timer{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
    alarm(static_cast<unsigned>(kPatience * (seconds + 1)));
}

double processMilliseconds() {
    rusage own{};
    rusage children{};
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return millisecondsOf(own) + millisecondsOf(children);
}

double threadMilliseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

} // namespace pathfront::speed
