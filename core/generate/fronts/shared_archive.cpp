#include "core/generate/fronts/shared_archive.h"
#include "core/engine/trace.h"

#include <stdexcept>
#include <utility>

namespace pathfront::inline generate {

SharedArchive::SharedArchive(MachineRef machine, const FrontOptions& options)
    : machine_(std::move(machine)), executor_(machine_), runLength_(options.evaluations),
      budget_(static_cast<double>(options.evaluations) * options.runs * static_cast<double>(options.targets.size())),
      budgetLeft_(budget_) {
    for (const int target : options.targets) {
        fronts_.push_back({target});
    }
}

void SharedArchive::recordInHistory(std::size_t front, const TargetGoal& goal, const Candidate& find) {
    if (goal.firesTarget(find.objectives)) {
        const std::scoped_lock lock(mutex_);
        addHistoryEntry(fronts_[front], find);
    }
}

void SharedArchive::addHistoryEntry(Front& front, const Candidate& find) const {
    constexpr std::size_t kSlack = 256;
    const auto whenOf = [&](int run, std::int64_t evaluation) { return (run - 1) * runLength_ + evaluation; };
    const FrontHistoryEntry historyEntry{whenOf(find.run, find.evaluation), find.objectives[0], find.objectives[1]};
    const auto* rival = front.archive.covering(find.objectives);
    if (rival != nullptr && whenOf(rival->solution.point.run, rival->solution.point.evaluation) < historyEntry.when) {
        return;
    }
    front.history.push_back(historyEntry);
    front.published.reset();
    if (front.history.size() > 2 * front.sifted + kSlack) {
        pruneHistory(front);
    }
}

void SharedArchive::pruneHistory(Front& front) {
    std::ranges::sort(front.history);
    Archive<TargetGoal::Objectives, bool> sofar;
    std::vector<FrontHistoryEntry> improvements;
    for (const FrontHistoryEntry& historyEntry : front.history) {
        if (sofar.offer({historyEntry.f1, historyEntry.f2}, [] { return true; })) {
            improvements.push_back(historyEntry);
        }
    }
    front.history = std::move(improvements);
    front.sifted = front.history.size();
}

void SharedArchive::describe(std::size_t front, const TargetGoal& goal) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(fronts_[front].affectingCount, goal.affectingCount()) == 0) {
        fronts_[front].published.reset();
    }
}

void SharedArchive::post(std::size_t front, const TargetGoal& goal, const Candidate& find,
                         const std::function<std::vector<Stimulus>()>& stimuli) {
    if (!goal.firesTarget(find.objectives)) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    if (!machine_->restrictsInputs()) {
        keep(front, goal, find, stimuli);
        return;
    }
    // The searches score an input that is not allowed as an unexpected one, but no test may have it.
    const std::vector<Stimulus> allowed = allowedOf(machine_, stimuli());
    Candidate shorter = find;
    shorter.objectives = goal.objectives(goal.tally(executor_, allowed));
    keep(front, goal, shorter, [&] { return std::vector(allowed); });
}

void SharedArchive::keep(std::size_t front, const TargetGoal& goal, const Candidate& find,
                         const std::function<std::vector<Stimulus>()>& stimuli) {
    addHistoryEntry(fronts_[front], find);
    auto& archive = fronts_[front].archive;
    auto* rival = archive.covering(find.objectives);
    if (rival != nullptr &&
        (rival->objectives != find.objectives ||
         std::tuple(rival->solution.readabilityCost, rival->solution.point.run, rival->solution.point.evaluation) <=
             std::tuple(find.readabilityCost, find.run, find.evaluation))) {
        return;
    }
    FrontPoint point{find.objectives[0], find.objectives[1], 0, find.run, find.evaluation, stimuli(), find.means};
    const Tally tally = goal.tally(executor_, point.stimuli);
    if (goal.objectives(tally) != find.objectives) {
        throw std::logic_error("a point of the front did not replay as the search had scored it");
    }
    point.affectingFired = tally.affecting;
    point.stimuli.resize(tally.inputs);
    if (rival != nullptr) {
        rival->solution = {std::move(point), find.readabilityCost};
    } else {
        archive.offer(find.objectives, [&] { return StoredPoint{std::move(point), find.readabilityCost}; });
    }
    fronts_[front].published.reset();
}

void SharedArchive::post(const FaultReport& report, std::int64_t order) {
    const std::scoped_lock lock(mutex_);
    const Fault& fault = report.fault;
    const std::pair rank(report.stimuli.size(), order);
    const auto [known, fresh] = faults_.try_emplace({fault.transition, fault.span.begin, fault.span.end, fault.kind});
    if (!fresh && known->second.rank <= rank) {
        return;
    }
    known->second = {{fault}, rank};
    // Unexpected inputs change nothing, so the report reads better without them.
    executor_.start();
    for (const Stimulus& stimulus : report.stimuli) {
        if (!executor_.send(stimulus.input, stimulus.arguments) || !executor_.fired().empty()) {
            known->second.report.stimuli.push_back(stimulus);
        }
    }
}

void SharedArchive::setInfeasible(std::size_t front, std::string reason) {
    const std::scoped_lock lock(mutex_);
    fronts_[front].infeasible = std::move(reason);
    fronts_[front].published.reset();
}

void SharedArchive::setBlocked(std::size_t front, std::string reason) {
    const std::scoped_lock lock(mutex_);
    fronts_[front].infeasible.clear();
    fronts_[front].blocked = std::move(reason);
    fronts_[front].published.reset();
}

void SharedArchive::setUnknown(std::size_t front, std::string reason) {
    const std::scoped_lock lock(mutex_);
    fronts_[front].unknown = std::move(reason);
    fronts_[front].published.reset();
}

void SharedArchive::addProvedLimits(std::size_t front, std::span<const int> mostAffecting) {
    const std::scoped_lock lock(mutex_);
    std::vector<int>& known = fronts_[front].mostAffecting;
    known.resize(std::max(known.size(), mostAffecting.size()), std::numeric_limits<int>::max());
    std::ranges::transform(mostAffecting, known, known.begin(), std::ranges::min);
    fronts_[front].published.reset();
}

void SharedArchive::addEvaluations(std::int64_t count, std::int64_t planned) {
    const std::scoped_lock lock(mutex_);
    evaluations_ += count;
    budgetLeft_ -= static_cast<double>(planned);
}

FrontResult SharedArchive::result() {
    const std::scoped_lock lock(mutex_);
    FrontResult result{.evaluations = evaluations_, .progress = budget_ > 0 ? 1 - budgetLeft_ / budget_ : 1};
    for (Front& front : fronts_) {
        if (!front.published) {
            pruneHistory(front);
            TargetFront fresh{front.target,  front.affectingCount, {},           front.infeasible,
                              front.history, front.blocked,        front.unknown};
            for (const auto& entry : front.archive.entries()) {
                FrontPoint& point = fresh.points.emplace_back(entry.solution.point);
                const auto fewer = std::ssize(point.stimuli) - 1;
                point.isShortest = fewer < 0 || (fewer < std::ssize(front.mostAffecting) &&
                                                 front.mostAffecting[fewer] < point.affectingFired);
            }
            std::ranges::sort(fresh.points, {}, &FrontPoint::f2);
            front.published = std::make_shared<TargetFront>(std::move(fresh));
        }
        result.fronts.push_back(front.published);
    }
    for (const auto& [key, known] : faults_) {
        result.faults.push_back(known.report);
    }
    return result;
}

} // namespace pathfront::inline generate
