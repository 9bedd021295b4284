#include "core/solve/satisfier.h"

#include "core/solve/z3_job.h"

#include <z3++.h>

#include <unordered_set>

namespace pathfront {

struct Satisfier::Parts {
    Parts(const Terms& terms, Term condition, Reading reading, unsigned budget, const std::stop_token& token)
        : job(budget, token), translation(job.context(), terms, reading), required(condition), stop(token) {}

    z3::expr closed(Term condition) {
        z3::expr_vector all(job.context());
        for (const z3::expr& fact : translation.add({&condition, 1}).facts) {
            all.push_back(fact);
        }
        all.push_back(translation[condition]);
        return z3::mk_and(all);
    }

    z3::solver& solver() {
        if (!started) {
            started.emplace(job.context(), z3::solver::simple());
            started->set("ctrl_c", false);
            started->add(closed(required));
        }
        return *started;
    }

    /// A name for a condition, since only names can be assumed.
    const z3::expr& switchOf(Term condition) {
        const std::string name = "assumed" + std::to_string(static_cast<int>(condition));
        const auto [found, fresh] = switches.emplace(condition, job.context().bool_const(name.c_str()));
        if (fresh) {
            solver().add(z3::implies(found->second, closed(condition)));
        }
        return found->second;
    }

    Z3Job job;
    Translation translation;
    Term required;
    std::stop_token stop;
    std::optional<z3::solver> started;
    std::map<Term, z3::expr> switches;
    std::map<Term, Value> solution;
    std::vector<Term> unknowns;
};

Satisfier::Satisfier(const Terms& terms, Term required, Reading reading, unsigned budget, const std::stop_token& stop)
    : parts_(std::make_unique<Parts>(terms, required, reading, budget, stop)) {
    if (reading == Reading::Hopeful) {
        parts_->unknowns = terms.partsOf({&required, 1});
        std::erase_if(parts_->unknowns, [&](Term term) { return terms[term].kind != Terms::Kind::Unknown; });
    }
}

Satisfier::~Satisfier() {
    parts_->job.endInterrupts();
}

void Satisfier::setBudget(unsigned budget) {
    parts_->job.setBudget(budget);
}

Satisfier::Outcome Satisfier::check(std::span<const Term> assumptions) {
    conflict_.clear();
    try {
        z3::solver& solver = parts_->solver();
        z3::expr_vector switches(solver.ctx());
        for (const Term assumption : assumptions) {
            switches.push_back(parts_->switchOf(assumption));
        }
        const z3::check_result result = parts_->stop.stop_requested() ? z3::unknown : solver.check(switches);
        if (result == z3::sat) {
            const z3::model model = solver.get_model();
            std::map<Term, Value> solution;
            for (const Term unknown : parts_->unknowns) {
                solution[unknown] = Translation::valueOf(model.eval(parts_->translation[unknown], true));
            }
            parts_->solution = std::move(solution);
            return Outcome::Satisfied;
        }
        if (result == z3::unsat) {
            std::unordered_set<unsigned> blamed;
            for (const z3::expr& name : solver.unsat_core()) {
                blamed.insert(name.id());
            }
            for (std::size_t i = 0; i < assumptions.size(); ++i) {
                if (blamed.contains(parts_->switches.at(assumptions[i]).id())) {
                    conflict_.push_back(i);
                }
            }
            return Outcome::Impossible;
        }
    } catch (const z3::exception&) {
        return Outcome::Undecided; // Z3 throws if it is interrupted outside a check
    }
    return Outcome::Undecided;
}

const Value* Satisfier::valueOf(Term unknown) const {
    const auto found = parts_->solution.find(unknown);
    return found != parts_->solution.end() ? &found->second : nullptr;
}

} // namespace pathfront
