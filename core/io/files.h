#pragma once

#include "core/model/limits.h"

#include <QString>

#include <string>
#include <string_view>

// Failures throw InputError, with a message that names the file and the cause.

namespace pathfront::inline io {

/// The bytes of a file, a pipe or a Qt resource. More than `limit` are refused.
std::string readFile(const QString& path, std::size_t limit = limits::kFileBytes);

/// Replaces a file all at once or not at all, even on a full disk. A device or pipe is written to directly.
void writeFile(const QString& path, std::string_view bytes);

/// Fails as writeFile would on opening, but changes nothing: for use before long work.
void checkWritable(const QString& path);

/// Whether both paths lead to one existing file, through links or not.
bool isSameFile(const QString& a, const QString& b);

} // namespace pathfront::inline io
