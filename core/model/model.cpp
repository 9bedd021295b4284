#include "core/model/model.h"

#include <set>

namespace pathfront::inline model {

void Model::numberConditions(Expr& condition) {
    if (condition.isLogical()) {
        for (Expr& operand : condition.operands) {
            numberConditions(operand);
        }
    } else {
        condition.condition = conditions++;
    }
}

int Model::parameterNames() const {
    std::set<std::string_view> names;
    for (const Signal& input : inputs) {
        for (const Field& parameter : input.parameters) {
            names.insert(parameter.name);
        }
    }
    return static_cast<int>(names.size());
}

} // namespace pathfront::inline model
