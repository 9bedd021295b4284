#include "core/run/token_walk.h"

#include "core/model/placeholders.h"

namespace pathfront {

void forEachLeaf(Value& value, const std::function<void(Value&)>& visit) {
    if (auto* items = std::get_if<Value::List>(&value.data)) {
        for (Value& item : *items) {
            forEachLeaf(item, visit);
        }
    } else if (auto* fields = std::get_if<Value::Record>(&value.data); fields != nullptr && !tokenOf(value)) {
        for (NamedValue& field : *fields) {
            forEachLeaf(field.value, visit);
        }
    } else {
        visit(value);
    }
}

std::set<std::int64_t> tokensIn(std::vector<Output> outputs) {
    std::set<std::int64_t> numbers;
    for (Output& output : outputs) {
        for (Value& argument : output.arguments) {
            forEachLeaf(argument, [&](const Value& leaf) {
                if (const auto number = tokenOf(leaf)) {
                    numbers.insert(*number);
                }
            });
        }
    }
    return numbers;
}

} // namespace pathfront
