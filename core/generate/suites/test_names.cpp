#include "core/generate/suites/test_names.h"

#include "core/engine/stimuli.h"
#include "core/model/print/expression_printer.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace pathfront::inline generate {
namespace {

bool liesWithin(Span inner, Span outer) {
    return !outer.empty() && outer.begin <= inner.begin && inner.end <= outer.end;
}

/// "t3: setPrice in Idle", or "signIn in Out" where the transition is named after its input.
std::string subjectOf(const Model& model, const Transition& transition) {
    const std::string& state = model.states[transition.source].name;
    const std::string& name = transition.declaredName();
    if (transition.input == kNoInput) {
        return fmt::format("{}{} {}", name, transition.after > 0 ? ": time-out in" : " from", state);
    }
    const std::string& input = model.inputs[transition.input].name;
    return fmt::format("{}{} in {}", name == input ? "" : name + ": ", input, state);
}

std::string aspectOf(const Model& model, const Transition& transition, const Mutant& mutant) {
    constexpr std::size_t kLongestCondition = 40;
    std::string aspect = mutant.kind == MutantKind::Timing  ? "keeps its time"
                         : mutant.kind == MutantKind::Reset ? "is followed by a reset"
                         : transition.stays                 ? "stays there"
                                                            : "leads to " + model.states[transition.target].name;
    if (transition.guard && liesWithin(mutant.span, transition.guard->span)) {
        aspect = "keeps to its guard";
        forEachCondition(*transition.guard, [&](const Expr& condition) {
            if (liesWithin(mutant.span, condition.span)) {
                const std::string text = printExpression(model, condition, parametersOf(model, transition.input));
                aspect = text.size() <= kLongestCondition ? "depends on " + text : aspect;
            }
        });
    }
    forEachStatement(transition.action, [&](const Statement& statement) {
        if (statement.storesParameter ? mutant.span != statement.span || mutant.kind == MutantKind::Target ||
                                            mutant.kind == MutantKind::Missing
                                      : !liesWithin(mutant.span, statement.span)) {
            return;
        }
        if (statement.kind == Statement::Kind::Emit) {
            aspect = "gives " + model.outputs[statement.output].name;
        } else if (statement.kind == Statement::Kind::Raise) {
            aspect = "raises " + model.inputs[statement.output].name;
        } else if (statement.form == Statement::Form::Call) {
            aspect = "calls " + statement.spelling.substr(0, statement.spelling.find('('));
        } else if (statement.form == Statement::Form::Loop || statement.form == Statement::Form::Round) {
            aspect = "runs its loop";
        } else if (statement.kind == Statement::Kind::If) {
            aspect = "takes the right branch";
        } else if (const Variable& variable = model.variables[statement.operands[0].root().index]; !variable.hidden) {
            aspect = "sets " + variable.name;
        }
    });
    return aspect;
}

std::string whatShows(const Model& model, const Mutant& mutant) {
    if (mutant.function != Mutant::kNone && model.functions[mutant.function].hidden) {
        return mutant.owner +
               (isProcedure(model.functions[mutant.function]) ? " does all its work" : " looks for the right items");
    }
    if (mutant.transition == Mutant::kNone) {
        return mutant.function != Mutant::kNone ? mutant.owner + " gives the right value"
                                                : model.states[mutant.state].name + " runs its entry and exit actions";
    }
    const Transition& transition = model.transitions[mutant.transition];
    return subjectOf(model, transition) + " " + aspectOf(model, transition, mutant);
}

std::string lastStepOf(const MachineRef& machine, const Inputs& test) {
    const Model& model = machine->model();
    std::string name = "the start";
    Executor executor(machine);
    bool runs = executor.start();
    for (auto next = test.begin(); runs && next != test.end(); ++next) {
        const int state = executor.state();
        runs = executor.send(next->input, next->arguments);
        const auto fired =
            std::ranges::find_if(executor.fired(), [&](int t) { return t < model.declaredTransitions(); });
        if (next + 1 != test.end()) {
            continue;
        }
        name = fired != executor.fired().end()
                   ? subjectOf(model.written(), model.written().transitions[*fired]) + " fires"
                   : model.inputs[next->input].name + (model.isChart() ? "" : " in " + model.states[state].name) +
                         " does nothing";
        if (!next->arguments.cells.empty() && next->arguments.cells.size() <= 2) {
            name += " on " + printStimuli(*machine, {&*next, 1});
        }
    }
    return name;
}

} // namespace

std::vector<std::string> namesOfTests(const MachineRef& machine, std::span<const Inputs> tests,
                                      const MutationScore& score) {
    const auto counts = [&](const Kill& kill) { return kill.by == score.best[kill.mutant]; };
    std::vector<int> catchingTests(score.mutants.size());
    for (const std::vector<Kill>& catches : score.catches) {
        std::ranges::for_each(catches, [&](const Kill& kill) { catchingTests[kill.mutant] += counts(kill) ? 1 : 0; });
    }
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (std::size_t test = 0; test < tests.size(); ++test) {
        std::map<std::string, double> weights;
        for (const Kill& kill : test < score.catches.size() ? score.catches[test] : std::span<const Kill>()) {
            if (counts(kill) && catchingTests[kill.mutant] == 1) {
                // Wrong targets are many, and what the test ends on is what it was kept for.
                const Mutant& mutant = score.mutants[kill.mutant];
                weights[whatShows(machine->model().written(), mutant)] +=
                    (mutant.kind == MutantKind::Target ? 0.1 : 1) * (kill.inputs == std::ssize(tests[test]) ? 4 : 1);
            }
        }
        const auto best = std::ranges::max_element(
            weights, {}, [&](const auto& each) { return std::pair(!taken.contains(each.first), each.second); });
        constexpr std::size_t kFewChecks = 5;
        names.push_back(best != weights.end() ? best->first : lastStepOf(machine, tests[test]));
        taken.insert(names.back());
        names.back() += weights.size() > kFewChecks ? fmt::format(", and {} more", weights.size() - 1) : "";
    }
    return names;
}

} // namespace pathfront::inline generate
