#pragma once

#include "core/formats/script/script_expr.h"

// Expressions that our language can only say in other words. Each function leaves any other code as it is.

namespace pathfront::inline formats::importing {

/// No square root is needed to compare one with a number.
void squareBothSides(ScriptExpr& code);
/// JavaScript's `size || 10` is the value, or a default in place of 0 or "". Its parts must have their shapes.
void spellOutDefault(ScriptExpr& code);

} // namespace pathfront::inline formats::importing
