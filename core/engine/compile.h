#pragma once

#include "core/engine/machine.h"
#include "core/model/check/check.h"

namespace pathfront::inline engine {

struct Compilation {
    std::vector<Diagnostic> problems; ///< all of them, in file order
    MachineRef machine;               ///< null if any problem is an error
};

/// The first half of compile(), for those who want what is known of a model that may have errors.
CheckResult check(const SyntaxTree& syntax);
Compilation compile(const SyntaxTree& syntax);

} // namespace pathfront::inline engine
