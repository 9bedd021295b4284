#pragma once

#include "core/generate/fronts/batch_evaluator.h"
#include "core/generate/fronts/cached_evaluator.h"
#include "core/generate/fronts/evaluator_chooser.h"

namespace pathfront::inline generate {

/// The paper's test generation for one target, as a problem for MgeoVsl: the variable species are inputs, and the fixed
/// ones the values of parameters.
class SequenceProblem {
public:
    using Fixed = Cells;
    using Objectives = TargetGoal::Objectives;

    /// After `stop` is requested, evaluateNeighbours() throws Interrupted.
    SequenceProblem(const MachineRef& machine, std::shared_ptr<const ParameterSpecies> species,
                    std::shared_ptr<const TargetGoal> goal, int maxLength, const std::stop_token& stop = {});

    IntRange lengths() const { return inputs_ == 0 ? IntRange() : IntRange{1, maxLength_}; }

    IntRange variableDomain() const { return {0, std::max(inputs_ - 1, 0)}; }

    int fixedCount() const { return species_->count(); }

    void drawFixed(int species, Cells& value, Random& random) const { species_->draw(species, value, random); }

    std::vector<Stimulus> stimuli(const SpeciesString<Cells>& string) const {
        return species_->stimuli(string, string.variable.size());
    }

    /// By plain execution.
    Objectives evaluate(const SpeciesString<Cells>& string);
    void evaluateNeighbours(const SpeciesString<Cells>& parent, const Mutations<Cells>& mutations,
                            std::span<Objectives> objectives);

    /// Met in evaluations so far.
    FaultLog& faults() { return faults_; }

private:
    using Evaluator = std::variant<CachedEvaluator<SmallMemberSet>, CachedEvaluator<LargeMemberSet>>;

    std::shared_ptr<const ParameterSpecies> species_;
    std::shared_ptr<const TargetGoal> goal_;
    int inputs_;
    int maxLength_;
    Executor executor_;
    Evaluator cached_;
    BatchEvaluator batch_;
    EvaluatorChooser choice_; ///< the two give the same objectives and note the same faults
    FaultLog faults_;
};

} // namespace pathfront::inline generate
