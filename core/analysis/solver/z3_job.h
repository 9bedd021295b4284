#pragma once

#include "core/analysis/solver/z3_process.h"
#include "core/analysis/solver/z3_protocol.h"

#include <unordered_set>

namespace pathfront::inline analysis {

/// Questions about some terms for one Z3 context, so that no answer depends on another job. Z3 cannot always be
/// interrupted, so it runs in a process of its own, which a stop kills.
class Z3Job {
public:
    Z3Job(const Terms& terms, std::stop_token stop) : terms_(terms), stop_(std::move(stop)) {}

    ~Z3Job();

    /// Each may spend `budget` of Z3's units of work. Once the job is stopped or its process has died, all is
    /// undecided. They throw std::runtime_error if no process can be started.
    SmtAnswer ask(SmtQuestion question, unsigned budget);
    HornAnswer ask(HornQuestion question, unsigned budget);

private:
    template <typename Answer>
    Answer exchange(Z3Request request, std::span<const Term> used);

    const Terms& terms_;
    std::stop_token stop_;
    std::unique_ptr<Z3Process> process_;
    bool lost_ = false;
    std::size_t history_ = 0; ///< a hash of all that has been asked
    std::size_t stringsSent_ = 0;
    std::unordered_set<Term> termsSent_;
};

} // namespace pathfront::inline analysis
