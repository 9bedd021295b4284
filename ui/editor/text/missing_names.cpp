#include "ui/editor/text/missing_names.h"

namespace pathfront::inline editor {

const std::vector<MissingDeclaration>& MissingNames::in(const Document& document, ElementId transition) {
    const bool faulty = document.isCompiled() && std::ranges::any_of(document.problems(), [&](const Diagnostic& d) {
                            return d.element == transition && d.severity == Severity::Error;
                        });
    if (!faulty) {
        *this = {};
    } else if (tree_ != document.syntax() || transition_ != transition) {
        tree_ = document.syntax();
        transition_ = transition;
        found_ = missingDeclarations(*tree_, transition);
    }
    return found_;
}

} // namespace pathfront::inline editor
