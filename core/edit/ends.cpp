#include "core/edit/ends.h"

#include "core/edit/layout_edits.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

namespace pathfront::inline edit {

TransitionEnds endsOf(const Declaration& transition) {
    TransitionEnds ends;
    if (!transition.anySource) {
        ends.sources.push_back(transition.source.text);
    }
    for (const Name& source : transition.moreSources) {
        ends.sources.push_back(source.text);
    }
    if (!transition.stays) {
        ends.target = transition.target.text;
    }
    return ends;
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

void setEnds(Draft& draft, ElementId transition, const TransitionEnds& ends) {
    const SyntaxTree::Entry& entry = draft.entry(transition);
    if (entry->ends.empty()) {
        throw InputError(entry->problems.front().message);
    }
    const TransitionEnds old = endsOf(*entry.declaration);
    if (ends == old) {
        return;
    }
    const Span sources = sourcesSpan(*entry.declaration).shifted(entry.offset);
    const Span arrow{sources.end, entry.offset + entry->ends.end};
    Draft::Batch edits;
    if (ends.sources != old.sources) {
        edits.push_back({sources, printSources(ends.sources)});
    }
    if (!ends.target) {
        requireLabelToStay(entry->slice(entry->label));
        edits.push_back({arrow, ""});
    } else if (!old.target) {
        const bool touchesLabel = entry->label.begin == entry->ends.end;
        edits.push_back({arrow, " -> " + printName(*ends.target) + (touchesLabel ? " " : "")});
    } else if (ends.target != old.target) {
        edits.push_back({entry->target.span.shifted(entry.offset), printName(*ends.target)});
    }
    draft.apply(std::move(edits));
    storeLayout(draft, {.routes = {{transition, {}}}});
}

void requireLabelToStay(std::string_view label) {
    if (label.empty()) {
        throw InputError("a transition that stays needs an input, a time, a guard or an action");
    }
}

} // namespace pathfront::inline edit
