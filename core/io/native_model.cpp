#include "core/io/native_model.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"

#include <fmt/format.h>

namespace pathfront::inline io {

void requireKnownVersion(const SyntaxTree& syntax, const QString& path) {
    for (const SyntaxTree::Entry& entry : syntax.entries()) {
        const bool isHeader = entry->kind == DeclarationKind::Header && entry->value;
        const auto* version = isHeader ? entry->value->literal.as<std::int64_t>() : nullptr;
        if (version != nullptr && *version > limits::kFormatVersion) {
            throw InputError(fmt::format("'{}' is in format version {}, and needs a newer Pathfront: this one reads "
                                         "up to version {}",
                                         path.toStdString(), *version, limits::kFormatVersion));
        }
    }
}

} // namespace pathfront::inline io
