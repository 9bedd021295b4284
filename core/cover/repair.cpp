#include "core/cover/repair.h"

#include "core/cover/criteria.h"
#include "core/cover/replay.h"
#include "core/cover/survey.h"
#include "core/engine/stimuli.h"
#include "core/model/input_error.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

namespace pathfront {
namespace {

/// New inputs, and where the old ones are among them.
struct Mended {
    Inputs inputs;
    std::map<std::size_t, std::size_t> places;
};

class Mender {
public:
    Mender(const MachineRef& machine, std::shared_ptr<const MoveRules> rules, const std::stop_token& stop)
        : machine_(machine), model_(machine->model()), stop_(stop), graph_(std::move(rules), stop),
          aims_(model_, std::vector<bool>(model_.transitions.size())), givenUp_(model_.transitions.size()) {
        for (int t = 0; t < std::ssize(model_.transitions); ++t) {
            transitions_[model_.transitions[t].name] = t;
        }
    }

    Mended retrace(const Trace& old) && {
        if (graph_.start() == nullptr) {
            return {};
        }
        here_ = graph_.start()->to;
        for (std::size_t i = 0; i < old.steps.size() && !stop_.stop_requested(); ++i) {
            const Step& step = old.steps[i];
            if (keep(step) || seek(step)) {
                mended_.places[i] = mended_.inputs.size() - 1;
            }
        }
        return std::move(mended_);
    }

private:
    /// A transition whose name is gone may have been renamed, so whatever fires in its place will do.
    bool keep(const Step& step) {
        Stimulus stimulus;
        try {
            stimulus = makeStimulus(*machine_, step.input, step.arguments);
        } catch (const InputError&) {
            return false;
        }
        const MoveGraph::Move* move = graph_.follow(here_, stimulus);
        const auto goesAstray = [&](const std::string& name) {
            const auto known = transitions_.find(name);
            return known != transitions_.end() && std::ranges::count(move->fired, known->second) == 0;
        };
        const auto shows = [this](int transition) { return !model_.transitions[transition].hidden; };
        if (step.fired.empty() ? move != nullptr && std::ranges::any_of(move->fired, shows)
                               : move == nullptr || std::ranges::any_of(step.fired, goesAstray)) {
            return false;
        }
        here_ = move != nullptr ? move->to : here_;
        mended_.inputs.push_back(std::move(stimulus));
        return true;
    }

    bool seek(const Step& step) {
        constexpr std::int64_t kBudget = 50'000;
        const auto known = step.fired.empty() ? transitions_.end() : transitions_.find(step.fired.front());
        if (known == transitions_.end() || givenUp_[known->second] || workLeft_ <= 0) {
            return false;
        }
        const Aim aim{Aim::Kind::Transition, known->second};
        aims_.add(aim);
        const PathResult found =
            findPath(graph_, aims_, {.from = here_, .restartCost = std::nullopt, .budget = kBudget}, stop_);
        aims_.remove(aim);
        workLeft_ -= found.work;
        givenUp_[known->second] = !found.path;
        if (found.path) {
            appendStimuli(graph_, *found.path, mended_.inputs);
            here_ = found.path->moves.back()->to;
        }
        return found.path.has_value();
    }

    const MachineRef& machine_;
    const Model& model_;
    const std::stop_token& stop_;
    MoveGraph graph_;
    AimSet aims_;
    std::unordered_map<std::string_view, int> transitions_;
    std::vector<bool> givenUp_;
    MoveGraph::NodeId here_ = 0;
    std::int64_t workLeft_ = 2'000'000;
    Mended mended_;
};

/// With all the means that a suite's search has.
Inputs freshInputsFor(const MachineRef& machine, int transition, const std::stop_token& stop) {
    Inputs inputs;
    Job job(1, std::nullopt, [&](Job& self) {
        const GoalSet goals(machine, lowerTransitions(machine->model()));
        std::vector<bool> wanted(goals.goals().size());
        wanted[transition] = true;
        if (const Survey found = survey(goals, {.wanted = wanted}, self); !found.tests.empty()) {
            inputs = translate(*goals.machine(), *machine, found.tests.back());
        }
    });
    const std::stop_callback relay(stop, [&job] { job.stop(); });
    job.wait();
    return inputs;
}

/// Unknown fields of a step stay with that step, and go if it goes.
std::vector<ForeignField> carriedOver(const std::vector<ForeignField>& fields, const Mended& mended) {
    constexpr std::string_view kSteps = "/steps/";
    std::vector<ForeignField> kept;
    for (const ForeignField& field : fields) {
        if (!field.pointer.starts_with(kSteps)) {
            kept.push_back(field);
            continue;
        }
        std::size_t step = 0;
        const char* text = field.pointer.c_str();
        const char* rest = std::from_chars(text + kSteps.size(), text + field.pointer.size(), step).ptr;
        if (const auto place = mended.places.find(step); place != mended.places.end()) {
            kept.push_back({fmt::format("{}{}{}", kSteps, place->second, rest), field.json});
        }
    }
    return kept;
}

} // namespace

std::vector<TestCase> repair(const MachineRef& machine, std::span<const TestCase> tests, const std::stop_token& stop) {
    const auto rules = std::make_shared<const MoveRules>(machine);
    std::vector<TestCase> repaired;
    for (const TestCase& old : tests) {
        Mended mended = Mender(machine, rules, stop).retrace(old.trace);
        Trace trace = traceOf(machine, mended.inputs);
        const auto target = indexOf(machine->model().written().transitions, old.target);
        if (target && !fires(trace, old.target)) {
            mended = {freshInputsFor(machine, *target, stop)};
            trace = traceOf(machine, mended.inputs);
        }
        const bool reachesGoal = old.target.empty()
                                     ? std::ranges::any_of(trace.steps, [](const Step& s) { return !s.fired.empty(); })
                                     : fires(trace, old.target);
        if (reachesGoal && !trace.fault && !stop.stop_requested()) {
            // It is no longer the point of a front that a search found.
            repaired.push_back({.id = old.id,
                                .name = old.name,
                                .goal = old.goal,
                                .note = old.note,
                                .target = old.target,
                                .trace = std::move(trace),
                                .foreign = carriedOver(old.foreign, mended)});
        }
    }
    return repaired;
}

} // namespace pathfront
