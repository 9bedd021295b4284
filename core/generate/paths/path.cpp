#include "core/generate/paths/path.h"

#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/model/value_parser.h"

#include <fmt/format.h>

namespace pathfront::inline generate {
namespace {

/// The name of a transition from several states stands for its copy in the present one.
std::optional<int> transitionCalled(const Model& model, std::string_view name, int state) {
    std::optional<int> found = indexOf(model.transitions, name);
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        if (!name.empty() && model.transitions[t].family == name && (!found || model.transitions[t].source == state)) {
            found = t;
        }
    }
    return found;
}

} // namespace

TransitionPath parsePath(const Model& model, std::string_view text) {
    TransitionPath path;
    int state = model.initial;
    for (const TypedCall& call : parseCalls(text)) {
        const std::optional<int> index = transitionCalled(model.written(), call.name, state);
        if (!index) {
            throw InputError(fmt::format("unknown transition '{}'{}", call.name,
                                         didYouMean(call.name, namesOf(model.written().transitions))));
        }
        const Transition& transition = model.transitions[*index];
        if (transition.source != state) {
            throw InputError(fmt::format("at place {}, the path is in {}, but {} leaves {}", path.size() + 1,
                                         printName(model.states[state].name), printName(call.name),
                                         printName(model.states[transition.source].name)));
        }
        path.push_back(*index);
        state = transition.target;
    }
    if (path.empty()) {
        throw InputError("a path needs at least one transition");
    }
    return path;
}

std::string printPath(const Model& model, std::span<const int> path) {
    std::string text;
    for (const int transition : path) {
        text += (text.empty() ? "" : ",") + printName(model.transitions[transition].name);
    }
    return text;
}

} // namespace pathfront::inline generate
