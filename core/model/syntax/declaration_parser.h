#pragma once

#include "core/model/syntax/syntax.h"

namespace pathfront::inline model {

struct ParsedDeclaration {
    Declaration declaration;
    std::uint32_t reach = 0; ///< how many bytes may have decided the outcome
};

/// Reads the declaration, or the run of blank lines and comments, at the start of a text that is not empty.
ParsedDeclaration parseDeclaration(std::string_view source, bool inLayout);

} // namespace pathfront::inline model
