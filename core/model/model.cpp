#include "core/model/model.h"

#include <set>

namespace pathfront {

void Model::numberConditions(Expr& condition) {
    if (condition.isLogical()) {
        for (Expr& operand : condition.operands) {
            numberConditions(operand);
        }
    } else {
        condition.condition = conditions++;
    }
}

int Model::addCounter(std::string name) {
    variables.push_back(
        {{.name = std::move(name), .hidden = true}, basicType(Type::Kind::Int), {std::int64_t{0}}, variableCells++});
    return static_cast<int>(variables.size()) - 1;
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

} // namespace pathfront
