#pragma once

#include "core/model/syntax/syntax_tree.h"

#include <QString>

namespace pathfront::inline io {

/// Parses the bytes of a .efsm file, errors and all. Throws InputError, naming the file, if they are in a newer version
/// of the format: editing what it does not understand is how a program damages a file.
SyntaxTree parseNativeModel(std::string bytes, const QString& path);
/// The same check, for text that is parsed already.
void requireKnownVersion(const SyntaxTree& syntax, const QString& path);

} // namespace pathfront::inline io
