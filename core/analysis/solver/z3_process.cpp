#include "core/analysis/solver/z3_process.h"

#include "core/analysis/solver/z3_protocol.h"
#include "core/helper/helper_program.h"

#include <QFile>
#include <QScopeGuard>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace pathfront::inline analysis {
namespace {

std::mutex idleMutex;
std::vector<std::unique_ptr<Z3Process>> idleProcesses;

/// Gives 0 or an error's number.
int spawnOnSocket(pid_t& pid, std::string& program, int socket) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    const auto cleanUp = qScopeGuard([&] {
        posix_spawn_file_actions_destroy(&files);
        posix_spawnattr_destroy(&attributes);
    });
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (const int error = posix_spawn_file_actions_adddup2(&files, socket, standard)) {
            return error;
        }
    }
    // These often go to a whole process group, and what they mean is for the parent to decide.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&blocked, signal);
    }
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    std::string option = "serve";
    const std::array<char*, 3> arguments = {program.data(), option.data(), nullptr};
    return posix_spawn(&pid, program.c_str(), &files, &attributes, arguments.data(), environ);
}

std::string firstLineFrom(int socket) {
    constexpr std::size_t kLongest = 500;
    std::string line;
    while (!line.ends_with('\n') && line.size() < kLongest) {
        char next = 0;
        const ssize_t count = read(socket, &next, 1);
        if (count > 0) {
            line += next;
        } else if (count == 0 || errno != EINTR) {
            break;
        }
    }
    return line;
}

} // namespace

std::unique_ptr<Z3Process> Z3Process::take() {
    for (const std::scoped_lock lock(idleMutex); !idleProcesses.empty();) {
        std::unique_ptr<Z3Process> process = std::move(idleProcesses.back());
        idleProcesses.pop_back();
        if (process->isRunning()) {
            return process;
        }
    }
    auto process = std::make_unique<Z3Process>();
    const std::string program = QFile::encodeName(helperProgramPath(QStringLiteral("pathfront-z3"))).toStdString();
    if (const std::string trouble = process->start(program); !trouble.empty()) {
        throw std::runtime_error(fmt::format("the solver '{}' could not be started: {}", program, trouble));
    }
    return process;
}

void Z3Process::putBack(std::unique_ptr<Z3Process> process) noexcept {
    const std::scoped_lock lock(idleMutex);
    try {
        idleProcesses.push_back(std::move(process));
    } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the process ends instead
    }
}

std::string Z3Process::start(std::string program) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return std::generic_category().message(errno);
    }
    // In the place of a closed standard output, it would be sent all that the program prints.
    socket_ = fcntl(ends[0], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int error = socket_ < 0 ? errno : spawnOnSocket(pid_, program, ends[1]);
    std::ranges::for_each(ends, close);
    if (error != 0) {
        return std::generic_category().message(error);
    }
    const std::string line = firstLineFrom(socket_);
    if (line == z3Greeting()) {
        return "";
    }
    return line.empty() ? "it ended at once" : "it said '" + line.substr(0, line.find('\n')) + "'";
}

// Also false in a forked copy of this program, which must leave the process to its parent.
bool Z3Process::isRunning() {
    if (pid_ > 0 && waitpid(pid_, &status_, WNOHANG) != 0) {
        pid_ = 0;
    }
    return pid_ > 0;
}

int Z3Process::end() {
    if (isRunning()) {
        kill(pid_, SIGKILL);
        while (waitpid(pid_, &status_, 0) < 0 && errno == EINTR) {
        }
        pid_ = 0;
    }
    return WIFSIGNALED(status_) ? WTERMSIG(status_) : 0;
}

Z3Process::~Z3Process() {
    end();
    if (socket_ >= 0) {
        close(socket_);
    }
}

} // namespace pathfront::inline analysis
