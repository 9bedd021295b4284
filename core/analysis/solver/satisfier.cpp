#include "core/analysis/solver/satisfier.h"

#include "core/analysis/solver/z3_job.h"

namespace pathfront::inline analysis {

Satisfier::Satisfier(const Terms& terms, Term required, Encoding encoding, unsigned budget, const std::stop_token& stop)
    : job_(std::make_unique<Z3Job>(terms, stop)), required_(required), encoding_(encoding), budget_(budget) {}

Satisfier::~Satisfier() = default;

Satisfier::Outcome Satisfier::check(std::span<const Term> assumptions) {
    SmtAnswer answer = job_->ask(SmtQuestion{required_, encoding_, {assumptions.begin(), assumptions.end()}}, budget_);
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

} // namespace pathfront::inline analysis
