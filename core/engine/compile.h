#pragma once

#include "core/engine/machine.h"
#include "core/model/syntax_tree.h"

namespace pathfront {

struct Compilation {
    std::vector<Diagnostic> problems; ///< all of them, in file order
    MachineRef machine;               ///< null if any problem is an error
};

Compilation compile(const SyntaxTree& syntax);

} // namespace pathfront
