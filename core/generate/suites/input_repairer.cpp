#include "core/generate/suites/input_repairer.h"

#include "core/analysis/budgets.h"
#include "core/engine/stimuli.h"
#include "core/engine/tracer.h"
#include "core/explore/reach.h"
#include "core/generate/suites/replay.h"
#include "core/model/input_error.h"
#include "core/model/placeholders.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace pathfront::inline generate {
namespace {

using TokenMap = std::function<std::int64_t(std::int64_t)>;

Value withTokens(Value value, const TokenMap& map) {
    if (const auto token = tokenOf(value)) {
        // No test is that long, and sums of such numbers could overflow.
        return *token > std::numeric_limits<int>::max() ? value : tokenValue(map(*token));
    }
    if (auto* items = std::get_if<Value::List>(&value.data)) {
        for (Value& item : *items) {
            item = withTokens(std::move(item), map);
        }
    } else if (auto* fields = std::get_if<Value::Record>(&value.data)) {
        for (auto& field : *fields) {
            field.value = withTokens(std::move(field.value), map);
        }
    }
    return value;
}

/// How many tokens have been issued after a step.
std::int64_t issuedAfter(const Step& step, std::int64_t issued) {
    for (const Output& output : step.outputs) {
        withTokens({output.arguments}, [&issued](std::int64_t token) { return issued = std::max(issued, token); });
    }
    return issued;
}

bool hasFired(const Step& step, const std::string& transition) {
    return std::ranges::find(step.fired, transition) != step.fired.end();
}

} // namespace

/// What serves all the tests.
struct InputRepairer::Shared {
    MachineRef machine;
    std::stop_token stop;
    std::set<std::pair<std::string, std::string>> tested; ///< states, each with an input that some test fires there
    std::map<std::string, int, std::less<>> transitions;
    std::map<std::string, int> renamedInputs; ///< names that are gone, with the input that their transitions now take
    std::shared_ptr<const MoveRules> rules;
    std::optional<Prover> prover;
    std::map<int, Reached> ways;

    /// From the start, as found by reach().
    const Reached& wayTo(int transition) {
        if (!ways.contains(transition)) {
            const Prover& proofs = prover ? *prover : prover.emplace(machine, stop);
            ways[transition] =
                reach(rules, proofs, std::array{ReachTarget{ReachTarget::Kind::Transition, transition}}, {}, stop);
        }
        return ways[transition];
    }
};

class InputRepairer::Retracing {
public:
    Retracing(Shared& shared, const TestCase& test)
        : shared_(shared), machine_(*shared.machine), model_(machine_.model()), test_(test), old_(test.trace.steps),
          graph_(shared.rules, shared.stop), reachTargets_(model_, {}), here_{Tracer(shared.machine)} {
        oldIssued_.push_back(issuedAfter(test.trace.start, 0));
        for (const Step& step : old_) {
            oldIssued_.push_back(issuedAfter(step, oldIssued_.back()));
        }
    }

    RepairedSteps run() && {
        if (graph_.start() == nullptr) {
            return {};
        }
        here_ = positionAt(0);
        nodes_ = {graph_.start()->to};
        for (std::size_t index = 0; index < old_.size() && !shared_.stop.stop_requested(); ++index) {
            retrace(index);
        }
        return std::move(repairedSteps_);
    }

private:
    /// Between two inputs of the new test.
    struct RepairPosition {
        Tracer tracer;
        std::string state;
        std::int64_t issued = 0;

        std::optional<Step> send(const Stimulus& stimulus) {
            std::optional<Step> step = tracer.send(stimulus);
            if (step) {
                state = step->state;
                issued = issuedAfter(*step, issued);
            }
            return step;
        }

        std::optional<Step> tryOut(const Stimulus& stimulus) const { return Tracer(tracer).send(stimulus); }
    };

    /// How well a new step stands for an old one.
    enum class Fit { None, OtherOutputs, Exact };

    struct Way {
        Inputs inputs;
        Fit fit = Fit::None;
    };

    void retrace(std::size_t index) {
        const Step expected = renumbered(index, here_.issued);
        const std::optional<Stimulus> stimulus = fitting(expected.input, expected.arguments);
        const std::optional<Step> now = stimulus ? here_.tryOut(*stimulus) : std::nullopt;
        const bool holds = now && (hasSameResult(expected, *now) || (isNamed(expected) && firesAll(expected, *now)) ||
                                   fitOf(index, here_, *now) != Fit::None);
        if (!holds && (expected.fired.empty() ? (now ? shortenWait(index) : refit(index)) : seek(index, now))) {
            return;
        }
        if (stimulus && now && (holds || !now->fired.empty() || expected.fired.empty())) {
            take(*stimulus, index);
        }
    }

    /// An input that must be ignored follows a change of its name or parameters.
    bool refit(std::size_t index) {
        const auto renamed = shared_.renamedInputs.find(old_[index].input);
        const std::optional<int> input =
            renamed != shared_.renamedInputs.end() ? renamed->second : indexOf(model_.inputs, old_[index].input);
        return input &&
               join(inputs_.size(), judged(here_, {{*input, shared_.rules->space(*input).plainest}}, index), index);
    }

    /// A wait that ended before a deadline still does.
    bool shortenWait(std::size_t index) {
        const auto endsInTime = [&](const MoveGraph::Move& move) {
            const bool waits = move.input == model_.wait && old_[index].input == model_.inputs[move.input].name;
            const std::optional<Step> now = waits ? here_.tryOut(graph_.stimulus(move)) : std::nullopt;
            return now && now->fired.empty() && hasSameResult(old_[index], *now);
        };
        const auto moves = graph_.moves(nodes_.back());
        const auto move = std::ranges::find_if(moves, endsInTime);
        if (move != moves.end()) {
            take(graph_.stimulus(*move), index);
        }
        return move != moves.end();
    }

    bool seek(std::size_t index, const std::optional<Step>& now) {
        std::vector<int> reachTargets = reachTargetsFor(index, now);
        std::erase_if(reachTargets, [this](int reachTarget) {
            return shared_.ways.contains(reachTarget) && shared_.ways[reachTarget].infeasible;
        });
        if (reachTargets.empty()) {
            return false;
        }
        if (join(inputs_.size(), search(inputs_.size(), reachTargets, index), index)) {
            return true;
        }
        constexpr std::size_t kMostReachTargets = 4;
        reachTargets.resize(std::min(reachTargets.size(), kMostReachTargets));
        std::erase_if(reachTargets, [this](int reachTarget) { return !shared_.wayTo(reachTarget).witness; });
        // An earlier input may have led into a dead end.
        for (std::size_t back = 1, from = inputs_.size(); from > 0 && !reachTargets.empty() && workLeft_ > 0;
             back *= 2) {
            from = inputs_.size() - std::min(back, inputs_.size());
            if (join(from, search(from, reachTargets, index), index)) {
                return true;
            }
        }
        return std::ranges::any_of(reachTargets, [&](int reachTarget) {
            return join(0, judged(positionAt(0), shared_.wayTo(reachTarget).witness.value_or(Inputs()), index), index);
        });
    }

    bool isNamed(const Step& step) const {
        return !step.fired.empty() &&
               std::ranges::all_of(step.fired, [this](const auto& name) { return shared_.transitions.contains(name); });
    }

    static bool firesAll(const Step& expected, const Step& now) {
        return std::ranges::all_of(expected.fired, [&now](const std::string& name) { return hasFired(now, name); });
    }

    /// The first of its transitions that does not fire; or, if their names are gone, those that end where it did.
    std::vector<int> reachTargetsFor(std::size_t index, const std::optional<Step>& now) const {
        const Step& step = old_[index];
        const auto firesNow = [&now](const std::string& name) { return now && hasFired(*now, name); };
        if (isNamed(step)) {
            return {shared_.transitions.find(*std::ranges::find_if_not(step.fired, firesNow))->second};
        }
        std::vector<int> reachTargets;
        for (int t = 0; t < std::ssize(model_.transitions); ++t) {
            const Transition& transition = model_.transitions[t].written();
            if (!transition.hidden && model_.states[transition.target].name == step.state &&
                !firesNow(transition.name) &&
                (transition.input == kNoInput || model_.written().inputs[transition.input].name == step.input ||
                 model_.states[transition.source].name == stateBefore(index))) {
                reachTargets.push_back(t);
            }
        }
        return reachTargets;
    }

    const std::string& stateBefore(std::size_t index) const {
        const std::string& state = index == 0 ? test_.trace.start.state : old_[index - 1].state;
        return state.empty() ? model_.states[model_.written().initial].name : state;
    }

    Fit fitOf(std::size_t index, const RepairPosition& before, const Step& now) const {
        const Step expected = renumbered(index, before.issued);
        const Fit fit = hasSameResult(expected, now) ? Fit::Exact : Fit::OtherOutputs;
        if (expected.fired.empty()) {
            return fit == Fit::Exact && now.fired.empty() ? fit : Fit::None;
        }
        if (isNamed(expected)) {
            const bool endsAlike = now.state == expected.state || !indexOf(model_.states, expected.state);
            return firesAll(expected, now) && endsAlike ? fit : Fit::None;
        }
        // A transition that the tests knew all along does not stand for one that is gone.
        const bool sameState = before.state == stateBefore(index);
        const bool sameInput = now.input == expected.input;
        const bool standsIn = (sameState && sameInput) ||
                              ((sameState || sameInput) && !shared_.tested.contains({before.state, now.input}));
        return standsIn && !now.fired.empty() && now.state == expected.state &&
                       std::ranges::equal(now.outputs, expected.outputs, {}, &Output::name, &Output::name)
                   ? fit
                   : Fit::None;
    }

    /// The shortest way that gives the old result, or else the shortest that gives other outputs.
    Way search(std::size_t from, const std::vector<int>& reachTargets, std::size_t index) {
        constexpr int kMostTries = 200;
        Way best;
        if (workLeft_ <= 0) {
            return best;
        }
        const RepairPosition start = from == inputs_.size() ? here_ : positionAt(from);
        int tries = 0;
        const auto isEnough = [&](const Path& path) {
            workLeft_ -= std::ssize(path.moves);
            if (Way way = judged(start, graph_.stimuli(path.moves), index); way.fit > best.fit) {
                best = std::move(way);
            }
            return best.fit == Fit::Exact || ++tries == kMostTries;
        };
        std::ranges::for_each(
            reachTargets, [this](int reachTarget) { reachTargets_.add({ReachTarget::Kind::Transition, reachTarget}); });
        const PathQuery query{.from = nodes_[from],
                              .restartCost = std::nullopt,
                              .budget = budgets::kMovesToRepairStep,
                              .accepts = isEnough};
        const std::int64_t work = findPath(graph_, reachTargets_, query, shared_.stop).work;
        workLeft_ -= work;
        std::ranges::for_each(reachTargets, [this](int reachTarget) {
            reachTargets_.remove({ReachTarget::Kind::Transition, reachTarget});
        });
        return best;
    }

    /// Its last input gets back as many of the old arguments as will do.
    Way judged(RepairPosition at, Inputs inputs, std::size_t index) const {
        if (inputs.empty() ||
            !std::all_of(inputs.begin(), inputs.end() - 1, [&at](const Stimulus& each) { return at.send(each); })) {
            return {};
        }
        Way way{std::move(inputs)};
        const auto offer = [&](const std::optional<Stimulus>& last) {
            const std::optional<Step> now = last ? at.tryOut(*last) : std::nullopt;
            const Fit fit = now ? fitOf(index, at, *now) : Fit::None;
            if (last && fit != Fit::None && fit >= way.fit) {
                way.inputs.back() = *last;
                way.fit = fit;
            }
        };
        offer(way.inputs.back());
        const std::string& input = model_.inputs[way.inputs.back().input].name;
        const Value::Record old = renumbered(index, at.issued).arguments;
        Value::Record allOld = argumentsOf(machine_, way.inputs.back());
        for (std::size_t place = 0; place < allOld.size(); ++place) {
            // A parameter that was renamed is known by its place.
            const auto named = indexOf(old, allOld[place].name);
            if (named || old.size() == allOld.size()) {
                Value::Record arguments = argumentsOf(machine_, way.inputs.back());
                allOld[place].value = arguments[place].value = old[named ? *named : place].value;
                offer(fitting(input, arguments));
            }
        }
        offer(fitting(input, allOld));
        return way;
    }

    /// Goes on along a way from an earlier step. The old steps since then are looked for on it, and it is not taken if
    /// that would lose more of them than are still to come, unless this step fires the target.
    bool join(std::size_t from, const Way& way, std::size_t index) {
        if (way.fit == Fit::None) {
            return false;
        }
        std::vector<std::optional<std::size_t>> places(way.inputs.size());
        places.back() = index;
        if (from < inputs_.size()) {
            const RepairPosition start = positionAt(from);
            if (findAgain(from, start, way, places) > old_.size() - index && !hasFired(old_[index], test_.target)) {
                return false;
            }
            here_ = start;
            inputs_.resize(from);
            repairedSteps_.resize(from);
            nodes_.resize(from + 1);
        }
        for (std::size_t i = 0; i < way.inputs.size(); ++i) {
            take(way.inputs[i], places[i]);
        }
        return true;
    }

    /// Gives the old steps from `from` on their places on a way, and says how many have none.
    std::size_t findAgain(std::size_t from, RepairPosition at, const Way& way,
                          std::vector<std::optional<std::size_t>>& places) const {
        std::vector<Step> steps;
        std::transform(way.inputs.begin(), way.inputs.end() - 1, std::back_inserter(steps),
                       [&at](const Stimulus& each) { return at.send(each).value_or(Step()); });
        std::size_t lost = 0;
        auto next = steps.begin();
        for (const RepairedStep& taken : std::span(repairedSteps_).subspan(from)) {
            if (!taken.old) {
                continue;
            }
            const auto found = std::find_if(next, steps.end(), [&taken](const Step& step) {
                return step.input == taken.now.input && step.fired == taken.now.fired && step.state == taken.now.state;
            });
            if (found == steps.end()) {
                ++lost;
            } else {
                places[found - steps.begin()] = taken.old;
                next = found + 1;
            }
        }
        return lost;
    }

    void take(const Stimulus& stimulus, std::optional<std::size_t> index) {
        const std::int64_t issued = here_.issued;
        RepairedStep step{.now = here_.send(stimulus).value_or(Step()), .old = index};
        if (index) {
            step.expected = renumbered(*index, issued);
            step.keepsInput = fitting(step.expected.input, step.expected.arguments) == stimulus;
            for (std::int64_t n = 1; n <= std::min(here_.issued - issued, oldIssued_[*index + 1] - oldIssued_[*index]);
                 ++n) {
                tokens_[oldIssued_[*index] + n] = issued + n;
            }
        }
        nodes_.push_back(graph_.after(nodes_.back(), stimulus));
        inputs_.push_back(stimulus);
        repairedSteps_.push_back(std::move(step));
    }

    RepairPosition positionAt(std::size_t inputs) {
        RepairPosition at{Tracer(shared_.machine)};
        const Step start = at.tracer.start();
        at.state = start.state;
        at.issued = issuedAfter(start, 0);
        for (std::size_t i = 0; i < inputs; ++i) {
            at.send(inputs_[i]);
        }
        workLeft_ -= static_cast<std::int64_t>(inputs);
        return at;
    }

    /// Tokens are numbered as they are issued, so an added input that issues one moves those after it.
    Step renumbered(std::size_t index, std::int64_t issued) const {
        Step step = old_[index];
        const TokenMap map = [&](std::int64_t token) {
            const auto known = tokens_.find(token);
            return token > oldIssued_[index] ? token - oldIssued_[index] + issued
                   : known != tokens_.end()  ? known->second
                                             : token;
        };
        if (oldIssued_.back() > 0) {
            for (auto& argument : step.arguments) {
                argument.value = withTokens(argument.value, map);
            }
            for (Output& output : step.outputs) {
                for (Value& argument : output.arguments) {
                    argument = withTokens(argument, map);
                }
            }
        }
        return step;
    }

    std::optional<Stimulus> fitting(std::string_view input, const Value::Record& arguments) const {
        try {
            return makeStimulus(machine_, input, arguments);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    Shared& shared_;
    const Machine& machine_;
    const Model& model_;
    const TestCase& test_;
    const std::vector<Step>& old_;
    std::vector<std::int64_t> oldIssued_;         ///< before each old step, and after the last
    std::map<std::int64_t, std::int64_t> tokens_; ///< from old numbers to new
    MoveGraph graph_;
    ReachTargetSet reachTargets_;
    RepairPosition here_;
    Inputs inputs_;
    RepairedSteps repairedSteps_;
    std::vector<MoveGraph::NodeId> nodes_; ///< before each new input, and after the last
    std::int64_t workLeft_ = budgets::kMovesOfRepair;
};

InputRepairer::InputRepairer(const MachineRef& machine, std::span<const TestCase> suite, const std::stop_token& stop)
    : shared_(std::make_unique<Shared>()) {
    shared_->machine = machine;
    shared_->stop = stop;
    const Model& model = machine->model();
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        shared_->transitions.emplace(model.transitions[t].name, t);
    }
    for (const TestCase& test : suite) {
        const std::string* state =
            test.trace.start.state.empty() ? &model.states[model.written().initial].name : &test.trace.start.state;
        for (const Step& step : test.trace.steps) {
            if (!step.fired.empty()) {
                const auto known = shared_->transitions.find(step.fired.front());
                const int input = known == shared_->transitions.end()
                                      ? kNoInput
                                      : model.transitions[machine->asTried(known->second)].input;
                const bool isNew = shared_->tested.emplace(*state, step.input).second;
                if (isNew && input != kNoInput && !indexOf(model.inputs, step.input)) {
                    shared_->renamedInputs.emplace(step.input, input);
                }
            }
            state = &step.state;
        }
    }
}

InputRepairer::~InputRepairer() = default;

RepairedSteps InputRepairer::repairInputs(const TestCase& test) {
    if (!shared_->rules) {
        shared_->rules = std::make_shared<const MoveRules>(shared_->machine);
    }
    return Retracing(*shared_, test).run();
}

} // namespace pathfront::inline generate
