#pragma once

#include "ui/diagram/layout/rerouting.h"

namespace pathfront::inline diagram {

/// Pushes away the neighbours that a state overlaps, and then those of each container around it.
/// It routes the transitions that this disturbs, apart from `spared`.
Placement madeRoom(Diagram diagram, ElementId state, const std::set<ElementId>& spared = {}, double margin = 0);

/// States that are closer than this leave no room for an arrow between them.
constexpr double leastGap = 44;

/// Makes room around each container that an edit has enlarged. Neighbours within the margin count as overlapped.
Placement madeRoomForGrowth(const Diagram& before, Diagram after, double margin = 0);

/// For a diagram in which a state has just been collapsed or expanded: moves what it holds to `centre`, makes room for
/// it, and routes the transitions that meet it.
Placement refittedAround(Diagram diagram, ElementId state, QPointF centre);

/// For positions that another tool gave to smaller states: keeps how the states lie to one another, moves those apart
/// that overlap, and routes every transition afresh. Call it on a worker thread.
Placement tidied(Diagram diagram);

/// Whether a state or a label hides more than a corner of another, or two containers overlap.
bool isCrowded(const Diagram& diagram);

} // namespace pathfront::inline diagram
