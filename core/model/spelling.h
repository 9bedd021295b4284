#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pathfront::inline model {

/// Code points in UTF-8 text.
std::size_t characterCount(std::string_view text);
/// The fewest insertions, deletions and replacements of characters that turn one text into the other.
int editDistance(std::string_view a, std::string_view b);

/// The candidate that `name` is most likely a slip for, if any is near enough.
std::optional<std::string> nearestName(std::string_view name, const std::vector<std::string>& candidates);
/// "; did you mean 'x'?", or nothing: the end of a message about an unknown name.
std::string didYouMean(std::string_view name, const std::vector<std::string>& candidates);

template <typename Named>
std::vector<std::string> namesOf(const std::vector<Named>& elements) {
    std::vector<std::string> names;
    names.reserve(elements.size());
    for (const Named& element : elements) {
        names.push_back(element.name);
    }
    return names;
}

} // namespace pathfront::inline model
