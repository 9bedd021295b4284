#pragma once

#include "core/import/code.h"

// Expressions that our language can only say in other words. Each function leaves any other code as it is.

namespace pathfront::importing {

/// No square root is needed to compare one with a number.
void squareBothSides(Code& code);
/// JavaScript's `size || 10` is the value, or a default in place of 0 or "". Its parts must have their shapes.
void spellOutDefault(Code& code);

} // namespace pathfront::importing
