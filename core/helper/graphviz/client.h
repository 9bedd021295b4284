#pragma once

#include "core/helper/graphviz/protocol.h"

#include <QString>

#include <chrono>
#include <stop_token>

namespace pathfront::inline helper {

/// Where `pathfront-graphviz` is.
QString graphvizHelperPath();

struct GraphvizHelper {
    QString program = graphvizHelperPath();
    std::chrono::milliseconds timeout = std::chrono::seconds(20);
};

enum class LayoutOutcome { Done, Cancelled, TimedOut, Missing, Failed };

struct LayoutAnswer {
    LayoutOutcome outcome = LayoutOutcome::Done;
    GraphLayout layout; ///< plainLayout() unless the outcome is Done
    QString message;    ///< says why, for the user; empty if the outcome is Done
};

/// Has Graphviz read DOT text, in a process of its own, and waits for it.
DotGraph parseDot(const QByteArray& text);

/// Runs Graphviz in a process of its own and waits for it, so call this on a worker thread. Always gives a layout.
LayoutAnswer layOutGraph(const GraphShape& graph, const std::stop_token& stop = {}, const GraphvizHelper& helper = {});

} // namespace pathfront::inline helper
