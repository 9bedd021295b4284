#pragma once

#include "core/edit/missing.h"
#include "ui/document/document.h"

namespace pathfront::inline editor {

/// What a transition or a state uses that is not declared. Finding out checks the whole model, so it is done only for
/// one that has an error, and once for each text.
class MissingNames {
public:
    const std::vector<MissingDeclaration>& in(const Document& document, ElementId element);

private:
    std::shared_ptr<const SyntaxTree> tree_;
    ElementId element_ = 0;
    std::vector<MissingDeclaration> found_;
};

} // namespace pathfront::inline editor
