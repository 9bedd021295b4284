#include "core/generate/paths/chart_paths.h"

#include "core/explore/portfolio.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/suites/goal_set.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"
#include "core/search/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pathfront::inline generate {
namespace {

/// Goal k is that the first k + 1 transitions have fired, in steps that fire nothing off the path.
InstrumentedModel followingPath(const Model& model, std::span<const int> path) {
    using formulas::assigning, formulas::binary, formulas::intLiteral;
    InstrumentedModel result{model};
    const Expr progress = formulas::addHidden(result.model, "progress along the path");
    std::vector<std::vector<Expr>> turns(model.declaredTransitions());
    for (int k = 0; k < std::ssize(path); ++k) {
        turns[path[k]].push_back(binary(Operator::Equal, progress, intLiteral(k)));
        result.add({.reachTargets = {result.watchBetweenRounds(binary(Operator::Equal, progress, intLiteral(k + 1)))}});
    }
    for (std::size_t t = 0; t < turns.size(); ++t) {
        result.model.transitions[t].action.push_back(formulas::onlyIf(
            formulas::anyOf(turns[t]), {assigning(progress, binary(Operator::Add, progress, intLiteral(1)))},
            {assigning(progress, intLiteral(-1))}));
    }
    result.model.invariants.push_back({{.hidden = true}, binary(Operator::GreaterEqual, progress, intLiteral(0))});
    return result;
}

TransitionPath declaredAmong(const Model& model, std::span<const int> fired) {
    TransitionPath declared;
    std::ranges::copy_if(fired, std::back_inserter(declared), [&](int t) { return t < model.declaredTransitions(); });
    return declared;
}

/// Whether some inputs stay on a path until the model faults.
bool faultsAlong(const MachineRef& machine, std::span<const int> path, const Inputs& inputs) {
    Executor executor(machine);
    TransitionPath fired;
    bool faultless = executor.start();
    for (auto next = inputs.begin();; ++next) {
        std::ranges::copy(declaredAmong(machine->model(), executor.fired()), std::back_inserter(fired));
        if (!faultless || next == inputs.end()) {
            break;
        }
        faultless = executor.send(next->input, next->arguments);
    }
    const int blamed = executor.fault().transition;
    if (blamed >= 0 && blamed < machine->model().declaredTransitions() && (fired.empty() || fired.back() != blamed)) {
        fired.push_back(blamed);
    }
    return !faultless && std::ranges::mismatch(fired, path).in1 == fired.end();
}

/// `lead` has followed the path so far.
std::string whyItCannotGoOn(const MachineRef& machine, const Inputs& lead, int next) {
    const Model& model = machine->model();
    const Transition& written = model.transitions[next].written();
    const std::string name = printName(written.name);
    MoveGraph graph(std::make_shared<MoveRules>(machine));
    std::vector<std::span<const int>> steps;
    if (graph.start() != nullptr) {
        if (lead.empty()) {
            steps.push_back(graph.start()->fired);
        }
        std::ranges::transform(graph.moves(graph.after(graph.start()->to, lead)), std::back_inserter(steps),
                               &MoveGraph::Move::fired);
    }
    for (const std::span<const int> fired : steps) {
        if (const TransitionPath step = declaredAmong(model, fired);
            step.size() > 1 && std::ranges::find(step, next) != step.end()) {
            return fmt::format("{} fires only in a step that leaves the path, such as {}", name,
                               printPath(model, step));
        }
    }
    return name + " cannot be the next to fire" +
           (written.guard
                ? "; its guard is " + printExpression(model, *written.guard, parametersOf(model, written.input))
                : "");
}

class ChartPathLister {
public:
    ChartPathLister(const std::shared_ptr<const MoveRules>& rules, const PathRequest& request,
                    const std::stop_token& stop)
        : rules_(rules), model_(rules->machine()->model()), request_(request), stop_(stop), graph_(rules, stop),
          random_(request.seed.value_or(0)),
          endsAtStart_(request.laps || std::ranges::none_of(model_.states, endsTheMachine)) {}

    PathList list() && {
        constexpr std::size_t kDrawsForEach = 8;
        for (int length = request_.shorterToo ? 1 : request_.length;
             graph_.start() != nullptr && length <= request_.length && !isDone(); ++length) {
            found_.length = length;
            path_ = declaredAmong(model_, graph_.start()->fired);
            const std::size_t draws = request_.seed ? kDrawsForEach * (request_.limit - found_.paths.size()) : 1;
            for (std::size_t draw = 0;
                 draw < draws && !isDone() &&
                 descend(graph_.start()->to, length - static_cast<int>(path_.size()), request_.laps.value_or(0));
                 ++draw) {
            }
        }
        if (isDone() && found_.paths.empty() && request_.shorterToo && !endsAtStart_) {
            addADirectPath();
        }
        return std::move(found_);
    }

private:
    /// For when regions that do not matter have made the shorter paths too many to rule out.
    void addADirectPath() {
        std::vector<ReachTarget> targets;
        for (int t = 0; t < model_.declaredTransitions(); ++t) {
            if (endsTheMachine(model_.states[model_.transitions[t].written().target])) {
                targets.push_back({ReachTarget::Kind::Transition, t});
            }
        }
        const Reached reached = reach(rules_, Prover(rules_->machine(), stop_), targets, {}, stop_);
        path_ = declaredAmong(model_, graph_.start()->fired);
        MoveGraph::NodeId node = graph_.start()->to;
        for (const Stimulus& stimulus : reached.witness.value_or(Inputs())) {
            if (const MoveGraph::Move* move = graph_.follow(node, stimulus)) {
                std::ranges::copy(declaredAmong(model_, move->fired), std::back_inserter(path_));
                node = move->to;
            }
        }
        descend(node, 0, 0);
    }

    bool isDone() {
        constexpr std::int64_t kMostFailures = 400'000;
        found_.gaveUp =
            found_.paths.size() < request_.limit &&
            (failures_ > kMostFailures || graph_.bytes() > budgets::kBytesOfOneSearch || stop_.stop_requested());
        return found_.gaveUp || found_.paths.size() == request_.limit;
    }

    Cell placeAt(MoveGraph::NodeId node, int place) const {
        return graph_.variables(node).cells[model_.variables[place].offset];
    }

    bool isAtStart(MoveGraph::NodeId node) const {
        return std::ranges::all_of(
            model_.places, [&](int place) { return placeAt(node, place) == placeAt(graph_.start()->to, place); });
    }

    bool isEnd(MoveGraph::NodeId node) const {
        const State& state = model_.states[placeAt(node, model_.places.front()) - 1];
        return endsAtStart_ ? isAtStart(node) : endsTheMachine(state);
    }

    /// Whether any path ends below a node. With a seed it stops at the first.
    bool descend(MoveGraph::NodeId node, int steps, int laps) {
        if (steps <= 0) {
            const bool ends = steps == 0 && laps == 0 && isEnd(node);
            if (ends && seen_.insert(path_).second) {
                failures_ = 0;
                found_.paths.push_back(path_);
                if (request_.onFound) {
                    request_.onFound(path_);
                }
            }
            return ends;
        }
        if (hopeless_.contains({node, steps, laps})) {
            return false;
        }
        std::vector<const MoveGraph::Move*> moves;
        std::ranges::transform(graph_.moves(node), std::back_inserter(moves),
                               [](const MoveGraph::Move& move) { return &move; });
        for (int i = static_cast<int>(moves.size()); request_.seed && i > 1; --i) {
            std::swap(moves[i - 1], moves[random_.below(i)]);
        }
        bool hasPath = false;
        for (auto move = moves.begin(); move != moves.end() && !(hasPath && request_.seed) && !isDone(); ++move) {
            const TransitionPath fired = declaredAmong(model_, (*move)->fired);
            const int lapsLeft = laps - (request_.laps && isAtStart((*move)->to) ? 1 : 0);
            ++failures_;
            path_.insert(path_.end(), fired.begin(), fired.end());
            hasPath = (!fired.empty() && lapsLeft >= 0 &&
                       descend((*move)->to, steps - static_cast<int>(fired.size()), lapsLeft)) ||
                      hasPath;
            path_.resize(path_.size() - fired.size());
        }
        if (!hasPath) {
            hopeless_.emplace(node, steps, laps);
        }
        return hasPath;
    }

    std::shared_ptr<const MoveRules> rules_;
    const Model& model_;
    const PathRequest& request_;
    const std::stop_token& stop_;
    MoveGraph graph_;
    Random random_;
    bool endsAtStart_;
    TransitionPath path_;
    std::set<std::tuple<MoveGraph::NodeId, int, int>> hopeless_; ///< with the steps and laps that were left
    std::set<TransitionPath> seen_;
    PathList found_;
    std::int64_t failures_ = 0; ///< moves since the last new path
};

} // namespace

PathData guidedDataInChart(const MachineRef& machine, std::span<const int> path, const std::stop_token& stop) {
    const GoalSet goals(machine, followingPath(machine->model(), path));
    std::vector<Reached> reached(path.size(), {.infeasible = ""});
    std::vector<Inputs> faults{Inputs()};
    PathData data;
    Job job(1, std::nullopt, [&](Job& self) {
        if (!Executor(goals.machine()).start()) {
            return;
        }
        std::vector<Portfolio::Goal> all;
        std::ranges::transform(goals.goals(), std::back_inserter(all), &CoverGoal::reachTargets);
        const Prover prover(goals.machine(), self.stopToken());
        Portfolio portfolio(std::make_shared<MoveRules>(goals.machine()), prover, std::move(all), {}, self);
        reached = portfolio.decideAll(self.effort());
        faults = portfolio.takeFaults();
        data.evaluations = portfolio.evaluations();
    });
    const std::stop_callback relay(stop, [&job] { job.stop(); });
    job.wait();
    if (const std::string failure = job.status().failure; !failure.empty()) {
        throw std::runtime_error(failure);
    }
    if (reached.back().witness) {
        data.stimuli = goals.toReal(*reached.back().witness);
        return data;
    }
    const auto ruledOut =
        std::ranges::find_if(reached, [](const Reached& each) { return each.infeasible.has_value(); });
    const auto faulty = std::ranges::find_if(
        faults, [&](const Inputs& inputs) { return faultsAlong(machine, path, goals.toReal(inputs)); });
    if (faulty != faults.end()) {
        data.fault = faultOf(machine, goals.toReal(*faulty));
    } else if (const auto place = ruledOut - reached.begin(); ruledOut != reached.end()) {
        const Inputs lead = place > 0 ? goals.toReal(reached[place - 1].witness.value_or(Inputs())) : Inputs();
        data.infeasible = fmt::format("at place {}, {}", place + 1, whyItCannotGoOn(machine, lead, path[place]));
    }
    return data;
}

PathList completePathsInChart(const std::shared_ptr<const MoveRules>& rules, const PathRequest& request,
                              const std::stop_token& stop) {
    return ChartPathLister(rules, request, stop).list();
}

} // namespace pathfront::inline generate
