#pragma once

#include "core/analysis/solver/z3_protocol.h"

namespace z3 {
class context;
} // namespace z3

namespace pathfront {

/// Throws z3::exception if the context's budget runs out.
HornAnswer askSpacer(z3::context& context, const Terms& terms, const HornQuestion& question);

} // namespace pathfront
