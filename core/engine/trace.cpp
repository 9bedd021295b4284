#include "core/engine/trace.h"

#include "core/engine/tracer.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <algorithm>

namespace pathfront::inline engine {

Trace traceOf(const MachineRef& machine, std::span<const Stimulus> stimuli) {
    Tracer tracer(machine);
    Trace trace{.start = tracer.start()};
    trace.steps.reserve(stimuli.size());
    for (std::size_t i = 0; i < stimuli.size() && !tracer.executor.fault(); ++i) {
        if (std::optional<Step> step = tracer.send(stimuli[i])) {
            trace.steps.push_back(std::move(*step));
        }
    }
    trace.fault = tracer.executor.fault();
    return trace;
}

std::vector<Stimulus> allowedOf(const MachineRef& machine, std::vector<Stimulus> stimuli) {
    if (!machine->restrictsInputs()) {
        return stimuli;
    }
    Executor executor(machine);
    std::vector<Stimulus> allowed;
    executor.start();
    for (auto next = stimuli.begin(); next != stimuli.end() && !executor.fault(); ++next) {
        if (!executor.send(next->input, next->arguments) || executor.wasAllowed(next->input, next->arguments)) {
            allowed.push_back(std::move(*next));
        }
    }
    return allowed;
}

namespace {

bool isPartOf(Span part, Span whole) {
    return !part.empty() && part.begin >= whole.begin && part.end <= whole.end;
}

bool calls(const Model& model, const Expr& expr, Span operation) {
    bool found = isPartOf(operation, expr.span);
    forEachNode(expr, [&](const Expr& node) {
        found = found || (node.kind == Expr::Kind::Call && calls(model, model.functions[node.index].body, operation));
    });
    return found;
}

bool runs(const Model& model, const std::vector<Statement>& action, Span operation) {
    bool found = false;
    forEachStatement(action, [&](const Statement& statement) {
        found = found || isPartOf(operation, statement.span) ||
                std::ranges::any_of(statement.operands,
                                    [&](const Expr& operand) { return calls(model, operand, operation); });
    });
    return found;
}

/// A statechart's transitions also run the code of its states, and its hidden ones the guards of others.
std::string culpritOf(const Fault& fault, const Model& model) {
    if (fault.transition < 0) {
        return "";
    }
    const Transition& blamed = model.transitions[fault.transition];
    const Model& written = model.written();
    const auto holds = [&](const Transition& t) {
        return (t.guard && calls(written, *t.guard, fault.span)) || runs(written, t.action, fault.span);
    };
    if (model.isChart() && invariantOf(fault, model) == nullptr && (blamed.hidden || !holds(blamed.written()))) {
        for (const State& state : written.states) {
            if (const bool isEntry = runs(written, state.entry, fault.span);
                isEntry || runs(written, state.exit, fault.span)) {
                return (isEntry ? "the entry of " : "the exit of ") + printName(state.name);
            }
        }
        if (const auto owner = std::ranges::find_if(written.transitions, holds);
            blamed.hidden && owner != written.transitions.end()) {
            return printName(owner->declaredName());
        }
    }
    return model.isChart() && blamed.hidden ? (blamed.source == model.initial ? "" : blamed.name)
                                            : printName(blamed.declaredName());
}

} // namespace

std::string describe(const Fault& fault, const Model& model) {
    const std::string transition = culpritOf(fault, model);
    const auto broken = std::ranges::find(model.invariants, fault.span, &Invariant::span);
    if (fault.kind == FaultKind::BrokenInvariant && broken != model.invariants.end()) {
        if (broken->hidden) {
            return "a dead end in the choice " + printName(broken->name);
        }
        return "a breach of the invariant " + printName(broken->name) +
               (transition.empty() ? " at the start" : " by " + transition);
    }
    return std::string(describe(fault.kind)) + (transition.empty() ? " at the start" : " in " + transition);
}

} // namespace pathfront::inline engine
