#pragma once

#include "core/model/source.h"

#include <QString>

#include <map>

namespace pathfront::inline editor {

/// What the deep check has said of an invariant.
struct InvariantStatusView {
    enum class Kind { Proved, Broken, Unknown };

    Kind kind = Kind::Unknown;
    QString word;
    QString explanation;

    bool operator==(const InvariantStatusView&) const = default;
};

/// Lacks those that are still to be checked.
using InvariantStatusViews = std::map<ElementId, InvariantStatusView>;

} // namespace pathfront::inline editor
