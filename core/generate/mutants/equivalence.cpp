#include "core/generate/mutants/equivalence.h"

#include "core/analysis/budgets.h"
#include "core/analysis/solver/horn.h"
#include "core/analysis/solver/path_solver.h"
#include "core/analysis/solver/satisfier.h"
#include "core/generate/mutants/infection.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

constexpr int kMostInfectedReactions = 2000;
constexpr int kMostReactionsByTerms = 32;
constexpr std::size_t kMostProductArguments = 6'000; ///< of predicates, in all clauses

/// That the change, met with the model's own values, has any effect that could ever be seen.
Term firstEffect(Infection& infection) {
    Terms& terms = infection.terms;
    Term effect = Term::False;
    for (const MutantSchema::Trigger& site : infection.sites()) {
        const JointReaction reaction = infection.reactionOn(site);
        effect = terms.either(effect, reaction.differs);
        for (const JointReaction::Way& way : reaction.ways) {
            effect = terms.either(effect, valuesDifferIn(terms, way, infection.infectedAfter(site.first, way)));
        }
    }
    return effect;
}

/// This asks Spacer (see horn.h) whether the model and a mutant can come to differ, over runs of any length. The
/// encoding is our own, with a clause for each way in which the two can react together. It first knows only the
/// infected cells, and if that lets through a run that they cannot make, all that are observed. So there are at most
/// two questions, each with budgets::kSolverOnMutantProduct of Z3's work, and none is asked past kMostProductArguments.
class ProductInduction {
public:
    /// The infection must have spread.
    explicit ProductInduction(Infection& infection) : infection_(infection), schema_(infection.schema()) {}

    EquivalenceProver::Answer decide(const char* reason, unsigned budget, const std::stop_token& stop) {
        std::set<int> slice;
        if (!encode(slice)) {
            return {};
        }
        const std::vector<int> few(slice.begin(), slice.end());
        for (const std::vector<int>* cells : {&few, &schema_.observedCells()}) {
            if (moves_.size() * (cells->size() + few.size() + 1) > kMostProductArguments) {
                break;
            }
            const HornAnswer answer =
                solveHorn(infection_.terms, systemOn(*cells), {HornSystem::kNone, {}}, budget, stop);
            if (answer.kind == HornAnswer::Kind::Unreachable) {
                return {reason};
            }
            if (auto inputs = answer.derivation.empty() ? std::nullopt : inputsAlong(answer.derivation, stop)) {
                return {.suspect = std::move(inputs)};
            }
        }
        return {};
    }

private:
    struct StepClause {
        MutantSchema::Trigger trigger;
        Term condition;
        std::optional<JointReaction::Way> way; ///< none where the two differ
    };

    /// Gathers the moves from the start on, and the cells that are infected anywhere. False if they are too many.
    bool encode(std::set<int>& slice) {
        std::vector<int> states = {schema_.machine()->model().initial};
        std::set<int> seen(states.begin(), states.end());
        for (std::size_t i = 0; i < states.size() && moves_.size() < kMostProductArguments; ++i) {
            std::ranges::copy(infection_.infectedAt(states[i]), std::inserter(slice, slice.end()));
            for (const MutantSchema::Trigger& trigger : infection_.triggersAt(states[i])) {
                JointReaction reaction = infection_.reactionOn(trigger);
                if (reaction.differs != Term::False) {
                    moves_.push_back({trigger, reaction.differs, std::nullopt});
                }
                for (JointReaction::Way& way : reaction.ways) {
                    if (seen.insert(way.target).second) {
                        states.push_back(way.target);
                    }
                    moves_.push_back({trigger, way.condition, std::move(way)});
                }
            }
        }
        return moves_.size() < kMostProductArguments;
    }

    HornSystem::Atom atomOf(int state, const RunPair& runs, const std::vector<int>& cells) {
        HornSystem::Atom atom{state, {}};
        const RunPair there = infection_.runsAt(state);
        for (const int cell : cells) {
            if (!infection_.terms.isConstant(there.model.variable(cell))) {
                atom.arguments.push_back(runs.model.variable(cell));
            }
        }
        for (const int cell : infection_.infectedAt(state)) {
            atom.arguments.push_back(runs.mutant.variable(cell));
        }
        return atom;
    }

    /// Clause i is move i.
    HornSystem systemOn(const std::vector<int>& cells) {
        HornSystem system;
        for (const auto& [trigger, condition, way] : moves_) {
            system.clauses.push_back({atomOf(trigger.first, infection_.runsAt(trigger.first), cells), condition,
                                      way ? atomOf(way->target, way->after, cells) : HornSystem::Atom()});
        }
        const Machine& machine = *schema_.machine();
        const SymbolicRun start(infection_.terms, machine, machine.initial().variables);
        system.clauses.push_back({.to = atomOf(machine.model().initial, {start, start}, cells)});
        return system;
    }

    /// Takes both along some moves, and gives the condition for them to differ in the last.
    Term follow(std::span<const int> derivation, Terms& terms, SymbolicRun& model) const {
        RunPair runs{model, mutantRun(terms, schema_, infection_.mutant(), model)};
        for (const int clause : derivation) {
            if (clause >= std::ssize(moves_)) {
                continue;
            }
            const StepClause& move = moves_[clause];
            const JointReaction reaction = infection_.react(terms, runs, move.trigger);
            if (!move.way) {
                model = runs.model;
                model.await(infection_.statesAt(move.trigger.first).first, move.trigger.second);
                return reaction.differs;
            }
            const auto way = std::ranges::find(reaction.ways, move.way->fired, &JointReaction::Way::fired);
            if (way == reaction.ways.end()) {
                break;
            }
            runs = way->after;
        }
        return Term::False;
    }

    std::optional<Inputs> inputsAlong(std::span<const int> derivation, const std::stop_token& stop) const {
        const std::optional<Inputs> solved = solveRun(
            schema_.machine(), [&](Terms& terms, SymbolicRun& run) { return follow(derivation, terms, run); }, stop);
        if (!solved) {
            return std::nullopt;
        }
        return translate(*schema_.machine(), *schema_.real(), {solved->begin() + 1, solved->end()}); // without the boot
    }

    Infection& infection_;
    const MutantSchema& schema_;
    std::vector<StepClause> moves_;
};

} // namespace

EquivalenceProver::EquivalenceProver(const MutantSchema& schema, const std::stop_token& stop, int effort)
    : schema_(schema), ranges_(*schema.machine(), stop), effort_(effort) {}

EquivalenceProver::Answer EquivalenceProver::decide(int mutant, Method method, Exposure compared,
                                                    const std::stop_token& stop) const {
    Infection infection(schema_, ranges_, mutant, compared);
    Answer answer = decide(infection, method, compared == Exposure::Outputs, stop);
    answer.work = infection.work();
    return answer;
}

EquivalenceProver::Answer EquivalenceProver::decide(Infection& infection, Method method, bool byOutputs,
                                                    const std::stop_token& stop) const {
    const auto neverHolds = [&](Term condition) {
        return method == Method::Terms ? condition == Term::False
                                       : isImpossible(infection.terms, condition, budgets::kSolverOnMutantSteps, stop);
    };
    if (infection.sites().empty()) {
        return {"no input ever reaches it"};
    }
    if (method != Method::Induction && !byOutputs) {
        if (neverHolds(firstEffect(infection))) {
            return {"with the values that can occur there, it changes nothing that can be seen"};
        }
    }
    const std::optional<Term> differs =
        infection.spread(method == Method::Terms ? kMostReactionsByTerms : kMostInfectedReactions, [&](Term each) {
            return method == Method::Terms ? each != Term::False : method == Method::Steps && each == Term::True;
        });
    if (differs && method == Method::Induction) {
        return ProductInduction(infection).decide(
            byOutputs ? "induction over runs of any length shows that the outputs always agree"
                      : "induction over runs of any length shows that outputs and states always agree",
            budgets::solverShare(budgets::kSolverOnMutantProduct, effort_), stop);
    }
    if (differs && (byOutputs || !infection.infectedNames().empty()) && neverHolds(*differs)) {
        return {byOutputs
                    ? "it ends up in other states, but gives the same outputs there"
                    : "it changes only " + infection.infectedNames() + ", and no output or state depends on that"};
    }
    return {};
}

} // namespace pathfront::inline generate
