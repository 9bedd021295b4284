#pragma once

#include "core/analysis/solver/z3_protocol.h"

#include <z3++.h>

namespace pathfront {

/// Throws z3::exception if the context's budget runs out.
HornAnswer askSpacer(z3::context& context, const Terms& terms, const HornQuestion& question);

} // namespace pathfront
