#include "core/analysis/compile_result.h"

#include "core/analysis/graph.h"
#include "core/model/limits.h"
#include "core/model/lowering.h"

#include <algorithm>
#include <unordered_set>

namespace pathfront::inline analysis {
namespace {

void addWarning(const SyntaxTree& syntax, CheckResult& checked, const Element& element, std::string message) {
    if (checked.problems.size() < limits::kProblems) {
        checked.problems.push_back(
            {Severity::Warning, element.span, std::move(message), syntax.positionOf(element.span.begin), element.id});
    }
}

void warnOfStates(const SyntaxTree& syntax, CheckResult& checked) {
    const Model& model = checked.model;
    const Graph graph =
        stateGraph(model, [&](int t) { return model.transitions[t].source >= 0 && model.transitions[t].target >= 0; });
    const bool started = std::ranges::any_of(syntax.entries(), [](const auto& e) { return !e->initial.empty(); });
    const std::vector<bool> reached =
        reachable(graph, started && !graph.empty() ? std::vector{model.initial} : std::vector<int>());
    for (std::size_t i = 0; i < graph.size(); ++i) {
        const State& state = model.states[i];
        if (started && !reached[i]) {
            addWarning(syntax, checked, state,
                       "the state '" + state.name + "' cannot be reached from the initial state");
        } else if (graph[i].empty() && !state.final) {
            addWarning(syntax, checked, state,
                       "the state '" + state.name + "' has no way out; add a transition, or mark it final");
        }
    }
}

void warnOfUnused(const SyntaxTree& syntax, CheckResult& checked) {
    std::unordered_set<std::uint32_t> used;
    for (const Reference& reference : checked.references) {
        used.insert(reference.definition.begin);
    }
    const auto warnOf = [&](const auto& elements, const std::string& kind, const char* verdict) {
        for (const Element& element : elements) {
            if (!element.hidden && !element.span.empty() && !used.contains(element.span.begin)) {
                addWarning(syntax, checked, element, "the " + kind + " '" + element.name + "' " + verdict);
            }
        }
    };
    warnOf(checked.model.inputs, "input", "is on no transition");
    warnOf(checked.model.outputs, "output", "is never emitted");
    warnOf(checked.model.variables, "variable", "is never used");
}

} // namespace

CompileResult compileAndCheck(const SyntaxTree& syntax) {
    CheckResult checked = check(syntax);
    // What a broken line would have said is unknown, so these warnings could all be false.
    if (std::ranges::none_of(syntax.entries(), [](const auto& entry) { return entry->broken && !entry.inLayout; })) {
        warnOfStates(syntax, checked);
        warnOfUnused(syntax, checked);
        std::ranges::stable_sort(checked.problems, {}, [](const Diagnostic& problem) { return problem.span.begin; });
    }
    CompileResult result;
    if (checked.hasErrors()) {
        result.model = std::make_shared<Model>(std::move(checked.model));
    } else {
        result.machine = std::make_shared<Machine>(lower(std::move(checked.model)));
        result.model = {result.machine, &result.machine->model()};
    }
    result.problems = std::move(checked.problems);
    result.references = std::move(checked.references);
    return result;
}

} // namespace pathfront::inline analysis
