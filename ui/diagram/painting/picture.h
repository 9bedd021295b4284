#pragma once

#include "ui/diagram/painting/diagram.h"

#include <QByteArray>

namespace pathfront::inline diagram {

enum class PictureFormat { Svg, Png, Pdf };

/// The bytes of a file that shows the whole diagram on white. Needs a QGuiApplication, but no screen; any thread.
/// A PNG has two pixels to a unit, or fewer where that would make it too large to open.
QByteArray pictureOf(const Diagram& diagram, PictureFormat format);

} // namespace pathfront::inline diagram
