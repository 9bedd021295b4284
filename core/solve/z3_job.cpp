#include "core/solve/z3_job.h"

#include <z3++.h>

#include <condition_variable>

namespace pathfront {
namespace {

constexpr std::chrono::seconds kLeastPatience(2);
constexpr std::chrono::microseconds kPatiencePerUnit(5);

void watch(z3::context& context, unsigned budget, const std::stop_token& stop, const std::stop_token& finished) {
    std::stop_source either;
    const std::stop_callback onStop(stop, [&] { either.request_stop(); });
    const std::stop_callback onFinish(finished, [&] { either.request_stop(); });
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    const auto never = [] { return false; };
    sleeper.wait_for(lock, either.get_token(), kLeastPatience + budget * kPatiencePerUnit, never);
    // Again and again, since Z3 forgets an interrupt that comes just before a check.
    while (!finished.stop_requested()) {
        context.interrupt();
        sleeper.wait_for(lock, finished, std::chrono::milliseconds(2), never);
    }
}

} // namespace

Z3Job::Z3Job(unsigned budget, const std::stop_token& stop) : context_(std::make_unique<z3::context>()) {
    context_->set("rlimit", std::to_string(budget).c_str());
    watcher_ = std::jthread([this, budget, stop](const std::stop_token& end) { watch(*context_, budget, stop, end); });
}

Z3Job::~Z3Job() = default;

} // namespace pathfront
