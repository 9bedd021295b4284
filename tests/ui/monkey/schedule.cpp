#include "tests/ui/monkey/schedule.h"

#include "ui/canvas/view/diagram_source.h"
#include "ui/panels/study/study_session.h"

#include <thread>

#include <sys/syscall.h>
#include <unistd.h>

namespace {

using namespace std::chrono_literals;

/// Zero where the clock is the real one.
thread_local std::chrono::nanoseconds simulatedTime;

} // namespace

// Qt's timers, animations and waits between keys all read this.
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
    if (simulatedTime == 0ns || clock != CLOCK_MONOTONIC) {
        return static_cast<int>(syscall(SYS_clock_gettime, clock, time));
    }
    *time = {simulatedTime / 1s, (simulatedTime % 1s).count()};
    return 0;
}

namespace pathfront::testing {

Schedule::Schedule(quint32 seed) : random_(~seed) {
    // Qt rounds coarse timers to parts of a second, so every run must start on a whole one.
    simulatedTime = std::chrono::ceil<std::chrono::minutes>(std::chrono::steady_clock::now().time_since_epoch());
    Task::scheduler = [this](Task& task, const std::function<void()>& work, std::function<void()> announceEnd) {
        if (qobject_cast<StudySession*>(task.parent()) != nullptr) {
            task.stop(); // a study would take minutes
        }
        // The loader then lists a program's libraries in place of running it.
        constexpr const char* kBreaksPrograms = "LD_TRACE_LOADED_OBJECTS";
        if (tasksWithBrokenHelpers_ > 0 && qobject_cast<DiagramSource*>(task.parent()) != nullptr) {
            --tasksWithBrokenHelpers_;
            ++helpersBroken_;
            qputenv(kBreaksPrograms, "1");
        }
        std::thread(work).join();
        qunsetenv(kBreaksPrograms);
        // The runs of one task end in order.
        const int due =
            std::max(task.property("due").toInt(), move_ + random_.bounded(random_.bounded(4) == 0 ? 200 : 5));
        task.setProperty("due", due);
        endings_.emplace(due, std::move(announceEnd));
    };
}

Schedule::~Schedule() {
    Task::scheduler = nullptr;
    simulatedTime = 0ns;
}

void Schedule::advance() {
    simulatedTime += random_.bounded(random_.bounded(200) == 0 ? 1000 : 5) * 1ms;
    for (++move_; !endings_.empty() && endings_.begin()->first <= move_; endings_.erase(endings_.begin())) {
        endings_.begin()->second();
    }
}

} // namespace pathfront::testing
