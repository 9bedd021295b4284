#include "app/z3/spacer.h"

#include "app/z3/invariant_printer.h"
#include "app/z3/translation.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace pathfront {
namespace {

class Spacer {
public:
    Spacer(z3::context& context, const Terms& terms)
        : context_(context), translation_(context, terms, Encoding::Linear), engine_(context) {
        z3::params settings(context);
        settings.set("engine", "spacer");
        // Left as they are, the clauses keep the names and arguments that a derivation and an invariant are read by.
        for (const char* rewriting :
             {"xform.slice", "xform.inline_linear", "xform.inline_eager", "xform.compress_unbound",
              "xform.subsumption_checker", "xform.coi", "xform.tail_simplifier_pve", "datalog.subsumption"}) {
            settings.set(rewriting, false);
        }
        // One for each predicate, the default, triples the time on a model with many states.
        settings.set("spacer.max_num_contexts", 4U);
        engine_.set(settings);
    }

    HornAnswer solve(const HornSystem& system, const InvariantRequest& request) {
        for (std::size_t i = 0; i < system.clauses.size(); ++i) {
            add(system.clauses[i], "c" + std::to_string(i));
        }
        z3::expr goal = apply({});
        const z3::check_result result = engine_.query(goal);
        if (result == z3::sat) {
            return {HornAnswer::Kind::Reached, derivation()};
        }
        if (result != z3::unsat) {
            return {};
        }
        const auto wanted = predicates_.find(request.predicate);
        return {.kind = HornAnswer::Kind::Unreachable,
                .invariant = wanted == predicates_.end()
                                 ? ""
                                 : printInvariant(engine_.get_cover_delta(-1, wanted->second), request.names)};
    }

private:
    z3::expr apply(const HornSystem::Atom& atom) {
        z3::expr_vector arguments(context_);
        z3::sort_vector sorts(context_);
        for (const Term argument : atom.arguments) {
            arguments.push_back(translation_[argument]);
            sorts.push_back(translation_[argument].get_sort());
        }
        const std::string name = "p" + std::to_string(atom.predicate);
        const auto [found, fresh] =
            predicates_.emplace(atom.predicate, context_.function(name.c_str(), sorts, context_.bool_sort()));
        if (fresh) {
            engine_.register_relation(found->second);
        }
        return found->second(arguments);
    }

    void add(const HornSystem::Clause& clause, const std::string& name) {
        const Translation::Closure closure = translation_.add(clause.terms());
        z3::expr_vector body(context_);
        if (clause.from.predicate != HornSystem::kNone) {
            body.push_back(apply(clause.from));
        }
        body.push_back(translation_[clause.condition]);
        for (const z3::expr& fact : closure.facts) {
            body.push_back(fact);
        }
        z3::expr_vector unknowns(context_);
        for (const z3::expr& unknown : closure.unknowns) {
            unknowns.push_back(unknown);
        }
        const z3::expr step = z3::implies(z3::mk_and(body), apply(clause.to));
        z3::expr rule = unknowns.empty() ? step : z3::forall(unknowns, step);
        engine_.add_rule(rule, context_.str_symbol(name.c_str()));
    }

    /// Z3 lists the rules from the goal back, with some of its own among them.
    std::vector<int> derivation() {
        Z3_symbol trace = Z3_fixedpoint_get_rule_names_along_trace(context_, engine_);
        context_.check_error();
        std::istringstream names(z3::symbol(context_, trace).str());
        std::vector<int> clauses;
        for (std::string name; std::getline(names, name, ';');) {
            if (name.starts_with('c')) {
                std::from_chars(name.data() + 1, name.data() + name.size(), clauses.emplace_back());
            }
        }
        std::ranges::reverse(clauses);
        return clauses;
    }

    z3::context& context_;
    Translation translation_;
    z3::fixedpoint engine_;
    std::map<int, z3::func_decl> predicates_;
};

} // namespace

HornAnswer askSpacer(z3::context& context, const Terms& terms, const HornQuestion& question) {
    return Spacer(context, terms).solve(question.system, question.request);
}

} // namespace pathfront
