#pragma once

#include "core/model/model.h"

namespace pathfront::inline analysis {

/// The type and domain of each cell of some parameters.
std::vector<Leaf> leavesOf(const std::vector<Field>& parameters);

/// The scalar type of one cell of the variables.
const Type& typeOfCell(const Model& model, int cell);

/// The variable that a cell is part of.
const Variable& variableAt(const Model& model, int cell);

/// `count`, `orders[2].size`
std::string nameOfCell(const Model& model, int cell);

} // namespace pathfront::inline analysis
