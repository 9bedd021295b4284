// Z3 cannot always be interrupted, and may crash or fill the memory, so it gets a process to itself. Whenever that
// ends, the question at hand is undecided.

#include "app/z3/smt_solver.h"
#include "app/z3/spacer.h"
#include "core/helper/helper_program.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <malloc.h>
#include <sys/time.h>
#include <unistd.h>

namespace pathfront {
namespace {

constexpr int kSocket = STDIN_FILENO;
constexpr unsigned kBudgetBetweenJobs = 1'000'000;

/// A few of Z3's procedures hardly count their work, so SIGPROF ends the process at a time far beyond what the budget
/// should take. It is processor time, which the computer's load does not change.
void limitProcessorTime(unsigned budget) {
    using namespace std::chrono_literals;
    const std::chrono::microseconds limit =
        std::clamp<std::chrono::microseconds>(budget * 50us, 500ms, 5s + budget * 5us);
    const itimerval timer{.it_value = {limit / 1s, (limit % 1s).count()}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

/// The helper's side of a Z3Job.
class ServedJob {
public:
    bool answer(Z3Request request) {
        limitProcessorTime(request.budget);
        terms_.adopt(request.strings, std::move(request.terms));
        context_.set("rlimit", std::to_string(request.budget).c_str());
        if (const auto* question = std::get_if<HornQuestion>(&request.question)) {
            return reply([&] { return askSpacer(context_, terms_, *question); });
        }
        const SmtQuestion& question = std::get<SmtQuestion>(request.question);
        return reply([&] {
            if (!solver_) {
                solver_.emplace(context_, terms_, question.required, question.encoding);
            }
            return solver_->check(question.assumptions);
        });
    }

private:
    template <typename Solve>
    static bool reply(const Solve& solve) {
        decltype(solve()) answer;
        try {
            answer = solve();
        } catch (const z3::exception&) { // NOLINT(bugprone-empty-catch): so Z3 may say that the budget has run out
        }
        // What is left of this question's time must not run out between two jobs, and be blamed on the next.
        limitProcessorTime(kBudgetBetweenJobs);
        return sendBytes(kSocket, bytesOf(std::move(answer)));
    }

    Terms terms_;
    z3::context context_;
    std::optional<SmtSolver> solver_;
};

/// A context starts with some 16 MB of tables. Left alone, glibc hands those back to the system after each job, and
/// faulting them in again takes several times as long as a typical question.
void keepFreedMemory() {
#ifdef __GLIBC__
    constexpr int kKeptBytes = 24 << 20;
    mallopt(M_MMAP_THRESHOLD, kKeptBytes);     // NOLINT(concurrency-mt-unsafe): there is one thread so far
    mallopt(M_TRIM_THRESHOLD, 2 * kKeptBytes); // NOLINT(concurrency-mt-unsafe)
#endif
}

void serve() {
    closefrom(STDERR_FILENO + 1);
    keepFreedMemory();
    std::signal(SIGPROF, SIG_DFL);
    exitWithParent();
    std::fwrite(z3Greeting().data(), 1, z3Greeting().size(), stdout);
    std::fflush(stdout);
    // What Z3 prints must not be taken for an answer.
    const int nowhere = open("/dev/null", O_WRONLY);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (dup2(nowhere, stream) < 0) {
            close(stream);
        }
    }
    std::unique_ptr<ServedJob> job;
    while (std::optional<Z3Request> request = receiveMessage<Z3Request>(kSocket)) {
        if (std::holds_alternative<std::monostate>(request->question)) {
            job.reset();
            continue;
        }
        job = job ? std::move(job) : std::make_unique<ServedJob>();
        if (!job->answer(std::move(*request))) {
            return;
        }
    }
}

} // namespace
} // namespace pathfront

int main(int argc, char** argv) {
    if (argc != 2 || std::string_view(argv[1]) != "serve") {
        std::fputs("pathfront-z3 solves constraints for Pathfront, which starts it when needed.\n", stderr);
        return 2;
    }
    try {
        pathfront::serve();
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
    return 0;
}
