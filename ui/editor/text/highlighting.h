#pragma once

#include <QPalette>
#include <QTextLayout>

namespace pathfront::inline editor {

/// The colours of one line of a model. No token spans lines, so the lines around it do not matter.
QList<QTextLayout::FormatRange> highlightLine(const QString& line, const QPalette& palette);

} // namespace pathfront::inline editor
