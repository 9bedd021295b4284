#pragma once

#include "core/helper/graphviz/client.h"
#include "ui/diagram/painting/diagram.h"

namespace pathfront::inline diagram {

struct ArrangeOptions {
    std::optional<FlowDirection> direction; ///< whichever fits the frame better if there is none
    QSizeF frame{900, 750};                 ///< the picture is shaped to be large when fitted into this
    GraphvizHelper helper;
};

struct Arrangement {
    Placement placement;
    QString fallbackMessage; ///< empty unless Graphviz gave no answer
};

/// Places every state and transition afresh. Waits for Graphviz, so call it on a worker thread.
Arrangement autoLayout(const DiagramContent& content, const ArrangeOptions& options = {},
                       const std::stop_token& stop = {});

/// Keeps what `known` says and fits the other states in around it; lays out afresh only if it places no state.
Arrangement completeLayout(const DiagramContent& content, Placement known, const ArrangeOptions& options = {},
                           const std::stop_token& stop = {});

/// Gives each state that has no position a free one, near its neighbours and inside its container. The others stay
/// where they are. It needs no Graphviz, so an edit can wait for it.
void fitInUnplaced(const DiagramContent& content, Placement& placement);

} // namespace pathfront::inline diagram
