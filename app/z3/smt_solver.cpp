#include "app/z3/smt_solver.h"

#include <unordered_set>

namespace pathfront {

SmtSolver::SmtSolver(z3::context& context, const Terms& terms, Term required, Encoding encoding)
    : context_(context), translation_(context, terms, encoding), solver_(context, z3::solver::simple()) {
    solver_.set("ctrl_c", false);
    solver_.add(closed(required));
    if (encoding == Encoding::Idealised) {
        unknowns_ = terms.partsOf({&required, 1});
        std::erase_if(unknowns_, [&](Term term) { return terms[term].kind != Terms::Kind::Unknown; });
    }
}

z3::expr SmtSolver::closed(Term condition) {
    z3::expr_vector all(context_);
    for (const z3::expr& fact : translation_.add({&condition, 1}).facts) {
        all.push_back(fact);
    }
    all.push_back(translation_[condition]);
    return z3::mk_and(all);
}

const z3::expr& SmtSolver::switchOf(Term condition) {
    const std::string name = "assumed" + std::to_string(static_cast<int>(condition));
    const auto [found, fresh] = switches_.emplace(condition, context_.bool_const(name.c_str()));
    if (fresh) {
        solver_.add(z3::implies(found->second, closed(condition)));
    }
    return found->second;
}

SmtAnswer SmtSolver::check(std::span<const Term> assumptions) {
    z3::expr_vector switches(context_);
    for (const Term assumption : assumptions) {
        switches.push_back(switchOf(assumption));
    }
    SmtAnswer answer;
    const z3::check_result result = solver_.check(switches);
    if (result == z3::sat) {
        answer.outcome = Satisfier::Outcome::Satisfied;
        const z3::model model = solver_.get_model();
        for (const Term unknown : unknowns_) {
            answer.solution.emplace_back(unknown, Translation::valueOf(model.eval(translation_[unknown], true)));
        }
    } else if (result == z3::unsat) {
        answer.outcome = Satisfier::Outcome::Impossible;
        std::unordered_set<unsigned> blamed;
        for (const z3::expr& name : solver_.unsat_core()) {
            blamed.insert(name.id());
        }
        for (std::size_t i = 0; i < assumptions.size(); ++i) {
            if (blamed.contains(switches_.at(assumptions[i]).id())) {
                answer.conflict.push_back(i);
            }
        }
    }
    return answer;
}

} // namespace pathfront
