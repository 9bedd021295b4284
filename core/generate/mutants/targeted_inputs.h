#pragma once

#include "core/generate/mutants/schema.h"

#include <stop_token>

namespace pathfront::inline generate {

/// Gives inputs that end by firing a transition other arguments, with which a mutant of it goes wrong there. Only the
/// last input's change if that is enough. The result has not been replayed.
std::optional<Inputs> aimAt(const MutantSchema& schema, int mutant, int transition, const Inputs& approach,
                            const std::stop_token& stop);

} // namespace pathfront::inline generate
