#include "core/generate/fronts/sequence_problem.h"

namespace pathfront::inline generate {

SequenceProblem::SequenceProblem(const MachineRef& machine, std::shared_ptr<const ParameterSpecies> species,
                                 std::shared_ptr<const TargetGoal> goal, int maxLength, const std::stop_token& stop)
    : species_(std::move(species)), goal_(std::move(goal)), inputs_(static_cast<int>(machine->model().inputs.size())),
      maxLength_(maxLength), executor_(machine),
      cached_(goal_->affectingCount() < SmallMemberSet::kCapacity
                  ? Evaluator(std::in_place_index<0>, machine, species_, goal_, stop)
                  : Evaluator(std::in_place_index<1>, machine, species_, goal_, stop)),
      batch_(machine, species_, goal_, stop) {}

SequenceProblem::Objectives SequenceProblem::evaluate(const SpeciesString<Cells>& string) {
    const Tally tally = goal_->tally(executor_, stimuli(string));
    if (tally.fault) {
        const std::size_t length = executor_.start() ? tally.inputs + 1 : 0;
        faults_.note(tally.fault, length, [&] { return species_->stimuli(string, length); });
    }
    return goal_->objectives(tally);
}

void SequenceProblem::evaluateNeighbours(const SpeciesString<Cells>& parent, const Mutations<Cells>& mutations,
                                         std::span<Objectives> objectives) {
    const bool isDone = choice_.next() == 1 && batch_.evaluate(parent, mutations, objectives, faults_);
    const auto lookUp = [&](auto& cached) { return cached.evaluate(parent, mutations, objectives, faults_); };
    const std::int64_t work = isDone ? 0 : std::visit(lookUp, cached_);
    choice_.charge(work + batch_.takeWork(), objectives.size());
}

} // namespace pathfront::inline generate
