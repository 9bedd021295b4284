#include "core/solve/z3_job.h"

#include <z3++.h>

#include <condition_variable>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace pathfront {
namespace {

constexpr std::chrono::seconds kLeastPatience(5);
constexpr std::chrono::microseconds kPatiencePerUnit(5);

/// A context starts with some 16 MB of tables. Left alone, glibc hands those back to the system after each job, and
/// faulting them in again takes several times as long as a typical question.
std::unique_ptr<z3::context> makeContext() {
#ifdef __GLIBC__
    constexpr int kKeptBytes = 24 << 20;
    [[maybe_unused]] static const bool tuned =
        // NOLINTNEXTLINE(concurrency-mt-unsafe): it runs once, and glibc takes the arena's lock for it
        mallopt(M_MMAP_THRESHOLD, kKeptBytes) != 0 && mallopt(M_TRIM_THRESHOLD, 2 * kKeptBytes) != 0;
#endif
    return std::make_unique<z3::context>();
}

/// True if it has interrupted.
bool watch(z3::context& context, unsigned budget, const std::stop_token& stop, const std::stop_token& finished) {
    std::stop_source either;
    const std::stop_callback onStop(stop, [&] { either.request_stop(); });
    const std::stop_callback onFinish(finished, [&] { either.request_stop(); });
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    const auto never = [] { return false; };
    sleeper.wait_for(lock, either.get_token(), kLeastPatience + budget * kPatiencePerUnit, never);
    // Again and again, since Z3 forgets an interrupt that comes just before a check.
    bool interrupted = false;
    for (; !finished.stop_requested(); interrupted = true) {
        context.interrupt();
        sleeper.wait_for(lock, finished, std::chrono::milliseconds(2), never);
    }
    return interrupted;
}

} // namespace

Z3Job::Z3Job(unsigned budget, const std::stop_token& stop) : context_(makeContext()) {
    setBudget(budget);
    watcher_ = std::jthread(
        [this, budget, stop](const std::stop_token& end) { interrupted_ = watch(*context_, budget, stop, end); });
}

Z3Job::~Z3Job() = default;

void Z3Job::endInterrupts() noexcept {
    watcher_ = {};
    try {
        if (std::exchange(interrupted_, false)) { // only a check clears the flag
            z3::solver idle(*context_, z3::solver::simple());
            idle.set("ctrl_c", false);
            idle.check();
        }
    } catch (const z3::exception&) { // NOLINT(bugprone-empty-catch): out of memory, and nothing more can be done
    }
}

void Z3Job::setBudget(unsigned budget) {
    context_->set("rlimit", std::to_string(budget).c_str());
}

} // namespace pathfront
