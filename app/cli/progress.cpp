#include "app/cli/progress.h"

#include "core/model/input_error.h"

#include <QByteArray>
#include <QtGlobal>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

#include <unistd.h>

namespace pathfront::cli {
namespace {

std::atomic<bool> interruptArrived = false;

void noteInterrupt(int /*signal*/) {
    interruptArrived = true;
}

} // namespace

void catchInterrupts() {
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
}

bool interrupted() {
    return interruptArrived;
}

const char* earlyEnding() {
    return interrupted() ? "; interrupted" : "; stopped at the time limit";
}

Job::Status runInterruptibly(std::optional<double> seconds, const std::function<void(const std::stop_token&)>& work) {
    catchInterrupts();
    Job job(1, seconds, [&](Job& self) { work(self.stopToken()); });
    while (!job.waitFor(std::chrono::milliseconds(50))) {
        if (interrupted()) {
            job.stop();
        }
    }
    if (!job.status().failure.empty()) {
        throw InputError("the search could not go on: " + job.status().failure);
    }
    return job.status();
}

ProgressBar::ProgressBar() : visible_(isatty(STDERR_FILENO) != 0 && qgetenv("TERM") != "dumb") {}

ProgressBar::~ProgressBar() {
    if (visible_) {
        std::fputs("\r\x1b[K", stderr);
    }
}

void ProgressBar::show(double fraction, std::string_view status) const {
    if (!visible_) {
        return;
    }
    constexpr int kWidth = 20;
    const int percent = std::clamp(static_cast<int>(fraction * 100), 0, 100);
    const std::string line =
        fmt::format("[{:<{}}] {:3}%  {}", std::string(percent * kWidth / 100, '#'), kWidth, percent, status);
    // Wrapping is off while the line is drawn: a wrapped one could not be drawn over.
    std::fputs(("\r\x1b[?7l" + line + "\x1b[K\x1b[?7h").c_str(), stderr);
}

} // namespace pathfront::cli
