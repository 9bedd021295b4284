#pragma once

#include "core/generate/fronts/front.h"
#include "core/generate/fronts/target_goal.h"
#include "core/search/archive.h"

#include <functional>
#include <map>
#include <mutex>

namespace pathfront::inline generate {

/// Where a search's threads post what they find. What it holds does not depend on the order of the posts: of equal
/// points, the most readable stays, and then that of the earliest run and evaluation.
class SharedArchive {
public:
    SharedArchive(MachineRef machine, const FrontOptions& options);

    struct Candidate {
        TargetGoal::Objectives objectives;
        int run = 0;
        std::int64_t evaluation = 0;
        FoundBy means = FoundBy::Mutation;
        double readabilityCost = 0; ///< of its values, where the search cares; see CellDomain
    };

    /// `front` indexes the targets. Only if the find is kept are its inputs asked for, and replayed.
    void post(std::size_t front, const TargetGoal& goal, const Candidate& find,
              const std::function<std::vector<Stimulus>()>& stimuli);
    /// For the history: a find that may be beaten before its thread next posts.
    void recordInHistory(std::size_t front, const TargetGoal& goal, const Candidate& find);
    /// `order` decides between equally short sequences.
    void post(const FaultReport& report, std::int64_t order);
    void describe(std::size_t front, const TargetGoal& goal);
    void setInfeasible(std::size_t front, std::string reason);
    /// Takes back that a target is infeasible. The reason is empty if it is merely unknown.
    void setBlocked(std::size_t front, std::string reason);
    void setUnknown(std::size_t front, std::string reason);
    /// Element n is the most members of T_affecting that a test of at most n inputs can fire, with the target; 0 if
    /// none fires the target.
    void addProvedLimits(std::size_t front, std::span<const int> mostAffecting);
    /// `planned` is how much of the budget is thereby dealt with.
    void addEvaluations(std::int64_t count, std::int64_t planned);

    /// With its fronts, faults, evaluations and progress filled in.
    FrontResult result();

private:
    struct StoredPoint {
        FrontPoint point;
        double readabilityCost = 0;
    };

    struct Front {
        int target = 0;
        int affectingCount = 0;
        Archive<TargetGoal::Objectives, StoredPoint> archive;
        std::string infeasible;
        std::vector<FrontHistoryEntry> history;
        std::string blocked;
        std::string unknown;
        std::vector<int> mostAffecting;               ///< see addProvedLimits()
        std::size_t sifted = 0;                       ///< its size when it last held only improvements
        std::shared_ptr<const TargetFront> published; ///< null when out of date
    };

    struct KnownFault {
        FaultReport report;
        std::pair<std::size_t, std::int64_t> rank;
    };

    void keep(std::size_t front, const TargetGoal& goal, const Candidate& find,
              const std::function<std::vector<Stimulus>()>& stimuli);
    void addHistoryEntry(Front& front, const Candidate& find) const;
    static void pruneHistory(Front& front);

    std::mutex mutex_;
    MachineRef machine_;
    Executor executor_;
    std::vector<Front> fronts_;
    std::map<std::tuple<int, std::uint32_t, std::uint32_t, FaultKind>, KnownFault> faults_;
    std::int64_t evaluations_ = 0;
    std::int64_t runLength_;
    double budget_;
    double budgetLeft_;
};

} // namespace pathfront::inline generate
