#pragma once

#include "ui/widgets/theme.h"

#include <QIcon>

namespace pathfront::inline widgets {

/// resources/icons/<name>.svg, in the colour that the theme has when it is painted, and sharp at any scale.
QIcon themedIcon(const char* name, Tone tone = Tone::Text);
QIcon applicationIcon();

} // namespace pathfront::inline widgets
