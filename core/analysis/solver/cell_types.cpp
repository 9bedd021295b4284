#include "core/analysis/solver/cell_types.h"
#include "core/model/maps.h"

#include <algorithm>

namespace pathfront::inline analysis {
namespace {

/// The last one that starts at or before an offset.
template <typename Placed>
const Placed& holderOf(const std::vector<Placed>& all, int offset) {
    return *std::prev(std::ranges::upper_bound(all, offset, {}, &Placed::offset));
}

const Type& descend(const Model& model, int cell, std::string* name) {
    const Variable& variable = variableAt(model, cell);
    const Type* type = variable.type.get();
    for (cell -= variable.offset; !type->isScalar();) {
        const Field* field = type->element ? nullptr : &holderOf(type->fields, cell);
        const bool inList = type->isList();
        const bool inEntry = isEntry(*type);
        type = field != nullptr ? field->type.get() : type->element.get();
        if (name != nullptr && inList) {
            *name = type->isScalar() ? "len(" + *name + ")" : *name;
        } else if (name != nullptr && inEntry) {
            name->insert(name->rfind('['), ")").insert(0, field->offset == 0 ? "keys(" : "values(");
        } else if (name != nullptr) {
            *name += field != nullptr ? "." + field->name : "[" + std::to_string(cell / type->cells) + "]";
        }
        cell = field != nullptr ? cell - field->offset : cell % type->cells;
    }
    return *type;
}

} // namespace

std::vector<Leaf> leavesOf(const std::vector<Field>& parameters) {
    std::vector<Leaf> all;
    for (const Field& parameter : parameters) {
        const std::vector<Leaf> leaves = leavesOf(*parameter.type, parameter.domain);
        all.insert(all.end(), leaves.begin(), leaves.end());
    }
    return all;
}

const Variable& variableAt(const Model& model, int cell) {
    return holderOf(model.variables, cell);
}

const Type& typeOfCell(const Model& model, int cell) {
    return descend(model, cell, nullptr);
}

std::string nameOfCell(const Model& model, int cell) {
    std::string name = variableAt(model, cell).name;
    descend(model, cell, &name);
    return name;
}

} // namespace pathfront::inline analysis
