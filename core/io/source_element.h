#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pathfront::inline io {

/// The vertex or edge of a GraphWalker model that a state or transition was made from.
struct SourceElement {
    std::string model;
    std::string id;
    std::string name;
    bool operator==(const SourceElement&) const = default;
};

/// `from:model/id/name`, each part percent-encoded.
std::string tagOf(const SourceElement& element);
/// Nothing for any other tag.
std::optional<SourceElement> sourceElementOf(std::string_view tag);

} // namespace pathfront::inline io
