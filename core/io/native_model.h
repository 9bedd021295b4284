#pragma once

#include "core/model/syntax/syntax_tree.h"

#include <QString>

namespace pathfront::inline io {

/// Throws InputError, naming the file, if a .efsm file is in a newer version of the format: editing what it does not
/// understand is how a program damages a file.
void requireKnownVersion(const SyntaxTree& syntax, const QString& path);

} // namespace pathfront::inline io
