#include "ui/panels/suite/background_checker.h"

namespace pathfront::inline panels {

BackgroundChecker::BackgroundChecker(const Document& document) : document_(document) {
    delay_.setInterval(std::chrono::milliseconds(500));
    delay_.setSingleShot(true);
    // One thread, since nobody has asked for this and the user is still at work.
    connect(&delay_, &QTimer::timeout, this, [this] { start(1, {}); });
    connect(&job_, &Task::failed, this, [this] {
        result_ = {.cutShort = true, .failure = "it was given up"};
        Q_EMIT changed();
    });
}

void BackgroundChecker::forget() {
    job_.cancel();
    result_ = {};
}

void BackgroundChecker::schedule() {
    document_.machine() ? delay_.start() : delay_.stop();
    Q_EMIT changed();
}

void BackgroundChecker::searchLonger() {
    if (document_.machine() && !isBusy()) {
        start(0, {Effort::after(result_.effort)});
        Q_EMIT changed();
    }
}

void BackgroundChecker::start(int threads, Effort effort) {
    job_.start([machine = document_.machine(), syntax = document_.syntax(), threads,
                effort](const std::stop_token& stop) { return checkDeeply(machine, *syntax, threads, stop, effort); },
               [this](DeepCheck result) {
                   result_ = std::move(result);
                   Q_EMIT changed();
               });
}

} // namespace pathfront::inline panels
