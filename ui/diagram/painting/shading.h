#pragma once

#include "core/model/source.h"

#include <QString>

#include <map>
#include <unordered_map>

namespace pathfront::inline diagram {

/// Each has a colour and a sign of its own, so that colour is never the only difference.
enum class Shade {
    Done,     ///< a green tick
    Partial,  ///< an amber half disc
    Missing,  ///< a red ring
    Excluded, ///< a grey bar
    Key,      ///< a violet diamond
    Related   ///< a hollow teal diamond
};

/// Sorts some of a diagram's states and transitions into a few classes.
struct Shading {
    std::unordered_map<ElementId, Shade> shades;
    std::map<Shade, QString> legend; ///< what each shade in use means
    bool operator==(const Shading&) const = default;
};

} // namespace pathfront::inline diagram
