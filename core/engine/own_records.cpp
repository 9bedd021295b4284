#include "core/engine/own_records.h"

#include "core/model/maps.h"
#include "core/model/placeholders.h"

#include <algorithm>

namespace pathfront::inline engine {
namespace {

void markOwnRecords(Value& value, const Type& type);

void markOwnRecords(Value::Record& values, const std::vector<Field>& fields) {
    for (NamedValue& named : values) {
        if (const std::optional<int> index = indexOf(fields, named.name)) {
            markOwnRecords(named.value, *fields[*index].type);
        }
    }
}

void markOwnRecords(Value& value, const Type& type) {
    const Type& array = type.isList() ? type.items() : type;
    if (auto* items = std::get_if<Value::List>(&value.data); items != nullptr && array.element) {
        for (Value& item : *items) {
            markOwnRecords(item, *array.element);
        }
    } else if (auto* fields = std::get_if<Value::Record>(&value.data);
               fields != nullptr && array.kind == Type::Kind::Record && !isUncheckedIn(value, type)) {
        value.meaning = isEntry(type) ? Value::Meaning::ByShape : Value::Meaning::OwnRecord;
        markOwnRecords(*fields, type.fields);
    }
}

void markOwnRecords(Step& step, const Model& model) {
    if (const std::optional<int> input = indexOf(model.inputs, step.input)) {
        markOwnRecords(step.arguments, model.inputs[*input].parameters);
    }
    for (Output& output : step.outputs) {
        if (const std::optional<int> index = indexOf(model.outputs, output.name)) {
            const std::vector<Field>& parameters = model.outputs[*index].parameters;
            for (std::size_t i = 0; i < std::min(parameters.size(), output.arguments.size()); ++i) {
                markOwnRecords(output.arguments[i], *parameters[i].type);
            }
        }
    }
}

} // namespace

Trace withOwnRecordsMarked(Trace trace, const Model& model) {
    if (std::ranges::any_of(model.types, [](const TypeRef& type) {
            return type->fields.size() == 1 || (type->fields.size() == 2 && type->fields[kEntryKey].name == "key");
        })) {
        markOwnRecords(trace.start, model);
        for (Step& step : trace.steps) {
            markOwnRecords(step, model);
        }
    }
    return trace;
}

} // namespace pathfront::inline engine
