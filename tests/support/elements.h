#pragma once

#include "core/model/syntax/syntax_tree.h"

#include <stdexcept>

namespace pathfront::testing {

/// The id of the first declaration with a name.
inline ElementId idNamed(const SyntaxTree& tree, const std::string& name) {
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->name.text == name) {
            return entry.id;
        }
    }
    throw std::runtime_error("nothing is called " + name);
}

} // namespace pathfront::testing
