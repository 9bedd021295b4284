#pragma once

#include "core/model/syntax/syntax_tree.h"

#include <QStringList>

namespace pathfront::inline document {

/// In file order.
inline QStringList namesOf(const SyntaxTree& tree, DeclarationKind kind) {
    QStringList names;
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->kind == kind && entry->name) {
            names << QString::fromStdString(entry->name.text);
        }
    }
    return names;
}

} // namespace pathfront::inline document
