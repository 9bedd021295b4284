#include "core/generate/mutants/undrawn_inputs.h"

#include <algorithm>

namespace pathfront::inline generate {

bool sentUndrawn(const Machine& machine, const Executor& executor, int input) {
    const Model& model = machine.model();
    if (!executor.fired().empty() || input >= std::ssize(model.inputs) || input == model.wait) {
        return false;
    }
    if (!model.isChart()) {
        return machine.reaction(executor.state(), input) == nullptr;
    }
    Locations place;
    executor.savePlace(place);
    const std::vector<int> active = machine.activeStates(place);
    return std::ranges::none_of(model.written().transitions, [&](const Transition& transition) {
        return transition.input == input && std::ranges::binary_search(active, transition.source);
    });
}

} // namespace pathfront::inline generate
