#pragma once

#include <QString>

#include <string_view>

class QWidget;

namespace pathfront::inline panels {

/// Asks where to save results, suggesting `stem` with an ending, and tells the user if that fails.
void offerToSaveJunit(QWidget* parent, const QString& stem, std::string_view xml);

} // namespace pathfront::inline panels
