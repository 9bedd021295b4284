#pragma once

#include "ui/diagram/painting/palette.h"
#include "ui/diagram/painting/shading.h"

class QPainter;

namespace pathfront::inline diagram {

constexpr double shadeSignRadius = 8;

QColor colourOf(Shade shade, const DiagramPalette& colours);
/// Around the origin. Changes the pen and the brush.
void paintShadeSign(QPainter& painter, Shade shade, const DiagramPalette& colours);

} // namespace pathfront::inline diagram
