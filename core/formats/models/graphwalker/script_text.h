#pragma once

#include <QString>

namespace pathfront::inline formats {

/// The same length as `script`, with a `#` for each character inside a string and a space for each of a comment, so
/// that a search finds only code.
QString maskedScript(const QString& script);

} // namespace pathfront::inline formats
