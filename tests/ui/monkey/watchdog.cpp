#include "tests/ui/monkey/watchdog.h"

#include <QDeadlineTimer>
#include <QDir>

#include <csignal>

#include <unistd.h>

namespace pathfront::testing {
namespace {

using namespace std::chrono_literals;

/// Whether there was a live child of this program by the helper's name, which Linux cuts to 15 letters.
bool killOwnHelper() {
    const QStringList processes = QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::Unsorted);
    return std::ranges::any_of(processes, [](const QString& process) {
        QFile stat("/proc/" + process + "/stat");
        const QByteArrayList fields = stat.open(QIODevice::ReadOnly) ? stat.readAll().split(' ') : QByteArrayList();
        return fields.value(1) == "(pathfront-graph)" && fields.value(2) != "Z" &&
               fields.value(3).toInt() == getpid() && kill(process.toInt(), SIGKILL) == 0;
    });
}

} // namespace

Watchdog::Watchdog() : thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Watchdog::watch(const std::stop_token& stop) {
    constexpr auto kPatience = 60s;
    QDeadlineTimer deadline(kPatience);
    int seen = 0;
    while (!stop.stop_requested()) {
        if (const int now = progress_; std::exchange(seen, now) != now) {
            deadline.setRemainingTime(kPatience);
        } else if (deadline.hasExpired()) {
            qFatal("the workbench hangs");
        }
        if (killsNextHelper_ && killOwnHelper()) {
            killsNextHelper_ = false;
            ++kills_;
        }
        std::this_thread::sleep_for(10ms);
    }
}

} // namespace pathfront::testing
