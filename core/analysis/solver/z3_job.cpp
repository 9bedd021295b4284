#include "core/analysis/solver/z3_job.h"

#include <QHashFunctions>

#include <algorithm>
#include <csignal>
#include <mutex>

#include <sys/socket.h>

namespace pathfront::inline analysis {
namespace {

/// The questions that have run out of time, by the hash of their jobs so far. A search may ask the same many times.
class SlowQuestions {
public:
    static SlowQuestions& instance() {
        static SlowQuestions all;
        return all;
    }

    void add(std::size_t hash) {
        const std::scoped_lock lock(mutex_);
        hashes_.insert(hash);
    }

    bool contains(std::size_t hash) {
        const std::scoped_lock lock(mutex_);
        return hashes_.contains(hash);
    }

private:
    std::mutex mutex_;
    std::unordered_set<std::size_t> hashes_;
};

} // namespace

Z3Job::~Z3Job() {
    try {
        if (process_ && sendBytes(process_->socket(), bytesOf(Z3Request()))) {
            Z3Process::putBack(std::move(process_));
        }
    } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the process ends instead
    }
}

template <typename Answer>
Answer Z3Job::exchange(Z3Request request, std::span<const Term> used) {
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
    if (SlowQuestions::instance().contains(history_)) {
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
            SlowQuestions::instance().add(history_);
        }
        return {};
    }
    process_ = std::move(busy);
    lost_ = false;
    return std::move(*answer);
}

SmtAnswer Z3Job::ask(SmtQuestion question, unsigned budget) {
    std::vector<Term> used = question.assumptions;
    used.push_back(question.required);
    return exchange<SmtAnswer>({std::move(question), budget}, used);
}

HornAnswer Z3Job::ask(HornQuestion question, unsigned budget) {
    std::vector<Term> used;
    for (const HornSystem::Clause& clause : question.system.clauses) {
        std::ranges::copy(clause.terms(), std::back_inserter(used));
    }
    return exchange<HornAnswer>({std::move(question), budget}, used);
}

} // namespace pathfront::inline analysis
