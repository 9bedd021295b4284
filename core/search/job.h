#pragma once

#include "core/search/effort.h"
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace pathfront::inline search {

/// What a std::exception says, with words of its own for a lack of memory or of threads.
std::string failureText(const std::exception_ptr& failure = std::current_exception());

/// Long work on its own threads, which can be paused, stopped and limited in time.
class Job {
public:
    struct Status {
        double seconds = 0; ///< of work; pauses do not count
        bool finished = false;
        bool cutShort = false;
        std::string failure; ///< what the work threw first, or why a thread could not be started
    };

    /// Starts `work`. Zero threads means one for each core.
    Job(int threads, std::optional<double> timeLimit, std::function<void(Job&)> work, Effort effort = {});
    /// Stops the work and waits for it.
    ~Job();

    void setPaused(bool paused);
    void stop();
    Status status() const;
    /// True once it has finished.
    bool waitFor(std::chrono::milliseconds time) const;
    void wait() const;

    // For the work itself:

    /// Waits out a pause. False if the work should end.
    bool proceed();

    std::stop_token stopToken() const { return stop_.get_token(); }

    int threads() const { return threads_; }

    /// How many times the default work may be done.
    int effort() const { return effort_.factor; }

    /// Calls `pass`, which says whether all is decided. If the effort is endless, it does so again with more until
    /// then.
    void repeatUntilDecided(const std::function<bool()>& pass);

    /// Calls task(index, thread) for each index below `count`, in rising order over all threads, until stopped.
    void forEach(std::int64_t count, const std::function<void(std::int64_t, int)>& task);

private:
    using Clock = std::chrono::steady_clock;

    template <typename Work>
    void guarded(const Work& work);
    void finish();
    void keepTime(double limit);
    double elapsed() const;

    int threads_;
    Effort effort_;
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    std::stop_source stop_;
    std::atomic<bool> paused_ = false;
    Clock::time_point resumed_ = Clock::now();
    Status status_; ///< with the seconds up to the last pause
    std::exception_ptr failure_;
    std::jthread timer_;
    std::jthread worker_;
};

} // namespace pathfront::inline search
