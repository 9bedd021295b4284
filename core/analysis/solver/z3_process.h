#pragma once

#include <memory>
#include <string>

#include <sys/types.h>

namespace pathfront::inline analysis {

/// A running `pathfront-z3`. Unlike a QProcess, it may pass from one thread to another.
class Z3Process {
public:
    /// One that was put back, or else a new one. Throws std::runtime_error if none can be started.
    static std::unique_ptr<Z3Process> take();
    /// It must be waiting for a new job.
    static void putBack(std::unique_ptr<Z3Process> process) noexcept;

    Z3Process() = default;
    ~Z3Process();
    Z3Process(const Z3Process&) = delete;
    Z3Process& operator=(const Z3Process&) = delete;

    int socket() const { return socket_; }

    /// Kills it, unless it has ended. Gives the signal that it died of, or 0.
    int end();

private:
    /// What went wrong, if anything.
    std::string start(std::string program);
    bool isRunning();

    int socket_ = -1;
    pid_t pid_ = 0;
    int status_ = 0;
};

} // namespace pathfront::inline analysis
