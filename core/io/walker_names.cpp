#include "core/io/walker_names.h"

namespace pathfront::inline io {

WalkerNames::WalkerNames(const Model& model)
    : modelName(Identifiers().take(model.title.empty() ? "Model" : model.title)),
      vertexNames(Identifiers().takeAll(model.states)) {
    Identifiers eventNames;
    events = eventNames.takeAll(model.inputs);
    deadlines = deadlineEvents(model, eventNames);
    Identifiers ids;
    edgeIds = ids.takeAll(model.transitions);
    for (std::size_t i = 0; i < model.states.size(); ++i) {
        vertexIds.push_back(ids.take('n' + std::to_string(i)));
    }
    modelId = ids.take(modelName);
}

std::string WalkerNames::edgeName(const Transition& transition) const {
    if (transition.written().after > 0) {
        return deadlines.at(transition.written().after);
    }
    return transition.input == kNoInput ? "" : events[transition.input];
}

} // namespace pathfront::inline io
