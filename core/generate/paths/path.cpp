#include "core/generate/paths/path.h"

#include "core/model/chart/hierarchy.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"
#include "core/model/value_parser.h"

#include <algorithm>
#include <fmt/format.h>

namespace pathfront::inline generate {
namespace {

/// The name of a transition from several states stands for its copy in the present one.
std::optional<int> transitionCalled(const Model& model, std::string_view name, const std::vector<int>& active) {
    std::optional<int> found = indexOf(model.transitions, name);
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        if (!name.empty() && model.transitions[t].family == name &&
            (!found || std::ranges::binary_search(active, model.transitions[t].source))) {
            found = t;
        }
    }
    return found;
}

} // namespace

TransitionPath parsePath(const Model& lowered, std::string_view text) {
    const Model& model = lowered.written();
    TransitionPath path;
    std::vector<int> active = statesEnteredAtStart(model);
    for (const TypedCall& call : parseCalls(text)) {
        const std::optional<int> index = transitionCalled(model, call.name, active);
        if (!index) {
            throw InputError(
                fmt::format("unknown transition '{}'{}", call.name, didYouMean(call.name, namesOf(model.transitions))));
        }
        const Transition& transition = model.transitions[*index];
        if (!std::ranges::binary_search(active, transition.source)) {
            // The innermost active state that rules the source out says the most.
            const int state = *std::find_if(active.rbegin(), active.rend(), [&](int each) {
                return !mayBeActiveTogether(model, each, transition.source);
            });
            throw InputError(fmt::format("at place {}, the path is in {}, but {} leaves {}", path.size() + 1,
                                         printName(model.states[state].name), printName(call.name),
                                         printName(model.states[transition.source].name)));
        }
        path.push_back(*index);
        active = statesActiveAfter(model, transition, std::move(active));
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
