#pragma once

#include "core/model/model.h"
#include "core/model/syntax/syntax_tree.h"

#include <functional>

namespace pathfront::inline model {

/// A use of a declared name.
struct Reference {
    Span use;
    Span definition;
};

struct CheckResult {
    Model model; ///< as written; fit for lower() only if no problem is an error; otherwise what is wrong has the
                 ///< Unknown type
    std::vector<Diagnostic> problems;
    std::vector<Reference> references;

    bool hasErrors() const;
};

/// The value of an expression that reads no variable, or in words why it has none. The engine supplies this, so that
/// constants are worked out by the same code as everything else.
using ConstantEvaluator = std::function<std::variant<Value, std::string>(const Model&, const Expr&)>;

/// Resolves names and types, in whatever order they are declared, and reports every problem once.
CheckResult check(const SyntaxTree& syntax, const ConstantEvaluator& evaluate);

} // namespace pathfront::inline model
