#include "core/analysis/solver/horn.h"

#include "core/analysis/solver/z3_job.h"

namespace pathfront::inline analysis {

std::vector<Term> HornSystem::Clause::terms() const {
    std::vector<Term> all = from.arguments;
    all.insert(all.end(), to.arguments.begin(), to.arguments.end());
    all.push_back(condition);
    return all;
}

HornAnswer solveHorn(const Terms& terms, const HornSystem& system, const InvariantRequest& request, unsigned budget,
                     const std::stop_token& stop) {
    return Z3Job(terms, stop).ask(HornQuestion{system, request}, budget);
}

} // namespace pathfront::inline analysis
