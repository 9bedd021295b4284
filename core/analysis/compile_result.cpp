#include "core/analysis/compile_result.h"

#include "core/analysis/graph.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/limits.h"
#include "core/model/lowering.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace pathfront::inline analysis {
namespace {

void addWarning(const SyntaxTree& syntax, CheckResult& checked, const Element& element, std::string message) {
    if (checked.problems.size() < limits::kProblems) {
        checked.problems.push_back(
            {Severity::Warning, element.span, std::move(message), syntax.positionOf(element.span.begin), element.id});
    }
}

/// Edges lead from each state to all that its transitions may enter.
Graph entryGraph(const Model& model) {
    Graph graph(model.states.size());
    for (const Transition& transition : model.transitions) {
        if (transition.source >= 0 && transition.target >= 0) {
            const std::vector<int> entered = model.isChart() && !transition.stays
                                                 ? statesEnteredBy(model, transition, false)
                                                 : std::vector{transition.target};
            graph[transition.source].insert(graph[transition.source].end(), entered.begin(), entered.end());
        }
    }
    return graph;
}

/// Whether a transition leaves a state, one around it, or one in a region beside it.
std::vector<bool> waysOut(const Model& model, const Graph& graph) {
    std::vector<bool> isLeftInside(graph.size());
    for (int s = static_cast<int>(graph.size()); s-- > 0;) {
        isLeftInside[s] = isLeftInside[s] || !graph[s].empty();
        if (const int parent = model.states[s].parent; parent != kNoState && isLeftInside[s]) {
            isLeftInside[parent] = true;
        }
    }
    std::vector<bool> hasWay(graph.size());
    for (int s = 0; s < std::ssize(graph); ++s) {
        const State& state = model.states[s];
        hasWay[s] = !graph[s].empty() || (hasRegions(model, s) && isLeftInside[s]) ||
                    (state.parent != kNoState && state.kind != State::Kind::Choice && hasWay[state.parent]);
    }
    return hasWay;
}

void warnOfStates(const SyntaxTree& syntax, CheckResult& checked) {
    const Model& model = checked.model;
    if (model.isChart() && checked.hasErrors()) {
        return;
    }
    const Graph graph = entryGraph(model);
    const std::vector<bool> hasWayOut = waysOut(model, graph);
    const bool started = std::ranges::any_of(syntax.entries(), [](const auto& e) { return !e->initial.empty(); });
    const std::vector<bool> reached =
        reachable(graph, started && !graph.empty() ? statesEnteredAtStart(model) : std::vector<int>());
    for (std::size_t i = 0; i < graph.size(); ++i) {
        const State& state = model.states[i];
        if (state.parent != kNoState && !reached[state.parent]) {
            continue;
        }
        if (started && !reached[i]) {
            addWarning(syntax, checked, state,
                       "the state '" + state.name + "' cannot be reached from the initial state");
        } else if (!hasWayOut[i] && state.children.empty() && !state.final) {
            addWarning(syntax, checked, state,
                       "the state '" + state.name + "' has no way out; add a transition, or mark it final");
        }
    }
}

void warnOfEvents(const SyntaxTree& syntax, CheckResult& checked) {
    const Model& model = checked.model;
    std::unordered_set<int> raised;
    std::unordered_set<int> taken;
    const auto note = [&](const Statement& statement) {
        if (statement.kind == Statement::Kind::Raise) {
            raised.insert(statement.output);
        }
    };
    for (const State& state : model.states) {
        forEachStatement(state.entry, note);
        forEachStatement(state.exit, note);
    }
    for (const Transition& transition : model.transitions) {
        forEachStatement(transition.action, note);
        taken.insert(transition.input);
    }
    for (int input = 0; input < std::ssize(model.inputs); ++input) {
        if (const Signal& event = model.inputs[input];
            event.isEvent && !(raised.contains(input) && taken.contains(input))) {
            addWarning(syntax, checked, event,
                       "the event '" + event.name +
                           (raised.contains(input) ? "' is on no transition" : "' is never raised"));
        }
    }
}

/// `B, D -> Q` looks like UML's join.
void warnOfFalseJoins(const SyntaxTree& syntax, CheckResult& checked) {
    const Model& model = checked.model;
    std::map<ElementId, int> firstSources;
    for (const Transition& transition : model.transitions) {
        int& first = firstSources.try_emplace(transition.id, transition.source).first->second;
        if (first != kNoState && transition.source != kNoState && !transition.stays &&
            areOrthogonal(model, first, transition.source)) {
            addWarning(syntax, checked, transition,
                       "'" + transition.declaredName() + "' fires from any one of its sources; to wait for '" +
                           model.states[transition.source].name +
                           "' too, give it one source and a guard with 'active'");
            first = kNoState;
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
    const auto events = std::ranges::find(checked.model.inputs, true, &Signal::isEvent);
    warnOf(std::span(checked.model.inputs.begin(), events), "input", "is on no transition");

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
        if (checked.model.isChart()) {
            warnOfEvents(syntax, checked);
            warnOfFalseJoins(syntax, checked);
        }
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
