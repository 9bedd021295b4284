#pragma once

#include "core/generate/faults/fault_log.h"
#include "core/generate/fronts/member_set.h"
#include "core/generate/fronts/parameter_species.h"
#include "core/generate/fronts/step_cache.h"

// The cached evaluator gives the exact objectives of all neighbours of a string in M-GEO_vsl, for models whose
// configurations recur. The method is our own. A neighbour runs as its parent, the string itself, did up to the changed
// species. From there it is followed until it is in the same configuration at the same position as the parent or an
// earlier neighbour, whose remaining result it then takes. Most steps are one look-up in a StepCache. For n inputs that
// is O(n) steps if neighbours soon rejoin, and O(n^2) if none does.

namespace pathfront::inline generate {

template <typename MemberSet>
class CachedEvaluator {
public:
    using Objectives = TargetGoal::Objectives;

    CachedEvaluator(const MachineRef& machine, std::shared_ptr<const ParameterSpecies> species,
                    std::shared_ptr<const TargetGoal> goal, std::stop_token stop);

    /// Gives the work that it counted; see EvaluatorChooser.
    std::int64_t evaluate(const SpeciesString<Cells>& parent, const Mutations<Cells>& mutations,
                          std::span<Objectives> objectives, FaultLog& faults);

private:
    using ConfigurationId = StepCache::ConfigurationId;

    /// An execution up to some input.
    struct Run {
        ConfigurationId place;
        int inputs = 0;
        int unexpected = 0;
        std::int64_t distance = 0;
        MemberSet fired;

        void append(const Run& rest) {
            inputs = rest.inputs;
            unexpected += rest.unexpected;
            distance += rest.distance;
            fired.add(rest.fired);
        }
    };

    /// How a neighbour went on from a position, with totals for that part alone.
    struct Remainder {
        std::uint64_t trace = 0; ///< of the parent that it belongs to
        int position = 0;
        ConfigurationId from;
        Run run;
        Fault fault;
    };

    void adoptParameters(const std::vector<Cells>& values);
    CellsTable::Id argumentsOf(int input);
    const StepCache::CachedStep& move(ConfigurationId from, int input);

    bool expects(ConfigurationId place, int input) const { return machine_->mayExpect(place.state, input); }

    void addMembers(MemberSet& set, const StepCache::CachedStep& move) const;
    bool advance(Run& run, const StepCache::CachedStep& move);

    void traceParent();
    void makeRoom();
    bool follow(Run& run, std::span<const int> inputs, int rejoinFrom, int pauseAt);
    void followOthers(Run& run);
    Remainder& remainderAt(int position, ConfigurationId place);
    Objectives finish(const Run& run, int neighbour);
    Objectives lengthNeighbour();
    Objectives inputNeighbour(int position);
    Objectives parameterNeighbour(int species);

    MachineRef machine_;
    std::shared_ptr<const ParameterSpecies> species_;
    std::shared_ptr<const TargetGoal> goal_;
    StepCache cache_;
    MemberSet none_;

    std::vector<Cells> parameters_;
    std::vector<CellsTable::Id> arguments_; ///< by input; worked out when first needed
    std::vector<CellsTable::Id> parentArguments_;

    // The string whose neighbours are being evaluated.
    const SpeciesString<Cells>* parent_ = nullptr;
    const Mutations<Cells>* mutations_ = nullptr;
    FaultLog* faults_ = nullptr;
    std::vector<Run> before_;          ///< its execution before each position, up to `live_`
    std::vector<MemberSet> after_;     ///< what it fires from each position on
    std::vector<IntRange> expectedAt_; ///< by input: the first and last position at which its state may expect it
    int live_ = 0;                     ///< where it ends, faults, or enters a state that expects nothing
    Run whole_;
    Objectives parentObjectives_{};
    Fault parentFault_;
    std::uint64_t trace_ = 0; ///< counts the parents traced
    std::vector<Remainder> remainders_;
    std::vector<Remainder> legs_;

    std::int64_t work_ = 0;
    Fault fault_; ///< that ended the run in hand
};

extern template class CachedEvaluator<SmallMemberSet>;
extern template class CachedEvaluator<LargeMemberSet>;

} // namespace pathfront::inline generate
