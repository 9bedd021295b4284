#include "core/explore/portfolio.h"

#include "core/analysis/budgets.h"
#include "core/analysis/solver/cell_types.h"
#include "core/analysis/timing.h"
#include "core/explore/shortening.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <set>

namespace pathfront::inline explore {
namespace {

constexpr double kShareOfProbe = 1.0 / 16;
constexpr double kGrowthOfRounds = 4;
constexpr double kShareOfFirstLook = 1.0 / 256; ///< of an exhaustive search, before it is judged by its values
constexpr double kShareOfEndlessLook = 1.0 / 8; ///< while some value keeps growing

bool isHazard(const Fault& fault) {
    return !outgrowsItsType(fault);
}

/// "1,119,560"
std::string withCommas(std::int64_t number) {
    std::string text = std::to_string(number);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) {
        text.insert(at, ",");
    }
    return text;
}

} // namespace

/// A machine that can do all that the portfolio's can, with a portfolio of its own for the same goals.
struct Portfolio::Abstraction {
    Abstraction(Model model, const std::vector<Goal>& goals, Job& job)
        : machine(std::make_shared<Machine>(std::move(model))), prover(machine, job.stopToken()),
          portfolio(std::make_shared<MoveRules>(machine), prover, goals, {}, job) {}

    MachineRef machine;
    Prover prover;
    Portfolio portfolio;
};

Portfolio::Portfolio(std::shared_ptr<const MoveRules> rules, const Prover& prover, std::vector<Goal> goals,
                     PortfolioOptions options, Job& job)
    : rules_(std::move(rules)), model_(rules_->machine()->model()), prover_(prover), goals_(std::move(goals)),
      options_(std::move(options)), job_(job), closed_(refutedTransitions(model_, prover)), share_(kShareOfProbe),
      isTried_(goals_.size()), searchOf_(goals_.size()) {}

bool Portfolio::hasWorkWithin(double effort) const {
    return stage_ != Stage::RoundEnded || share_ < effort;
}

void Portfolio::begin(Stage stage) {
    stage_ = stage;
    isTried_.assign(goals_.size(), false);
    waveSize_ = 2;
    undecided_ = 0;
}

std::vector<Portfolio::Answer> Portfolio::advance(std::vector<int> open, double effort) {
    std::erase_if(open, [this](int goal) { return needsLongerTest(goal); });
    effort_ = effort;
    share_ = std::min(share_, effort);
    if (stage_ == Stage::RoundEnded) {
        share_ = std::min(std::max(share_ * kGrowthOfRounds, 1.0), effort);
        begin(Stage::Control);
    }
    std::vector<Answer> answers = stage_ == Stage::Probe || stage_ == Stage::Sweep ? reachSome(open)
                                  : stage_ == Stage::Control                       ? refineControl(open)
                                                                                   : searchExhaustively(open);
    for (const auto& [goal, reached] : answers) {
        keepIfTooLong(goal, reached);
        for (const ReachTarget reachTarget : goals_[goal]) {
            if (reached.infeasible && reachTarget.kind == ReachTarget::Kind::Transition) {
                close(reachTarget.index);
            }
        }
    }
    std::erase_if(answers, [this](const Answer& answer) { return !decides(answer.reached); });
    return answers;
}

void Portfolio::keepIfTooLong(int goal, const Reached& reached) {
    if (reached.witness && !decides(reached) &&
        (!tooLong_.contains(goal) || reached.witness->size() <= tooLong_[goal].inputs)) {
        tooLong_[goal] = {reached.witness->size(), reached.isShortest};
    }
}

std::vector<Reached> Portfolio::decideAll(double effort) {
    std::vector<Reached> all(goals_.size());
    std::vector<int> open(goals_.size());
    std::iota(open.begin(), open.end(), 0);
    while (!open.empty() && hasWorkWithin(effort) && job_.proceed()) {
        for (auto& [goal, reached] : advance(open, effort)) {
            all[goal] = std::move(reached);
        }
        std::erase_if(open, [&](int goal) { return decides(all[goal]); });
    }
    return all;
}

bool Portfolio::decides(const Reached& reached) const {
    return reached.infeasible || (reached.witness && std::ssize(*reached.witness) <= options_.maxLength);
}

std::vector<Portfolio::Answer> Portfolio::reachSome(const std::vector<int>& open) {
    constexpr std::size_t kLargestWave = 64;
    constexpr std::int64_t kLeastMoves = 2000;
    constexpr double kUndecidedToHalveSolver = 8;
    constexpr double kLeastSolverShare = 1.0 / 64;
    std::vector<int> wave;
    std::vector<std::optional<Inputs>> approaches;
    std::set<int> approached; // One test often serves all the goals of its state.
    for (auto goal = open.begin(); goal != open.end() && wave.size() < waveSize_; ++goal) {
        const int state = goals_[*goal].empty() ? -1 : stateOf(model_, goals_[*goal].front());
        if (!isTried_[*goal] && !approached.contains(state)) {
            isTried_[*goal] = true;
            wave.push_back(*goal);
            if (approaches.emplace_back(options_.approachTo && state >= 0 ? options_.approachTo(state)
                                                                          : std::nullopt)) {
                approached.insert(state);
            }
        }
    }
    const double solverShare = share_ / (1 + undecided_ / kUndecidedToHalveSolver);
    const ReachOptions options{options_.maxLength,
                               std::max(budgets::shareOf(options_.moves, share_ / (1 + undecided_)), kLeastMoves),
                               closed_, solverShare < kLeastSolverShare ? 0 : solverShare, control_.get()};
    std::vector<Reached> found(wave.size());
    job_.forEach(std::ssize(wave), [&](std::int64_t i, int /*thread*/) {
        ReachOptions own = options;
        own.approach = std::move(approaches[i]);
        found[i] = reach(rules_, prover_, goals_[wave[i]], own, job_.stopToken());
    });
    std::vector<Answer> answers;
    int decided = 0;
    for (std::size_t i = 0; i < wave.size(); ++i) {
        evaluations_ += found[i].evaluations;
        std::ranges::move(std::exchange(found[i].faults, {}), std::back_inserter(faults_));
        decided += decides(found[i]) ? 1 : 0;
        if (found[i].infeasible || found[i].witness) {
            answers.push_back({wave[i], std::move(found[i])});
        }
    }
    undecided_ += static_cast<int>(wave.size()) - decided;
    waveSize_ = std::min(2 * waveSize_, kLargestWave);
    if (stage_ == Stage::Probe && 2 * decided <= std::ssize(wave)) {
        begin(Stage::FirstExhaustive);
    } else if (wave.empty()) {
        begin(Stage::Exhaustive);
    }
    return answers;
}

std::vector<Portfolio::Answer> Portfolio::refineControl(const std::vector<int>& open) {
    using Precision = ControlGraph::Precision;
    // On a large model, the finer graph is built only after reach() has had the coarser one.
    constexpr std::size_t kFewTransitions = 100;
    const std::optional<Precision> precision = model_.variables.empty() ? std::nullopt : nextPrecision_;
    begin(Stage::Sweep);
    const std::int64_t budget =
        budgets::kRangeJoinsOfControl +
        (precision == Precision::LastFired ? budgets::kRangeJoinsOfControlPerTransition * std::ssize(model_.transitions)
                                           : 0);
    auto graph = precision ? ControlGraph::build(*rules_->machine(), prover_.ranges(), *precision, closed_,
                                                 budgets::shareOf(budget, share_), job_.stopToken())
                           : nullptr;
    if (!graph) {
        return {};
    }
    control_ = std::move(graph);
    nextPrecision_ = precision == Precision::LastFired ? std::optional(Precision::Values) : std::nullopt;
    if (nextPrecision_ && model_.transitions.size() <= kFewTransitions) {
        begin(Stage::Control);
    }
    bool mayFault = false;
    for (int t = 0; t < std::ssize(model_.transitions); ++t) {
        closed_[t] = closed_[t] || control_->locationsOf({ReachTarget::Kind::Transition, t}).empty();
        mayFault = mayFault || std::ranges::any_of(control_->possibleFaults()[t], isHazard);
    }
    provedFaultless_ = provedFaultless_ || !mayFault;
    std::vector<Answer> answers;
    for (const int goal : open) {
        if (std::ranges::all_of(goals_[goal],
                                [&](ReachTarget target) { return control_->locationsOf(target).empty(); })) {
            answers.push_back(
                {goal, {.infeasible = "no transition that can come before it leaves the values that it needs"}});
        }
    }
    return answers;
}

// Goals with the same variables in their slices share a search.
void Portfolio::slice(const std::vector<int>& open) {
    std::map<std::vector<bool>, std::vector<int>> groups;
    for (auto goal = open.begin(); goal != open.end() && job_.proceed(); ++goal) {
        groups[rules_->slicer().sliceFor(goals_[*goal]).variables].push_back(*goal);
    }
    for (const auto& [variables, goals] : groups) {
        const std::shared_ptr<SlicedSearch>& first = searchOf_[goals.front()];
        if (!job_.proceed() ||
            (first && std::ranges::all_of(goals, [&](int goal) { return searchOf_[goal] == first; }) &&
             first->search.system().obstacle().empty())) {
            continue;
        }
        Goal all;
        std::vector<int> watches;
        std::ranges::for_each(goals, [&](int goal) { std::ranges::copy(goals_[goal], std::back_inserter(all)); });
        for (const ReachTarget reachTarget : all) {
            if (reachTarget.kind == ReachTarget::Kind::Watch) {
                watches.push_back(reachTarget.index);
            }
        }
        const Slice slice = rules_->slicer().sliceFor(all);
        const auto sliced = std::make_shared<SlicedSearch>(ExhaustiveSearch({rules_, slice, watches}), true);
        for (int t = 0; t < std::ssize(model_.transitions); ++t) {
            sliced->holdsEveryHazard &=
                slice.transitions[t] || std::ranges::none_of(prover_.possibleFaults(t), isHazard);
        }
        std::ranges::for_each(goals, [&](int goal) { searchOf_[goal] = sliced; });
    }
}

std::vector<Portfolio::Answer> Portfolio::refuteIn(Abstraction& abstraction, const std::vector<int>& goals) {
    Portfolio& inner = abstraction.portfolio;
    inner.stage_ = stage_;
    inner.share_ = share_;
    inner.effort_ = effort_;
    std::vector<Answer> answers = inner.searchExhaustively(goals);
    std::erase_if(answers, [](const Answer& answer) { return !answer.reached.infeasible; });
    evaluations_ += std::exchange(inner.evaluations_, 0);
    return answers;
}

std::vector<Portfolio::Answer> Portfolio::refuteInChartSlices(const std::vector<int>& open) {
    const Model& chart = model_.written();
    const auto transitionOf = [&](const Goal& goal) -> std::optional<int> {
        const bool isOne = goal.size() == 1 && goal.front().kind == ReachTarget::Kind::Transition;
        const Transition* written = isOne ? model_.transitions[goal.front().index].beforeLowering.get() : nullptr;
        return written != nullptr ? std::optional<int>(written - chart.transitions.data()) : std::nullopt;
    };
    const ChartSlicer& slicer = chartSlicer_ ? *chartSlicer_ : chartSlicer_.emplace(chart);
    std::map<std::vector<bool>, std::vector<int>> groups;
    for (const int goal : open) {
        if (const std::optional<int> transition = transitionOf(goals_[goal])) {
            groups[slicer.keptFor(*transition)].push_back(goal);
        }
    }
    std::vector<Answer> answers;
    std::map<std::vector<bool>, std::shared_ptr<Abstraction>> earlier = std::exchange(chartSlices_, {});
    for (const auto& group : groups) {
        const std::vector<bool>& kept = group.first;
        const auto keptBefore = [&](std::ptrdiff_t transition) {
            return static_cast<int>(std::count(kept.begin(), kept.begin() + transition, true));
        };
        if (keptBefore(std::ssize(chart.transitions)) == std::ssize(chart.transitions) || !job_.proceed()) {
            continue;
        }
        std::shared_ptr<Abstraction>& slice = chartSlices_[kept] = std::move(earlier[kept]);
        if (!slice) {
            std::vector<Goal> goals(goals_.size());
            for (const int goal : group.second) {
                goals[goal] = {{ReachTarget::Kind::Transition, keptBefore(transitionOf(goals_[goal]).value())}};
            }
            slice = std::make_shared<Abstraction>(slicer.sliceOf(kept), goals, job_);
        }
        std::vector<int> goals = group.second;
        std::erase_if(goals, [&](int goal) { return slice->portfolio.goals_[goal].empty(); });
        slice->portfolio.searchesBeside_ = groups.size();
        std::ranges::move(Executor(slice->machine).start() ? refuteIn(*slice, goals) : std::vector<Answer>(),
                          std::back_inserter(answers));
    }
    return answers;
}

std::vector<Portfolio::Answer> Portfolio::refuteWithCoarseTime(std::vector<int> open) {
    const auto readsTheTime = [this](ReachTarget reachTarget) {
        return std::ranges::any_of(variablesReadBy(model_, reachTarget),
                                   [this](int variable) { return keepsTime(model_, variable); });
    };
    std::erase_if(open, [&](int goal) { return std::ranges::any_of(goals_[goal], readsTheTime); });
    if (!open.empty() && coarseTimes_.empty()) {
        coarseTimes_.push_back(std::make_shared<Abstraction>(withoutDurations(model_), goals_, job_));
        if (std::optional<Model> ticking = withTimeInTicks(model_)) {
            coarseTimes_.push_back(std::make_shared<Abstraction>(std::move(*ticking), goals_, job_));
        }
    }
    std::vector<Answer> answers;
    for (const std::shared_ptr<Abstraction>& coarse : coarseTimes_) {
        coarse->portfolio.searchesBeside_ = (coarseTimes_.size() + 1) * searchesBeside_;
        for (Answer& answer : refuteIn(*coarse, open)) {
            std::erase(open, answer.goal);
            answers.push_back(std::move(answer));
        }
        provedFaultless_ = provedFaultless_ || coarse->portfolio.provedFaultless_;
    }
    return answers;
}

std::vector<Portfolio::Answer> Portfolio::searchExhaustively(std::vector<int> open) {
    std::vector<Answer> answers;
    const auto take = [&](std::vector<Answer> more) {
        std::ranges::for_each(more, [&](const Answer& answer) { std::erase(open, answer.goal); });
        std::ranges::move(more, std::back_inserter(answers));
    };
    if (options_.isAsWritten && model_.isChart()) {
        take(refuteInChartSlices(open));
    }
    if (!rules_->triesEveryWait() && model_.waitLeft && !model_.now) {
        take(refuteWithCoarseTime(open));
    }
    slice(open);
    std::vector<std::shared_ptr<SlicedSearch>> stillNeeded(goals_.size());
    std::vector<std::pair<SlicedSearch*, std::vector<int>>> groups;
    std::map<const SlicedSearch*, std::size_t> places;
    for (const int goal : open) {
        SlicedSearch* sliced = (stillNeeded[goal] = searchOf_[goal]).get();
        if (sliced != nullptr && sliced->search.system().obstacle().empty()) {
            const auto [place, isNew] = places.try_emplace(sliced, groups.size());
            (isNew ? groups.emplace_back(sliced, std::vector<int>()) : groups[place->second]).second.push_back(goal);
        }
    }
    searchOf_ = std::move(stillNeeded);
    for (const auto& [sliced, goals] : groups) {
        run(*sliced, goals, groups.size() * searchesBeside_);
        for (const int goal : goals) {
            if (std::optional<Reached> verdict = verdictOf(sliced->search, goal)) {
                answers.push_back({goal, std::move(*verdict)});
            }
        }
    }
    begin(Stage::RoundEnded);
    return answers;
}

void Portfolio::run(SlicedSearch& sliced, std::span<const int> goals, std::size_t searches) {
    ExhaustiveSearch& search = sliced.search;
    std::size_t met = 0;
    const auto hasMetAll = [&] {
        while (met < goals.size() &&
               std::ranges::any_of(goals_[goals[met]], [&](ReachTarget t) { return search.hasMet(t); })) {
            ++met;
        }
        return met == goals.size();
    };
    const std::int64_t before = search.steps();
    const double most = std::max(share_, std::min(effort_, 1.0)) / static_cast<double>(searches);
    const double whileGrowing = stage_ == Stage::FirstExhaustive ? 0 : most * kShareOfEndlessLook;
    for (double share = std::min(kShareOfFirstLook, most);; share = std::min(share * kGrowthOfRounds, most)) {
        const std::int64_t steps = budgets::shareOf(budgets::kStepsOfExhaustiveSearch, share);
        search.run(steps, budgets::kBytesOfExhaustiveSearch / searches, job_, hasMetAll);
        if (share == most || search.steps() < steps ||
            (share >= whileGrowing && search.growingCell(prover_.ranges().overall()))) {
            break;
        }
    }
    sliced.isFull = search.bytes() >= budgets::kBytesOfExhaustiveSearch / searches;
    evaluations_ += search.steps() - before;
    if (search.steps() > before) {
        std::ranges::move(search.faultyInputs(), std::back_inserter(faults_));
    }
    provedFaultless_ = provedFaultless_ || (search.isComplete() && rules_->triesEveryWait() &&
                                            sliced.holdsEveryHazard && !search.hasMetAFault());
}

std::optional<Reached> Portfolio::verdictOf(const ExhaustiveSearch& search, int goal) const {
    Reached verdict;
    bool isMet = false;
    for (const ReachTarget reachTarget : goals_[goal]) {
        isMet = isMet || search.hasMet(reachTarget);
        std::optional<Inputs> witness = search.hasMet(reachTarget) ? search.witnessOf(reachTarget) : std::nullopt;
        if (witness && (!verdict.witness || witness->size() < verdict.witness->size())) {
            joinWaits(rules_->machine(), *witness, [&](const Inputs& inputs) {
                return SolverGoal(model_, reachTarget).replay(rules_->machine(), nullptr, inputs).achieved;
            });
            verdict.witness = std::move(witness);
        }
    }
    // One wait may do the work of several that the search has counted.
    verdict.isShortest = verdict.witness && !model_.wait;
    if (!isMet && search.isComplete() && rules_->triesEveryWait()) {
        verdict.infeasible = "every configuration that could lead to it was visited, and none allows it";
    }
    return verdict.witness || verdict.infeasible ? std::optional(std::move(verdict)) : std::nullopt;
}

std::string Portfolio::whyUndecided(int goal) const {
    if (const auto found = tooLong_.find(goal); found != tooLong_.end()) {
        return fmt::format("the shortest test {} it has {} inputs, over the limit of {}",
                           found->second.isShortest ? "for" : "found for", found->second.inputs, options_.maxLength);
    }
    const std::string tried = "no test or proof came from directed search, value ranges or the solver";
    if (!searchOf_[goal]) {
        return tried + "; more effort may help";
    }
    const ExhaustiveSearch& search = searchOf_[goal]->search;
    if (const std::string& obstacle = search.system().obstacle(); !obstacle.empty()) {
        return tried + ", and not every input can be tried, as " + obstacle +
               "; more effort or a smaller domain may help";
    }
    if (search.isComplete() && !rules_->triesEveryWait()) {
        return tried + ", and not every wait can be tried, as several clocks run at once; more effort may help";
    }
    const std::string visited = tried + ", nor from " + withCommas(search.configurations()) +
                                " configurations, which hold every test of up to " + withCommas(search.depth()) +
                                " inputs; ";
    if (const std::optional<int> cell = search.growingCell(prover_.ranges().overall());
        cell && !variableAt(model_, *cell).hidden) {
        return visited + "more effort may help, or fewer values of " + nameOfCell(model_, *cell);
    }
    return visited +
           (searchOf_[goal]->isFull ? "no more fit into memory, so fewer values would help" : "more effort may help");
}

} // namespace pathfront::inline explore
