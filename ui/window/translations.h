#pragma once

#include <QLocale>

namespace pathfront::inline window {

/// Installs Pathfront's translation for a locale, and Qt's own, where they exist. They last as long as `owner`.
void installTranslations(const QLocale& locale, QObject* owner);

} // namespace pathfront::inline window
