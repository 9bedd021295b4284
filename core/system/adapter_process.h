#pragma once

#include "core/system/results.h"

#include <chrono>
#include <stop_token>
#include <vector>

namespace pathfront::inline system {

struct AdapterOptions {
    std::string command;                ///< for /bin/sh
    std::string folder;                 ///< where it runs; empty for the present one
    double timeout = 5;                 ///< seconds for one reply
    std::optional<double> startTimeout; ///< for a process's first reply; four times `timeout` if not given
    bool realTime = false;              ///< a wait is slept through and not sent, and each step is timed
    std::int64_t tolerance = 25;        ///< in real time, the ms by which the system's clock may lag
};

/// What went wrong in an exchange with an adapter, in words for the user.
class AdapterError : public std::runtime_error {
public:
    AdapterError(RunFailure::Kind which, const std::string& words) : std::runtime_error(words), kind(which) {}

    RunFailure::Kind kind;
};

/// The beginning of an adapter's text, as much as a message can carry.
std::string excerptOf(std::string_view text);

/// A shell command in a session of its own, which answers each line with one line, and may write events at any time.
///
/// It uses pipes directly: QProcess buffers without bound, and its waits do not end while standard error floods.
class AdapterProcess {
public:
    static constexpr std::size_t kLongestLine = std::size_t{4} << 20U;
    static constexpr std::size_t kKeptErrorBytes = 8192;

    /// Throws AdapterError.
    explicit AdapterProcess(const AdapterOptions& options);
    /// Ends it and all that it has started: SIGTERM for its process group, and SIGKILL for what is left after 0.5 s.
    ~AdapterProcess();
    AdapterProcess(const AdapterProcess&) = delete;
    AdapterProcess& operator=(const AdapterProcess&) = delete;

    /// Nothing if stopped. Throws AdapterError, after which the process is of no more use.
    std::optional<std::string> ask(std::string request, const std::stop_token& stop);
    /// Waits until an event has come, the time is up or its output is closed. Throws AdapterError.
    void listen(std::chrono::milliseconds time, const std::stop_token& stop);

    /// Throws AdapterError if it has closed its output.
    void requireRunning();

    /// The event lines up to the last reply, or to the end of listen(), since the last call.
    std::vector<std::string> takeEvents();

    /// Closes its input, and gives it a moment to tidy up and leave.
    void dismiss(const std::stop_token& stop);
    /// The end of what it has written to standard error since the last call.
    std::string takeStandardError();

private:
    using Clock = std::chrono::steady_clock;

    struct Pipe {
        Pipe();
        ~Pipe();
        Pipe(const Pipe&) = delete;
        Pipe& operator=(const Pipe&) = delete;

        int reading = -1;
        int writing = -1;
    };

    void sendSome();
    /// Moves what bytes it can, and says whether any came on standard output.
    bool pump(std::chrono::milliseconds patience);
    void readErrors();
    /// Takes lines up to one that is no event, and returns that.
    std::optional<std::string> takeLines();
    void takeUnaskedLines();
    /// As a shell would give it. The process is not reaped, so that its group's id cannot pass to another.
    std::optional<int> exitStatus() const;
    [[noreturn]] void reportEnd() const;
    template <typename Done>
    void drainUntil(std::chrono::milliseconds patience, Done done);

    AdapterOptions options_;
    Pipe input_; ///< its reading end stays open here too, so that writing never raises SIGPIPE
    Pipe output_;
    Pipe errors_;
    Pipe lifeline_; ///< nothing is written to it: the watchdog waits for it to close
    int id_ = 0;
    int watchdog_ = 0; ///< ends the adapter if this program is killed or crashes
    bool hasReplied_ = false;
    std::string unsent_;
    std::string received_;
    std::size_t searched_ = 0;   ///< bytes of `received_` that hold no line's end
    bool isLineUnasked_ = false; ///< the line that has begun did so before the request
    std::vector<std::string> events_;
    std::vector<std::string> laterEvents_; ///< that came just after the last reply
    std::size_t bytesInStep_ = 0;
    std::string errorText_;
};

} // namespace pathfront::inline system
