#include "core/analysis/compile_result.h"

#include "core/analysis/graph.h"
#include "core/model/limits.h"
#include "core/model/lowering.h"

#include <algorithm>
#include <unordered_set>

namespace pathfront::inline analysis {
namespace {

class WarningFinder {
public:
    WarningFinder(const SyntaxTree& syntax, CheckResult& checked)
        : syntax_(syntax), model_(checked.model), checked_(checked) {}

    void checkGraph() {
        Graph graph(model_.states.size());
        for (const Transition& transition : model_.transitions) {
            if (transition.source >= 0 && transition.target >= 0) {
                graph[transition.source].push_back(transition.target);
            }
        }
        const bool started = std::ranges::any_of(syntax_.entries(), [](const auto& e) { return !e->initial.empty(); });
        const DepthFirst search(graph, started && !graph.empty() ? std::vector{model_.initial} : std::vector<int>());
        for (std::size_t i = 0; i < graph.size(); ++i) {
            const State& state = model_.states[i];
            if (started && search.first[i] < 0) {
                warn(state, "the state '" + state.name + "' cannot be reached from the initial state");
            } else if (graph[i].empty() && !state.final) {
                warn(state, "the state '" + state.name + "' has no way out; add a transition, or mark it final");
            }
        }
    }

    void checkUses() {
        std::unordered_set<std::uint32_t> used;
        for (const Reference& reference : checked_.references) {
            used.insert(reference.definition.begin);
        }
        const auto warnUnused = [&](const auto& elements, const std::string& kind, const char* verdict) {
            for (const Element& element : elements) {
                if (!element.hidden && !element.span.empty() && !used.contains(element.span.begin)) {
                    warn(element, "the " + kind + " '" + element.name + "' " + verdict);
                }
            }
        };
        warnUnused(model_.inputs, "input", "is on no transition");
        warnUnused(model_.outputs, "output", "is never emitted");
        warnUnused(model_.variables, "variable", "is never used");
    }

private:
    void warn(const Element& element, std::string message) {
        if (checked_.problems.size() < limits::kProblems) {
            checked_.problems.push_back({Severity::Warning, element.span, std::move(message),
                                         syntax_.positionOf(element.span.begin), element.id});
        }
    }

    const SyntaxTree& syntax_;
    const Model& model_;
    CheckResult& checked_;
};

} // namespace

CompileResult compileAndCheck(const SyntaxTree& syntax) {
    CheckResult checked = check(syntax);
    // What a broken line would have said is unknown, so these warnings could all be false.
    if (std::ranges::none_of(syntax.entries(), [](const auto& entry) { return entry->broken && !entry.inLayout; })) {
        WarningFinder warnings(syntax, checked);
        warnings.checkGraph();
        warnings.checkUses();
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
