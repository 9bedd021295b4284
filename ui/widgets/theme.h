#pragma once

#include <QColor>
#include <QPalette>

namespace pathfront::inline widgets {

enum class Theme { System, Light, Dark };

/// Gives the whole application its style and palette. Widgets take their colours from the palette alone.
void applyTheme(Theme theme);
QPalette themePalette(bool dark);

/// What a colour says. It is never the only sign.
enum class Tone { Text, Quiet, Accent, OnAccent, Picked, Warning, Error };

QColor colorOf(Tone tone, const QPalette& palette);

} // namespace pathfront::inline widgets
