#pragma once

#include "core/generate/front.h"
#include "core/generate/target_goal.h"
#include "core/search/archive.h"

#include <functional>
#include <map>
#include <mutex>

namespace pathfront {

/// Where a search's threads post what they find. What it holds does not depend on the order of the posts: of equal
/// points, that of the earliest run and evaluation stays.
class FrontBoard {
public:
    FrontBoard(MachineRef machine, const std::vector<int>& targets);

    struct Find {
        TargetGoal::Objectives objectives;
        int run = 0;
        std::int64_t evaluation = 0;
    };

    /// `front` indexes the targets. Only if the find is kept are its inputs asked for, and replayed.
    void post(std::size_t front, const TargetGoal& goal, const Find& find,
              const std::function<std::vector<Stimulus>()>& stimuli);
    /// `order` decides between equally short sequences.
    void post(const FaultReport& report, std::int64_t order);
    void describe(std::size_t front, const TargetGoal& goal);
    void addEvaluations(std::int64_t count);

    /// With its fronts, faults and evaluations filled in.
    FrontResult result();

private:
    struct Front {
        int target = 0;
        int affectingCount = 0;
        Archive<TargetGoal::Objectives, FrontPoint> archive;
        std::shared_ptr<const TargetFront> published; ///< null when out of date
    };

    struct KnownFault {
        FaultReport report;
        std::pair<std::size_t, std::int64_t> rank;
    };

    std::mutex mutex_;
    Executor executor_;
    std::vector<Front> fronts_;
    std::map<std::tuple<int, std::uint32_t, std::uint32_t, FaultKind>, KnownFault> faults_;
    std::int64_t evaluations_ = 0;
};

} // namespace pathfront
