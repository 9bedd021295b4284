#include "core/analysis/solver/horn.h"
#include "core/analysis/solver/satisfier.h"
#include "core/analysis/solver/z3_process.h"
#include "core/analysis/solver/z3_protocol.h"

#include <QHashFunctions>

#include <algorithm>
#include <csignal>
#include <mutex>
#include <unordered_set>

#include <sys/socket.h>

// Puts the questions of satisfier.h and horn.h to Z3.

namespace pathfront::inline analysis {
namespace {

/// The questions that have run out of time, by the hash of their jobs so far. A search may ask the same many times.
std::unordered_set<std::size_t> slowQuestions;
std::mutex slowQuestionsMutex;

} // namespace

/// Questions about some terms for one Z3 context, so that no answer depends on another job. Z3 cannot always be
/// interrupted, so it runs in a process of its own, which a stop kills.
class Z3Job {
public:
    Z3Job(const Terms& terms, std::stop_token stop) : terms_(terms), stop_(std::move(stop)) {}

    ~Z3Job() {
        try {
            if (process_ && sendBytes(process_->socket(), bytesOf(Z3Request()))) {
                Z3Process::putBack(std::move(process_));
            }
        } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the process ends instead
        }
    }

    /// `used` are the terms that the question names. Once the job is stopped or its process has died, all is undecided.
    /// Throws std::runtime_error if no process can be started.
    template <typename Answer>
    Answer ask(Z3Request request, std::span<const Term> used) {
        if (lost_ || stop_.stop_requested()) {
            return {};
        }
        lost_ = true; // until the answer is here, also if something throws
        const std::vector<std::string>& strings = terms_.strings().texts();
        request.strings.assign(strings.begin() + static_cast<std::ptrdiff_t>(stringsSent_), strings.end());
        stringsSent_ = strings.size();
        for (const Term term : terms_.partsOf(used)) {
            if (termsSent_.insert(term).second) {
                request.terms.emplace_back(term, terms_[term]);
            }
        }
        std::string bytes = bytesOf(std::move(request));
        history_ = qHashBits(bytes.data(), bytes.size(), history_);
        if (const std::scoped_lock lock(slowQuestionsMutex); slowQuestions.contains(history_)) {
            return {};
        }
        // A process that owes an answer is of no use to anyone else, so it is held here.
        std::unique_ptr<Z3Process> busy = process_ ? std::move(process_) : Z3Process::take();
        std::optional<Answer> answer;
        if (const std::stop_callback onStop(stop_, [socket = busy->socket()] { shutdown(socket, SHUT_RDWR); });
            sendBytes(busy->socket(), std::move(bytes))) {
            answer = receiveMessage<Answer>(busy->socket());
        }
        if (!answer) {
            if (busy->end() == SIGPROF) {
                const std::scoped_lock lock(slowQuestionsMutex);
                slowQuestions.insert(history_);
            }
            return {};
        }
        process_ = std::move(busy);
        lost_ = false;
        return std::move(*answer);
    }

private:
    const Terms& terms_;
    std::stop_token stop_;
    std::unique_ptr<Z3Process> process_;
    bool lost_ = false;
    std::size_t history_ = 0; ///< a hash of all that has been asked
    std::size_t stringsSent_ = 0;
    std::unordered_set<Term> termsSent_;
};

Satisfier::Satisfier(const Terms& terms, Term required, Encoding encoding, unsigned budget, const std::stop_token& stop)
    : job_(std::make_unique<Z3Job>(terms, stop)), required_(required), encoding_(encoding), budget_(budget) {}

Satisfier::~Satisfier() = default;

Satisfier::Outcome Satisfier::check(std::span<const Term> assumptions) {
    SmtQuestion question{required_, encoding_, {assumptions.begin(), assumptions.end()}};
    std::vector<Term> used = question.assumptions;
    used.push_back(required_);
    auto answer = job_->ask<SmtAnswer>({std::move(question), budget_}, used);
    conflict_ = std::move(answer.conflict);
    if (answer.outcome == Outcome::Satisfied) {
        solution_ = {answer.solution.begin(), answer.solution.end()};
    }
    return answer.outcome;
}

const Value* Satisfier::valueOf(Term unknown) const {
    const auto found = solution_.find(unknown);
    return found != solution_.end() ? &found->second : nullptr;
}

bool isImpossible(const Terms& terms, Term condition, unsigned budget, const std::stop_token& stop) {
    if (terms.isConstant(condition)) {
        return condition == Term::False;
    }
    return Satisfier(terms, condition, Encoding::Covering, budget, stop).check() == Satisfier::Outcome::Impossible;
}

std::vector<Term> HornSystem::Clause::terms() const {
    std::vector<Term> all = from.arguments;
    all.insert(all.end(), to.arguments.begin(), to.arguments.end());
    all.push_back(condition);
    return all;
}

HornAnswer solveHorn(const Terms& terms, const HornSystem& system, const InvariantRequest& request, unsigned budget,
                     const std::stop_token& stop) {
    std::vector<Term> used;
    for (const HornSystem::Clause& clause : system.clauses) {
        std::ranges::copy(clause.terms(), std::back_inserter(used));
    }
    return Z3Job(terms, stop).ask<HornAnswer>({HornQuestion{system, request}, budget}, used);
}

} // namespace pathfront::inline analysis
