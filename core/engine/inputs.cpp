#include "core/engine/inputs.h"

namespace pathfront::inline engine {

Inputs translate(const Machine& from, const Machine& to, Inputs inputs) {
    for (Stimulus& stimulus : inputs) {
        if (!from.stringArguments(stimulus.input).empty()) {
            const std::vector<Field>& parameters = from.model().inputs[stimulus.input].parameters;
            Value::List values;
            for (const Field& parameter : parameters) {
                values.push_back(from.valueOf(stimulus.arguments, parameter.offset, *parameter.type));
            }
            stimulus.arguments = to.cellsOf(parameters, values);
        }
    }
    return inputs;
}

} // namespace pathfront::inline engine
