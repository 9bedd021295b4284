#include "ui/text/missing_names.h"

namespace pathfront {

const std::vector<MissingDeclaration>& MissingNames::in(const Document& document, ElementId transition) {
    const bool faulty = document.isReviewed() && std::ranges::any_of(document.problems(), [&](const Diagnostic& d) {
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

} // namespace pathfront
