#pragma once

#include "core/edit/draft.h"

#include <map>

namespace pathfront::inline edit {

struct StoredRoute {
    std::vector<Point> via;
    std::optional<Point> label;
};

struct LayoutChange {
    std::map<ElementId, Point> places;
    std::map<ElementId, StoredRoute> routes; ///< an empty one removes the transition's line
    std::map<ElementId, bool> collapsed;     ///< of states among `places`; the others stay as they are
};

/// Writes positions into the `layout` section, rounded to tenths, and starts the section if there is none. Lines that
/// already say the same keep their bytes, and nothing above the section changes.
void storeLayout(Draft& draft, const LayoutChange& change);

/// The text above the `layout` section, less trailing white space: all that decides how the machine behaves.
std::string_view behaviourText(const SyntaxTree& tree);

} // namespace pathfront::inline edit
