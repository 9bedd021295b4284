#include "ui/editor/text/missing_names.h"

#include "core/edit/blocks.h"

namespace pathfront::inline editor {

const std::vector<MissingDeclaration>& MissingNames::in(const Document& document, ElementId element) {
    const bool faulty =
        document.isCompiled() && std::ranges::any_of(document.problems(), [&](const Diagnostic& d) {
            return (d.element == element || ownerOf(*document.syntax(), d) == element) && d.severity == Severity::Error;
        });
    if (!faulty) {
        *this = {};
    } else if (tree_ != document.syntax() || element_ != element) {
        tree_ = document.syntax();
        element_ = element;
        found_ = missingDeclarations(*tree_, element);
    }
    return found_;
}

} // namespace pathfront::inline editor
