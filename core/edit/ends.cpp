#include "core/edit/ends.h"

#include "core/edit/blocks.h"
#include "core/edit/layout_edits.h"
#include "core/edit/lines.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include <algorithm>

namespace pathfront::inline edit {

namespace {

void addStatesAskedAbout(const ExprSyntax& expr, std::vector<Name>& names) {
    if (expr.kind == ExprSyntax::Kind::Call && expr.name.text == "active" && expr.operands.size() == 1) {
        const ExprSyntax& state = expr.operands.front();
        if (const auto* quoted = state.literal.as<std::string>();
            quoted != nullptr || state.kind == ExprSyntax::Kind::Name) {
            names.push_back({quoted != nullptr ? *quoted : state.name.text, state.span});
        }
    }
    for (const ExprSyntax& operand : expr.operands) {
        addStatesAskedAbout(operand, names);
    }
}

void addStatesAskedAbout(const std::vector<StatementSyntax>& statements, std::vector<Name>& names) {
    for (const StatementSyntax& statement : statements) {
        for (const ExprSyntax& operand : statement.operands) {
            addStatesAskedAbout(operand, names);
        }
        addStatesAskedAbout(statement.then, names);
        addStatesAskedAbout(statement.otherwise, names);
    }
}

} // namespace

TransitionEnds endsOf(const Declaration& transition) {
    TransitionEnds ends;
    if (!transition.anySource) {
        ends.sources.push_back(transition.source.text);
    }
    for (const Name& source : transition.moreSources) {
        ends.sources.push_back(source.text);
    }
    for (const TargetSyntax& target : transition.targets) {
        ends.targets.push_back({target.state.text, target.history, target.otherwise.text});
    }
    ends.local = !transition.local.empty();
    return ends;
}

bool mayBeLocal(const SyntaxTree& tree, const TransitionEnds& ends) {
    const auto holds = [&](const std::string& source, const TransitionEnds::Target& target) {
        const auto* outer = findDeclared(tree, DeclarationKind::State, source);
        const auto* inner = findDeclared(tree, DeclarationKind::State, target.state);
        return outer != nullptr && inner != nullptr &&
               liesWithin(tree, target.history == History::None ? inner->parent : inner->id, outer->id);
    };
    return !ends.sources.empty() && !ends.targets.empty() && std::ranges::all_of(ends.sources, [&](const auto& source) {
        return std::ranges::all_of(ends.targets, [&](const auto& target) { return holds(source, target); });
    });
}

std::vector<Name> statesAskedAbout(const Declaration& declaration) {
    std::vector<Name> names;
    for (const auto* expr : {&declaration.value, &declaration.guard}) {
        if (*expr) {
            addStatesAskedAbout(**expr, names);
        }
    }
    addStatesAskedAbout(declaration.action, names);
    return names;
}

std::vector<Name> statesNamedIn(const Declaration& declaration) {
    std::vector<Name> names{declaration.anySource ? Name() : declaration.source};
    names.insert(names.end(), declaration.moreSources.begin(), declaration.moreSources.end());
    for (const TargetSyntax& target : declaration.targets) {
        names.insert(names.end(), {target.state, target.otherwise});
    }
    std::ranges::copy(statesAskedAbout(declaration), std::back_inserter(names));
    std::erase_if(names, [](const Name& name) { return !name; });
    return names;
}

std::string printTargets(const TransitionEnds& ends) {
    std::string text;
    for (const TransitionEnds::Target& target : ends.targets) {
        text += text.empty() ? "" : ", ";
        text += target.history == History::Deep      ? "deep history "
                : target.history == History::Shallow ? "history "
                                                     : "";
        text += printName(target.state) + (target.otherwise.empty() ? "" : " else " + printName(target.otherwise));
    }
    return (ends.local ? "local " : "") + text;
}

Span targetsSpan(const Declaration& transition) {
    if (transition.targets.empty() || transition.ends.empty()) {
        return {};
    }
    return {transition.local.empty() ? transition.targets.front().span.begin : transition.local.begin,
            transition.ends.end};
}

std::string printSources(const std::vector<std::string>& sources) {
    std::string text;
    for (const std::string& source : sources) {
        text += (text.empty() ? "" : ", ") + printName(source);
    }
    return text.empty() ? "*" : text;
}

Span sourcesSpan(const Declaration& transition) {
    const Name& last = transition.moreSources.empty() ? transition.source : transition.moreSources.back();
    return {transition.source.span.begin, last.span.end};
}

void setEnds(Draft& draft, ElementId transition, TransitionEnds ends) {
    const SyntaxTree::Entry& entry = draft.entry(transition);
    if (entry->ends.empty()) {
        throw InputError(entry->problems.front().message);
    }
    const TransitionEnds old = endsOf(*entry.declaration);
    if (ends == old) {
        return;
    }
    ends.local = ends.local && mayBeLocal(draft.tree(), ends);
    const Span sources = sourcesSpan(*entry.declaration).shifted(entry.offset);
    const Span arrow{sources.end, entry.offset + entry->ends.end};
    Draft::Batch edits;
    if (ends.sources != old.sources) {
        edits.push_back({sources, printSources(ends.sources)});
    }
    if (ends.targets.empty()) {
        requireLabelToStay(entry->slice(entry->label));
        edits.push_back({arrow, ""});
    } else if (old.targets.empty()) {
        const bool touchesLabel = entry->label.begin == entry->ends.end;
        edits.push_back({arrow, " -> " + printTargets(ends) + (touchesLabel ? " " : "")});
    } else if (ends.targets != old.targets || ends.local != old.local) {
        edits.push_back({targetsSpan(*entry.declaration).shifted(entry.offset), printTargets(ends)});
    }
    draft.apply(std::move(edits));
    const auto state = &TransitionEnds::Target::state;
    if (ends.sources != old.sources || !std::ranges::equal(ends.targets, old.targets, {}, state, state)) {
        storeLayout(draft, {.routes = {{transition, {}}}});
    }
}

void setHistory(Draft& draft, ElementId transition, History history) {
    TransitionEnds ends = endsOf(*draft.entry(transition).declaration);
    const auto* state =
        ends.targets.empty() ? nullptr : findDeclared(draft.tree(), DeclarationKind::State, ends.targets.front().state);
    if (history != History::None && (state == nullptr || statesIn(draft.tree(), state->id).empty())) {
        throw InputError("only a target that holds states has a history");
    }
    if (!ends.targets.empty()) {
        TransitionEnds::Target& target = ends.targets.front();
        target.history = history;
        target.otherwise = history == History::None ? "" : target.otherwise;
        setEnds(draft, transition, ends);
    }
}

void setLocal(Draft& draft, ElementId transition, bool local) {
    TransitionEnds ends = endsOf(*draft.entry(transition).declaration);
    if (local && !mayBeLocal(draft.tree(), ends)) {
        throw InputError("only a transition to a state inside its source can be local");
    }
    ends.local = local;
    setEnds(draft, transition, ends);
}

void requireLabelToStay(std::string_view label) {
    if (label.empty()) {
        throw InputError("a transition that stays needs an input, a time, a guard or an action");
    }
}

} // namespace pathfront::inline edit
