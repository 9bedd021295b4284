#include "core/search/job.h"

#include <algorithm>
#include <system_error>
#include <vector>

namespace pathfront::inline search {

std::string failureText(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::system_error& error) {
        return error.code() == std::errc::resource_unavailable_try_again
                   ? "there is not enough memory for another thread, or there are too many"
                   : error.what();
    } catch (const std::exception& error) {
        return error.what();
    }
}

Job::Job(int threads, std::optional<double> timeLimit, std::function<void(Job&)> work, Effort effort)
    : threads_(threads > 0 ? threads : std::max(1, static_cast<int>(std::thread::hardware_concurrency()))),
      effort_(effort) {
    guarded([&] {
        if (timeLimit) {
            timer_ = std::jthread([this, limit = *timeLimit] { keepTime(limit); });
        }
        worker_ = std::jthread([this, work = std::move(work)] {
            guarded([&] { work(*this); });
            finish();
        });
    });
    if (!worker_.joinable()) {
        finish();
    }
}

Job::~Job() {
    stop();
}

template <typename Work>
void Job::guarded(const Work& work) {
    try {
        work();
    } catch (const std::exception&) {
        const std::scoped_lock lock(mutex_);
        failure_ = failure_ ? failure_ : std::current_exception(); // there may be no memory for its text yet
        stop_.request_stop();
        changed_.notify_all();
    }
}

void Job::finish() {
    const std::scoped_lock lock(mutex_);
    status_.seconds = elapsed();
    status_.finished = true;
    status_.cutShort = stop_.stop_requested();
    changed_.notify_all();
}

double Job::elapsed() const {
    const bool running = !paused_ && !status_.finished;
    return status_.seconds + (running ? std::chrono::duration<double>(Clock::now() - resumed_).count() : 0);
}

void Job::keepTime(double limit) {
    constexpr double kLongestWait = 3600; // a clock's ticks cannot count any number of seconds
    std::unique_lock lock(mutex_);
    while (!status_.finished && elapsed() < limit) {
        changed_.wait_for(
            lock, std::chrono::duration<double>(paused_ ? kLongestWait : std::min(limit - elapsed(), kLongestWait)));
    }
    stop_.request_stop();
    changed_.notify_all();
}

void Job::setPaused(bool paused) {
    const std::scoped_lock lock(mutex_);
    status_.seconds = elapsed();
    resumed_ = Clock::now();
    paused_ = paused;
    changed_.notify_all();
}

void Job::stop() {
    const std::scoped_lock lock(mutex_);
    stop_.request_stop();
    changed_.notify_all();
}

Job::Status Job::status() const {
    const std::scoped_lock lock(mutex_);
    Status status = status_;
    status.seconds = elapsed();
    status.failure = failure_ ? failureText(failure_) : "";
    return status;
}

bool Job::waitFor(std::chrono::milliseconds time) const {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, time, [&] { return status_.finished; });
}

void Job::wait() const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return status_.finished; });
}

bool Job::proceed() {
    if (paused_.load(std::memory_order_relaxed)) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !paused_ || stop_.stop_requested(); });
    }
    return !stop_.stop_requested();
}

void Job::repeatUntilDecided(const std::function<bool()>& pass) {
    while (!pass() && effort_.endless && effort_.factor < Effort::kMost && proceed()) {
        effort_.factor = Effort::after(effort_.factor);
    }
}

void Job::forEach(std::int64_t count, const std::function<void(std::int64_t, int)>& task) {
    std::atomic<std::int64_t> next = 0;
    const auto takeTasks = [&](int thread) {
        guarded([&] {
            for (std::int64_t index = next++; index < count && proceed(); index = next++) {
                task(index, thread);
            }
        });
    };
    std::vector<std::jthread> others;
    guarded([&] {
        for (int thread = 1; thread < std::min<std::int64_t>(threads_, count); ++thread) {
            others.emplace_back(takeTasks, thread);
        }
    });
    takeTasks(0);
}

} // namespace pathfront::inline search
