#include "app/cli/interrupts.h"

#include "app/cli/command.h"
#include "core/model/input_error.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <csignal>

#include <sys/time.h>
#include <unistd.h>

namespace pathfront::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// How long after a stop a command that has nothing to keep may still come to its usual end.
constexpr std::chrono::milliseconds kGrace(800);
constexpr Clock::time_point kNever = Clock::time_point::max();

std::atomic<Clock::time_point> firstInterrupt = kNever;
Clock::time_point deadline = kNever;

void noteInterrupt(int signal) {
    Clock::time_point first = kNever;
    if (firstInterrupt.compare_exchange_strong(first, Clock::now())) {
        std::signal(SIGPIPE, SIG_IGN); // whoever reads the messages may have gone, and a file must still be written
    } else if (Clock::now() - first > std::chrono::seconds(1)) { // sooner than that, it is often the same one twice
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

[[noreturn]] void giveUp(std::string_view message) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(static_cast<int>(ExitStatus::AnswerIsNo));
}

void giveUpReading(int /*signal*/) {
    giveUp("pathfront-cli: stopped at the time limit, before the files had been read\n");
}

/// Zero switches it off.
void setAlarm(std::chrono::microseconds delay) {
    using namespace std::chrono_literals;
    const itimerval timer{.it_value = {delay / 1s, (delay % 1s).count()}};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

} // namespace

void limitTime(double seconds) {
    const auto limit = std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
    deadline = Clock::now() + limit;
    std::signal(SIGALRM, giveUpReading);
    setAlarm(limit + kGrace);
}

void catchInterrupts() {
    setAlarm({});
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
    if (struct sigaction hangUp{}; sigaction(SIGHUP, nullptr, &hangUp) == 0 && hangUp.sa_handler != SIG_IGN) { // nohup
        std::signal(SIGHUP, noteInterrupt);
    }
}

bool interrupted(std::chrono::milliseconds ago) {
    return std::min(firstInterrupt.load(), deadline) <= Clock::now() - ago;
}

bool wasSignalled() {
    return firstInterrupt.load() < deadline;
}

const char* earlyEnding() {
    return wasSignalled() ? "; interrupted" : "; stopped at the time limit";
}

void giveUpIfLate(const std::function<void()>& tidy) {
    if (interrupted(kGrace)) {
        tidy();
        giveUp(fmt::format("pathfront-cli: nothing had been found{}\n", earlyEnding()));
    }
}

Job::Status runInterruptibly(std::optional<double> seconds, const std::function<void(const std::stop_token&)>& work,
                             std::chrono::milliseconds grace) {
    catchInterrupts();
    Job job(1, seconds, [&](Job& self) { work(self.stopToken()); });
    while (!job.waitFor(std::chrono::milliseconds(50))) {
        if (interrupted(grace)) {
            job.stop();
        }
    }
    if (!job.status().failure.empty()) {
        throw InputError("the search could not go on: " + job.status().failure);
    }
    return job.status();
}

} // namespace pathfront::cli
