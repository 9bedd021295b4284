#pragma once

#include "core/mutate/schema.h"

#include <stop_token>

namespace pathfront {

/// Gives inputs that end by firing a transition other arguments, with which a mutant of it goes wrong there. Only the
/// last input's change if that is enough. The result has not been replayed.
std::optional<Inputs> aimAt(const MutantSchema& schema, int mutant, int transition, const Inputs& approach,
                            const std::stop_token& stop);

} // namespace pathfront
