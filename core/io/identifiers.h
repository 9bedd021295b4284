#pragma once

#include "core/model/model.h"
#include "core/model/unique_names.h"

#include <map>
#include <set>

namespace pathfront::inline io {

/// One name space of a format whose names are identifiers.
class Identifiers {
public:
    /// `reserved` are words parted by spaces.
    explicit Identifiers(std::string_view reserved = {}, bool asciiOnly = false);

    /// `name` if it is a free identifier, and otherwise one like it.
    std::string take(std::string_view name);

    /// One for each element. Those whose names are fit come first, so they keep them.
    template <typename Named>
    std::vector<std::string> takeAll(const std::vector<Named>& elements) {
        std::vector<std::string> names(elements.size());
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if (fits(elements[i].name)) {
                names[i] = take(elements[i].name);
            }
        }
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if (names[i].empty()) {
                names[i] = take(elements[i].name);
            }
        }
        return names;
    }

private:
    bool fits(std::string_view name) const;

    UniqueNames names_{1};
    bool asciiOnly_;
};

/// An event such as `after_5s` for each deadline, by its milliseconds.
std::map<std::int64_t, std::string> deadlineEvents(const Model& model, Identifiers& events);

} // namespace pathfront::inline io
