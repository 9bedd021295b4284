#pragma once

#include "core/engine/compile.h"

namespace pathfront::inline analysis {

/// All that can be said of a model's text without running it.
struct CompileResult {
    /// Its errors, and warnings of unreachable states, dead ends and unused declarations; in file order.
    std::vector<Diagnostic> problems;
    MachineRef machine;                 ///< null if any problem is an error
    std::shared_ptr<const Model> model; ///< also if there are errors; see CheckResult
    std::vector<Reference> references;
};

CompileResult compileAndCheck(const SyntaxTree& syntax);

} // namespace pathfront::inline analysis
