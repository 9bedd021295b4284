#include "core/system/adapter_process.h"
#include "core/system/reply.h"

#include <QString>

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace pathfront::inline system {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kBlanks = " \t\r\n";
constexpr int kFirstSignalStatus = 128;
constexpr int kNoStream = -1;

void closeEnd(int& end) {
    if (end >= 0) {
        close(std::exchange(end, -1));
    }
}

[[noreturn]] void refuseStart(int error) {
    throw AdapterError(RunFailure::Kind::NoProgram,
                       "the adapter could not be started: " + std::generic_category().message(error));
}

/// In a session of its own, with these for standard input, output and error. Gives its id.
int startShell(const std::string& command, const std::string& folder, const std::array<int, 3>& streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int standard = 0; const int stream : streams) {
        if (stream == kNoStream) {
            posix_spawn_file_actions_addopen(&actions, standard++, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(&actions, stream, standard++);
        }
    }
    if (!folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    }
    sigset_t all;
    sigfillset(&all);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    std::array<std::string, 3> words{"sh", "-c", command};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    int id = 0;
    const int error = posix_spawn(&id, "/bin/sh", &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        refuseStart(error);
    }
    return id;
}

void killAndReap(int group) {
    kill(-group, SIGKILL);
    waitpid(group, nullptr, 0);
}

/// Appends what is waiting in a pipe, and closes one that has ended.
bool readSome(int& end, std::string& text) {
    std::array<char, 65'536> bytes; // as much as a pipe holds
    const ssize_t count = read(end, bytes.data(), bytes.size());
    if (count == 0) {
        closeEnd(end);
    }
    text.append(bytes.data(), std::max<ssize_t>(count, 0));
    return count > 0;
}

[[noreturn]] void refuseUnasked(std::string_view text) {
    constexpr std::size_t kShown = 200;
    throw AdapterError(RunFailure::Kind::Flood,
                       "the adapter wrote more than one line for a request (logs belong on standard error): " +
                           excerptOf(text.substr(0, kShown)));
}

std::string wellFormed(std::string_view bytes) {
    return QString::fromUtf8(bytes).toStdString();
}

} // namespace

std::string excerptOf(std::string_view text) {
    constexpr std::size_t kLongest = 1000;
    return wellFormed(text.substr(0, kLongest)) + (text.size() > kLongest ? "…" : "");
}

AdapterProcess::Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        refuseStart(errno);
    }
    reading = ends[0];
    writing = ends[1];
}

AdapterProcess::Pipe::~Pipe() {
    closeEnd(reading);
    closeEnd(writing);
}

AdapterProcess::AdapterProcess(const AdapterOptions& options)
    : options_(options), id_(startShell((options.realTime ? "export PATHFRONT_REAL_TIME=1; " : "") + options.command,
                                        options.folder, {input_.reading, output_.writing, errors_.writing})) {
    try {
        watchdog_ = startShell(fmt::format("read -r _; kill -TERM -{0}; sleep 0.5; kill -KILL -{0}", id_), "/",
                               {lifeline_.reading, kNoStream, kNoStream});
    } catch (const AdapterError&) {
        killAndReap(id_);
        throw;
    }
    closeEnd(output_.writing);
    closeEnd(errors_.writing);
    for (const int end : {input_.writing, output_.reading, errors_.reading}) {
        fcntl(end, F_SETFL, O_NONBLOCK);
    }
}

template <typename Done>
void AdapterProcess::drainUntil(std::chrono::milliseconds patience, Done done) {
    unsent_.clear();
    for (const auto deadline = Clock::now() + patience; !done() && Clock::now() < deadline; received_.clear()) {
        pump(1ms);
    }
}

AdapterProcess::~AdapterProcess() {
    kill(-id_, SIGTERM);
    kill(-id_, SIGCONT);
    // Until it is reaped, the shell counts as a member of the group.
    const auto isGone = [this] {
        waitpid(id_, nullptr, WNOHANG);
        return kill(-id_, 0) != 0;
    };
    drainUntil(500ms, isGone);
    if (!isGone()) {
        killAndReap(id_);
    }
    killAndReap(watchdog_);
}

void AdapterProcess::dismiss(const std::stop_token& stop) {
    closeEnd(input_.writing);
    drainUntil(2s, [&] { return exitStatus().has_value() || stop.stop_requested(); });
}

std::optional<std::string> AdapterProcess::ask(std::string request, const std::stop_token& stop) {
    const double seconds = hasReplied_ ? options_.timeout : options_.startTimeout.value_or(4 * options_.timeout);
    const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
    if (hasReplied_) {
        listen(0ms, stop);
        isLineUnasked_ = !received_.empty();
    }
    unsent_ += std::move(request) + '\n';
    sendSome();
    for (bool hasEnded = false; !stop.stop_requested();) {
        if (pump(hasEnded ? 0ms : 20ms)) {
            if (std::optional<std::string> line = takeLines()) {
                hasReplied_ = true;
                // A second reply that came with it belongs to this step, but events after it to the next.
                std::vector<std::string> before = std::exchange(events_, {});
                takeUnaskedLines();
                laterEvents_ = std::exchange(events_, std::move(before));
                return line;
            }
        } else if (hasEnded) {
            drainUntil(1s, [&] { return exitStatus().has_value() || stop.stop_requested(); });
            if (stop.stop_requested()) {
                break;
            }
            reportEnd();
        } else { // one more look, for a reply written just before the end
            hasEnded = output_.reading < 0 || exitStatus();
        }
        if (!hasEnded && Clock::now() > deadline) {
            const bool isSilent = received_.find_first_not_of(kBlanks) == std::string::npos;
            throw AdapterError(RunFailure::Kind::Timeout,
                               fmt::format("the adapter did not reply within {} s{}", seconds,
                                           !isSilent     ? "; its line has no end: " + excerptOf(received_)
                                           : hasReplied_ ? ""
                                                         : " of starting; does it flush its output?"));
        }
    }
    return std::nullopt;
}

void AdapterProcess::requireRunning() {
    if (output_.reading < 0) {
        drainUntil(1s, [&] { return exitStatus().has_value(); });
        reportEnd();
    }
}

void AdapterProcess::listen(std::chrono::milliseconds time, const std::stop_token& stop) {
    const auto deadline = Clock::now() + time;
    const std::size_t known = events_.size();
    std::ranges::move(std::exchange(laterEvents_, {}), std::back_inserter(events_));
    for (bool isOver = false; !isOver && !stop.stop_requested();) {
        const bool hasOne = events_.size() > known;
        const auto left = hasOne ? 0ms : std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        if (pump(std::clamp(left, 0ms, 20ms))) {
            takeUnaskedLines();
        }
        isOver = left <= 0ms || output_.reading < 0;
    }
}

std::vector<std::string> AdapterProcess::takeEvents() {
    bytesInStep_ = 0;
    return std::exchange(events_, {});
}

void AdapterProcess::sendSome() {
    unsent_.erase(0, std::max<ssize_t>(write(input_.writing, unsent_.data(), unsent_.size()), 0));
}

bool AdapterProcess::pump(std::chrono::milliseconds patience) {
    std::array<pollfd, 3> ends{{{output_.reading, POLLIN, 0},
                                {errors_.reading, POLLIN, 0},
                                {unsent_.empty() ? -1 : input_.writing, POLLOUT, 0}}};
    poll(ends.data(), ends.size(), static_cast<int>(patience.count()));
    if (ends[2].revents != 0) {
        sendSome();
    }
    if (ends[1].revents != 0) {
        readErrors();
    }
    return ends[0].revents != 0 && readSome(output_.reading, received_);
}

void AdapterProcess::readErrors() {
    if (readSome(errors_.reading, errorText_) && errorText_.size() > kKeptErrorBytes) {
        errorText_.replace(0, errorText_.size() - kKeptErrorBytes, "…");
    }
}

// Blank lines are passed over, but count toward the limit.
std::optional<std::string> AdapterProcess::takeLines() {
    if (bytesInStep_ + received_.size() > kLongestLine) {
        throw AdapterError(RunFailure::Kind::Flood,
                           fmt::format("the adapter wrote more than {} MiB for one reply", kLongestLine >> 20U));
    }
    std::optional<std::string> reply;
    std::size_t taken = 0;
    for (std::size_t end = 0; !reply && (end = received_.find('\n', std::max(taken, searched_))) != std::string::npos;
         taken = end + 1) {
        std::string_view line = std::string_view(received_).substr(taken, end - taken);
        line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
        if (isEventLine(line)) {
            events_.emplace_back(line);
        } else if (!line.empty()) {
            isLineUnasked_ ? refuseUnasked(line) : static_cast<void>(reply.emplace(line));
        }
        isLineUnasked_ = false;
    }
    bytesInStep_ += taken;
    received_.erase(0, taken);
    searched_ = reply ? 0 : received_.size();
    return reply;
}

// Only an event may come unasked, so a line that is not yet whole must at least begin like one.
void AdapterProcess::takeUnaskedLines() {
    if (const std::optional<std::string> line = takeLines()) {
        refuseUnasked(*line);
    }
    received_.erase(0, received_.find_first_not_of(kBlanks));
    searched_ = received_.size();
    if (!received_.empty() && !received_.starts_with('{')) {
        refuseUnasked(received_);
    }
}

std::optional<int> AdapterProcess::exitStatus() const {
    siginfo_t info{};
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
        return std::nullopt;
    }
    return info.si_status + (info.si_code == CLD_EXITED ? 0 : kFirstSignalStatus);
}

void AdapterProcess::reportEnd() const {
    constexpr int kNotExecutable = 126;
    constexpr int kNotFound = 127;
    const std::optional<int> status = exitStatus();
    if (!status) {
        throw AdapterError(RunFailure::Kind::Ended, "the adapter closed its output without replying");
    }
    if (!hasReplied_ && (*status == kNotFound || *status == kNotExecutable)) {
        throw AdapterError(RunFailure::Kind::NoProgram, *status == kNotFound
                                                            ? "the adapter's program was not found"
                                                            : "the adapter's program cannot be executed");
    }
    const bool wasSignalled = *status > kFirstSignalStatus && *status < kFirstSignalStatus + NSIG;
    throw AdapterError(RunFailure::Kind::Ended,
                       fmt::format("the adapter ended with status {}{} before replying", *status,
                                   wasSignalled ? fmt::format(" (signal {})", *status - kFirstSignalStatus) : ""));
}

std::string AdapterProcess::takeStandardError() {
    readErrors();
    return wellFormed(std::exchange(errorText_, {}));
}

} // namespace pathfront::inline system
