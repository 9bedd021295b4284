#pragma once

#include "core/model/model.h"

#include <map>

namespace pathfront::inline formats::executable {

/// What a model's things are called in its header, and how its values are written there.
class CppNames {
public:
    explicit CppNames(const Model& model);

    std::string type(const Type& type) const;
    /// The members of an enum, or the fields of a record or list.
    const std::vector<std::string>& partsOf(const Type& type) const;
    /// An expression of exactly that type, but that a small int is an `int`.
    std::string literal(const Value& value, const Type& type) const;
    /// An array, list or record, from its parts.
    std::string aggregate(const Type& type, const std::string& parts) const;

    static std::vector<std::string> parameters(const std::vector<Field>& fields);
    static std::string string(std::string_view text);

    std::string space;
    std::vector<std::string> states;
    std::vector<std::string> transitions;
    std::vector<std::string> constants;
    std::vector<std::string> variables;
    std::vector<std::string> functions;
    std::vector<std::string> inputs;

private:
    std::map<std::string, std::string> types_;
    std::map<std::string, std::vector<std::string>> parts_;
};

} // namespace pathfront::inline formats::executable
