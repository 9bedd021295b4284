#include "core/generate/mutants/mutant_verdicts.h"

#include "core/generate/faults/fault_bypass.h"

namespace pathfront::inline generate {

std::optional<std::string> MutantVerdicts::whyBlocked(int index, bool isProved) const {
    const Mutant& mutant = found.score.mutants[index];
    const auto blocks = [&](int t) {
        return t < std::ssize(transitions) && transitions[t].status == GoalStatus::Blocked;
    };
    if (mutant.transition != Mutant::kNone && blocks(mutant.transition)) {
        return transitions[mutant.transition].reason;
    }
    for (int t = 0; mutant.function != Mutant::kNone && t < model.declaredTransitions(); ++t) {
        const Fault body{.span = model.functions[mutant.function].body.span};
        const Transition& caller = model.transitions[t];
        if (blocks(t) && (liesIn(body, caller.action, model) || (caller.guard && liesIn(body, *caller.guard, model)))) {
            return transitions[t].reason;
        }
    }
    // A proof rests on the values that can occur, and a fault keeps some from occurring.
    if (const Fault* fault = faults.faultyOperation(model); fault != nullptr && isProved) {
        return "no test can catch it, and it may lie behind " + describe(*fault, model);
    }
    return std::nullopt;
}

Goal MutantVerdicts::asGoal(int mutant) const {
    const std::string name = found.score.mutants[mutant].name();
    if (found.score.best[mutant] != Exposure::None) {
        return {name, GoalStatus::Covered};
    }
    const MutantProof& proof = found.proofs[mutant];
    const bool isEquivalent = proof.rulesOut == Exposure::State;
    if (const std::optional<std::string> reason = whyBlocked(mutant, isEquivalent)) {
        return {name, GoalStatus::Blocked, *reason};
    }
    return isEquivalent ? Goal{name, GoalStatus::Infeasible, proof.reason} : Goal{name};
}

MutantTally MutantVerdicts::tally() const {
    using Why = MissedMutant::Why;
    MutantTally tally{found.score.caught(Exposure::Outputs)};
    for (int mutant = 0; mutant < std::ssize(found.score.mutants); ++mutant) {
        if (found.score.best[mutant] == Exposure::Outputs) {
            continue;
        }
        const MutantProof& proof = found.proofs[mutant];
        MissedMutant& missed = tally.missed.emplace_back(MissedMutant{found.score.mutants[mutant].name()});
        if (const std::optional<std::string> reason = whyBlocked(mutant, proof.rulesOut.has_value())) {
            missed.reason = *reason;
        } else if (proof.rulesOut) {
            missed.why = proof.rulesOut == Exposure::State ? Why::Equivalent : Why::Unseen;
            missed.reason = proof.reason;
        } else if (found.score.best[mutant] == Exposure::State) {
            missed.reason = "a state shows it, but no output does";
        } else if (!model.choices.empty()) {
            missed.reason = "it may do only what the model lets a system choose";
        }
    }
    return tally;
}

} // namespace pathfront::inline generate
