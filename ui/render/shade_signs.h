#pragma once

#include "ui/render/palette.h"
#include "ui/render/shading.h"

class QPainter;

namespace pathfront {

constexpr double shadeSignRadius = 8;

QColor colourOf(Shade shade, const DiagramPalette& colours);
/// Around the origin. Changes the pen and the brush.
void paintShadeSign(QPainter& painter, Shade shade, const DiagramPalette& colours);

} // namespace pathfront
