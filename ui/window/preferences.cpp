#include "ui/window/preferences.h"

namespace pathfront::inline window {
namespace {

constexpr auto kRecentFilesKey = "recentFiles";
constexpr auto kThemeKey = "theme";
constexpr auto kGeometryKey = "windowGeometry";
constexpr auto kPanesKey = "panes";
constexpr int kMostRecentFiles = 8;

} // namespace

QStringList Preferences::recentFiles() const {
    return settings_.value(kRecentFilesKey).toStringList();
}

void Preferences::addRecentFile(const QString& path) {
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    setRecentFiles(paths.mid(0, kMostRecentFiles));
}

void Preferences::removeRecentFile(const QString& path) {
    QStringList paths = recentFiles();
    paths.removeAll(path);
    setRecentFiles(paths);
}

void Preferences::setRecentFiles(const QStringList& paths) {
    settings_.setValue(kRecentFilesKey, paths);
    Q_EMIT recentFilesChanged();
}

Theme Preferences::theme() const {
    const auto theme = static_cast<Theme>(settings_.value(kThemeKey).toInt());
    return theme == Theme::Light || theme == Theme::Dark ? theme : Theme::System;
}

void Preferences::setTheme(Theme theme) {
    settings_.setValue(kThemeKey, static_cast<int>(theme));
}

QByteArray Preferences::windowGeometry() const {
    return settings_.value(kGeometryKey).toByteArray();
}

void Preferences::setWindowGeometry(const QByteArray& geometry) {
    settings_.setValue(kGeometryKey, geometry);
}

QVariantMap Preferences::paneArrangement() const {
    return settings_.value(kPanesKey).toMap();
}

void Preferences::setPaneArrangement(const QVariantMap& arrangement) {
    settings_.setValue(kPanesKey, arrangement);
}

} // namespace pathfront::inline window
