#include "app/cli/progress.h"

#include "core/model/input_error.h"

#include <QByteArray>
#include <QtGlobal>

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include <unistd.h>

namespace pathfront::cli {

ProgressBar::ProgressBar() : visible_(isatty(STDERR_FILENO) != 0 && qgetenv("TERM") != "dumb") {}

ProgressBar::~ProgressBar() {
    erase();
}

void ProgressBar::erase() const {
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

SuiteResult searchSuiteWithProgress(const MachineRef& machine, const SuiteOptions& options,
                                    std::string (*statusOf)(const SuiteProgress&)) {
    catchInterrupts();
    SuiteSearch search(machine, options);
    showProgress(search, statusOf, [](const SuiteProgress& now) { return now.progress > 0; });
    SuiteResult result = search.takeResult();
    if (!result.failure.empty()) {
        throw InputError("the search could not go on: " + result.failure);
    }
    return result;
}

} // namespace pathfront::cli
