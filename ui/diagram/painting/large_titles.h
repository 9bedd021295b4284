#pragma once

#include "ui/diagram/painting/diagram.h"

namespace pathfront::inline diagram {

/// Below this zoom, containers' names are enlarged.
constexpr double largeTitleZoom = 0.4;

struct LargeTitle {
    int state = 0;
    QRectF box;
    double scale = 1;
};

/// From afar, containers keep names that can be read, as regions do on a map. Outer ones go first, and a name that
/// finds no room in its container is left out.
std::vector<LargeTitle> largeTitlesOf(const Diagram& diagram, double zoom);

} // namespace pathfront::inline diagram
