#include "core/generate/suites/negative.h"

#include "core/analysis/firing_conditions.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/shorten.h"
#include "core/model/allowed_inputs.h"
#include "core/model/building.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/print/expression_printer.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <set>

namespace pathfront::inline generate {
namespace {

/// As a user would write it: `a` for `!a`, and `x >= 3` for `x < 3`.
Expr contraryOf(Expr guard) {
    if (guard.is(Operator::Not)) {
        return guard.operands.front();
    }
    if (guard.kind == Expr::Kind::Binary && isComparison(guard.op)) {
        guard.op = opposite(guard.op);
        return guard;
    }
    return formulas::hasTruthValue(false, std::move(guard));
}

/// The inputs, and kNoInput, that some transition of a state takes whatever the values.
std::set<int> alwaysTaken(const Machine& machine, int state) {
    const Model& model = machine.model();
    std::set<int> inputs;
    std::set<std::pair<int, std::string>> guards;
    const auto completesAPair = [&](const Transition& transition) {
        const std::vector<Field>& parameters = parametersOf(model, transition.input);
        guards.emplace(transition.input, printExpression(model, *transition.guard, parameters));
        return guards.contains({transition.input, printExpression(model, contraryOf(*transition.guard), parameters)});
    };
    for (const int t : machine.leaving(state)) {
        const Transition& transition = model.transitions[t];
        const Transition& written = transition.written();
        // As it is written, a guard lacks the precondition, without which the input is not sent.
        if (written.after == 0 && (!written.guard || (transition.input != kNoInput && completesAPair(written)))) {
            inputs.insert(transition.input);
        }
    }
    return inputs;
}

/// The states inside one that have a goal for an input: those in which the machine can rest, unless they or a state
/// around them always take it. Regions without a transition on it are left out, and if all are, their state stands for
/// them.
void addStatesThatMayIgnore(const Model& chart, int state, const std::multimap<int, const Transition*>& takers,
                            std::vector<int>& states) {
    const auto [first, last] = takers.equal_range(state);
    if (chart.states[state].kind == State::Kind::Choice ||
        std::any_of(first, last, [](const auto& each) { return !each.second->guard; })) {
        return;
    }
    std::vector<int> children = chart.states[state].children;
    if (hasRegions(chart, state)) {
        std::erase_if(children, [&](int region) {
            return takers.lower_bound(region) == takers.lower_bound(chart.states[region].end);
        });
    }
    if (children.empty()) {
        states.push_back(state);
    }
    for (const int child : children) {
        addStatesThatMayIgnore(chart, child, takers, states);
    }
}

std::string neverIgnored(const Signal& input, const std::string& state) {
    return fmt::format("the machine never rests in {} without a transition for {}{}", state, printName(input.name),
                       input.precondition ? " while what that requires holds" : "");
}

/// The loops of several active states would compete for the input, so the goals are watches beside them.
InstrumentedModel instrumentIgnoredInChart(const Machine& machine) {
    const Model& model = machine.model();
    const Model& chart = model.written();
    InstrumentedModel result{model};
    std::vector<std::multimap<int, const Transition*>> takers(chart.inputs.size());
    for (const Transition& transition : chart.transitions) {
        if (transition.input != kNoInput) {
            takers[transition.input].emplace(transition.source, &transition);
        }
    }
    for (int input = 0; input < std::ssize(model.inputs); ++input) {
        std::vector<int> states;
        for (int state = 0; input != model.wait && state < std::ssize(chart.states); state = chart.states[state].end) {
            addStatesThatMayIgnore(chart, state, takers[input], states);
        }
        for (const int state : states) {
            const std::string where = printName(chart.states[state].name);
            const std::string what = printName(chart.inputs[input].name);
            std::vector<Expr> conditions{activeTest(chart, state)};
            for (const int t : machine.leaving(model.restState)) {
                const Transition& taker = model.transitions[t];
                if (taker.input == input &&
                    (taker.hidden || mayBeActiveTogether(chart, taker.written().source, state))) {
                    conditions.push_back(formulas::hasTruthValue(false, guardOf(taker)));
                }
            }
            Transition loop{{.name = fmt::format("{} ignores {}", where, what)},
                            model.restState,
                            model.restState,
                            input,
                            whileAllowed(model, model.restState, input, conditions.front())};
            loop.stays = true;
            result.model.numberConditions(*loop.guard);
            result.add({.name = loop.name,
                        .element = chart.states[state].id,
                        .reachTargets = {result.watch(loop, formulas::allOf(conditions))},
                        .ifInfeasible = neverIgnored(model.inputs[input], where)});
            result.model.transitions.push_back(std::move(loop));
        }
    }
    return result;
}

class OutputDetector : public ExecutionObserver {
public:
    void emitted(const Executor& /*executor*/, int /*output*/) override { noticed = true; }

    bool noticed = false;
};

/// Puts ignored inputs into tests of the instrumented machine.
class IgnoredInputInserter {
public:
    IgnoredInputInserter(const GoalSet& goals, std::vector<bool>& wanted, int maxLength, const std::stop_token& stop)
        : model_(goals.machine()->model()), firstLoop_(static_cast<int>(goals.real()->model().transitions.size())),
          wanted_(wanted), maxLength_(maxLength), stop_(stop), rules_(std::make_shared<MoveRules>(goals.machine())),
          finder_(rules_, stop), graph_(rules_, stop), executor_(goals.machine()), trial_(executor_),
          transitionsByInput_(model_.inputs.size()), tries_(wanted.size()) {
        for (int t = 0; t < firstLoop_; ++t) {
            if (model_.transitions[t].input != kNoInput) {
                transitionsByInput_[model_.transitions[t].input].push_back(t);
            }
        }
    }

    /// With `onlyShown`, just before steps that have an output, which then shows that the state held.
    void insertInto(Inputs& test, bool onlyShown) {
        bool running = executor_.start();
        for (std::size_t at = 0; running && at <= test.size() && !stop_.stop_requested(); ++at) {
            executor_.save(here_);
            if (!onlyShown || (at < test.size() && givesOutput(test[at]))) {
                // The last place is kept for what follows the ignored inputs.
                const Inputs ignored = ignoredHere(maxLength_ - std::ssize(test) - (at == test.size() ? 1 : 0));
                test.insert(test.begin() + static_cast<std::ptrdiff_t>(at), ignored.begin(), ignored.end());
                at += ignored.size();
            }
            running = at < test.size() && executor_.send(test[at].input, test[at].arguments);
        }
    }

    /// Follows a last ignored input with one that fires: if possible with an output, and in few other states.
    void showThatItHeld(Inputs& test) {
        if (test.empty() || std::ssize(test) >= maxLength_ || !executor_.start()) {
            return;
        }
        MoveGraph::NodeId node = graph_.start()->to;
        for (const Stimulus& stimulus : test) {
            if (stop_.stop_requested()) {
                return;
            }
            node = graph_.after(node, stimulus);
            executor_.send(stimulus.input, stimulus.arguments);
        }
        if (!isIgnored(executor_)) {
            return;
        }
        executor_.save(here_);
        std::optional<std::pair<bool, std::size_t>> best;
        for (const MoveGraph::Move& move : graph_.moves(node)) {
            const Stimulus next = graph_.stimulus(move);
            const std::pair rank(!givesOutput(next), transitionsByInput_[next.input].size());
            if (!trial_.fault() && !isIgnored(trial_) && (!best || rank < *best)) {
                (best ? test.back() : test.emplace_back()) = next;
                best = rank;
            }
        }
    }

    std::int64_t evaluations() const { return finder_.trials() + graph_.evaluations(); }

private:
    bool isIgnored(const Executor& executor) const {
        return executor.fired().size() == 1 && executor.fired().front() >= firstLoop_;
    }

    bool isInItsState(int loop) {
        if (!model_.isChart()) {
            return true;
        }
        const Transition& ignoring = model_.transitions[loop];
        const Expr& guard = ignoring.guard.value();
        return executor_.truth(model_.inputs[ignoring.input].precondition ? guard.operands[1] : guard) == true;
    }

    bool givesOutput(const Stimulus& stimulus) {
        OutputDetector noticer;
        trial_.load(here_);
        return trial_.send(stimulus.input, stimulus.arguments, &noticer) && noticer.noticed;
    }

    Inputs ignoredHere(std::ptrdiff_t room) {
        constexpr int kMostTries = 16; // the search for what is left does better than more of them
        Inputs ignored;
        for (const int loop : rules_->machine()->leaving(here_.state())) {
            const int goal = loop - firstLoop_;
            if (goal < 0 || !wanted_[goal] || !isInItsState(loop) || std::ssize(ignored) >= room ||
                ++tries_[goal] > kMostTries) {
                continue;
            }
            if (std::optional<Cells> arguments = ignoredArguments(loop)) {
                ignored.push_back({model_.transitions[loop].input, std::move(*arguments)});
                wanted_[goal] = false;
            }
        }
        return ignored;
    }

    // A system that forgets its state is caught only on arguments that another state would take.
    std::optional<Cells> ignoredArguments(int loop) {
        constexpr std::size_t kMostBorrowed = 4;
        const int input = model_.transitions[loop].input;
        std::vector<int> argumentSources;
        for (const int t : transitionsByInput_[input]) {
            const Transition& taker = model_.transitions[t];
            if (argumentSources.size() < kMostBorrowed && taker.source != here_.state() && taker.guard &&
                !taker.written().otherwise) {
                argumentSources.push_back(t);
            }
        }
        argumentSources.push_back(loop);
        for (const int argumentSource : argumentSources) {
            trial_.load(here_);
            trial_.setState(model_.transitions[argumentSource].source);
            std::optional<Cells> arguments =
                finder_.find(trial_, {ReachTarget::Kind::Transition, argumentSource}, input);
            trial_.load(here_);
            if (arguments && trial_.send(input, *arguments) && isIgnored(trial_)) {
                return arguments;
            }
        }
        return std::nullopt;
    }

    const Model& model_;
    int firstLoop_; ///< the transition for the first goal; the others follow in order
    std::vector<bool>& wanted_;
    int maxLength_;
    std::stop_token stop_;
    std::shared_ptr<const MoveRules> rules_;
    ArgumentFinder finder_;
    MoveGraph graph_;
    Executor executor_;
    Executor trial_;
    Configuration here_;
    std::vector<std::vector<int>> transitionsByInput_; ///< by input, the model's own transitions
    std::vector<int> tries_;                           ///< by goal
};

} // namespace

InstrumentedModel instrumentIgnoredInputs(const Machine& machine) {
    const Model& model = machine.model();
    if (model.otherwiseUnspecified) {
        return {model};
    }
    if (model.isChart()) {
        return instrumentIgnoredInChart(machine);
    }
    InstrumentedModel result{model};
    for (int state = 0; state < std::ssize(model.states); ++state) {
        const std::set<int> taken = alwaysTaken(machine, state);
        for (int input = 0; input < std::ssize(model.inputs) && !taken.contains(kNoInput); ++input) {
            if (input == model.wait || taken.contains(input)) {
                continue;
            }
            const std::string where = printName(model.states[state].name);
            const std::string what = printName(model.inputs[input].name);
            result.add(
                {.name = fmt::format("{} ignores {}", where, what),
                 .element = model.states[state].id,
                 .reachTargets = {{ReachTarget::Kind::Transition, static_cast<int>(result.model.transitions.size())}},
                 .ifInfeasible = neverIgnored(model.inputs[input], where)});
            Transition loop{
                {.name = result.goals.back().name}, state, state, input, preconditionIn(model, state, input)};
            if (loop.guard) {
                result.model.numberConditions(*loop.guard);
            }
            loop.stays = true;
            result.model.transitions.push_back(std::move(loop));
        }
    }
    return result;
}

NegativeTests addNegativeTests(const MachineRef& machine, const NegativeOptions& options, FaultLog& faults, Job& job) {
    const GoalSet goals(machine, instrumentIgnoredInputs(*machine));
    std::vector<Inputs> all = options.existing;
    all.insert(all.end(), options.extendable.begin(), options.extendable.end());
    InitialCoverageOptions asked{.maxLength = options.maxLength};
    for (const std::optional<Hit>& hit : coverageOf(goals, all)) {
        asked.wanted.push_back(!hit);
    }
    std::vector<Inputs> tests;
    tests.reserve(options.extendable.size());
    for (const Inputs& extended : options.extendable) {
        tests.push_back(goals.toCopy(extended));
    }
    IgnoredInputInserter inserter(goals, asked.wanted, options.maxLength, job.stopToken());
    for (const bool onlyShown : {true, false}) {
        std::ranges::for_each(tests, [&](Inputs& test) { inserter.insertInto(test, onlyShown); });
    }
    const InitialCoverage found = initialCoverage(goals, asked, job);
    logFaults(found, faults);
    NegativeTests result{.verdicts = verdictsOn(found, options.invariants, faults, job)};
    const Shortened rest = shorten(found, asked.wanted, options.seed, job, [](double /*share*/) {});
    tests.insert(tests.end(), rest.tests.begin(), rest.tests.end());

    all = options.existing;
    for (Inputs& test : tests) {
        inserter.showThatItHeld(test);
        all.push_back(result.tests.emplace_back(goals.toReal(test)));
    }
    result.evaluations = inserter.evaluations() + found.evaluations + rest.evaluations;
    const std::vector<std::optional<Hit>> hits = coverageOf(goals, all);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        result.verdicts[i].status = hits[i] ? GoalStatus::Covered : result.verdicts[i].status;
        result.elements.push_back(goals.goals()[i].element);
    }
    return result;
}

} // namespace pathfront::inline generate
