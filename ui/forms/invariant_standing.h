#pragma once

#include "core/model/source.h"

#include <QString>

#include <map>

namespace pathfront {

/// What the deep check has said of an invariant.
struct InvariantStanding {
    enum class Kind { Proved, Broken, Unknown };

    Kind kind = Kind::Unknown;
    QString word;
    QString explanation;

    bool operator==(const InvariantStanding&) const = default;
};

/// Lacks those that are still to be checked.
using InvariantStandings = std::map<ElementId, InvariantStanding>;

} // namespace pathfront
