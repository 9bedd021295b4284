#include "core/formats/tests/documents/conditions.h"

#include "core/model/traversal.h"

#include <algorithm>

namespace pathfront::inline formats::exporting {

ArrangedConditions::ArrangedConditions(const Model& model) {
    for (const Transition& transition : model.transitions) {
        if (!transition.guard || transition.input == kNoInput) {
            continue;
        }
        const Signal& input = model.inputs[transition.input];
        forEachCondition(*transition.guard, [&](const Expr& condition) {
            if (condition.kind == Expr::Kind::Parameter) {
                read_[{model.states[transition.source].name, input.name}].insert(
                    input.parameters[condition.index].name);
            }
        });
    }
}

std::vector<std::string> ArrangedConditions::before(const Trace& trace, std::size_t step) const {
    std::vector<std::string> conditions;
    if (step == 0) {
        return conditions;
    }
    const Step& taken = trace.steps[step - 1];
    const auto read = read_.find({step == 1 ? trace.start.state : trace.steps[step - 2].state, taken.input});
    for (const NamedValue& argument : taken.arguments) {
        const bool* holds = argument.value.as<bool>();
        if (holds != nullptr && read != read_.end() && read->second.contains(argument.name)) {
            std::ranges::replace(conditions.emplace_back((*holds ? "" : "it is false that ") + argument.name), '_',
                                 ' ');
        }
    }
    return conditions;
}

std::string ArrangedConditions::clause(const Trace& trace, std::size_t step) const {
    std::string text;
    for (const std::string& condition : before(trace, step)) {
        text += (text.empty() ? ", given " : ", and ") + condition;
    }
    return text;
}

} // namespace pathfront::inline formats::exporting
