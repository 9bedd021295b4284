#pragma once

#include "ui/widgets/theme.h"

#include <QSettings>

namespace pathfront::inline window {

/// What is remembered between launches.
class Preferences : public QObject {
    Q_OBJECT

public:
    /// Latest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);
    void removeRecentFile(const QString& path);
    void setRecentFiles(const QStringList& paths);

    Theme theme() const;
    void setTheme(Theme theme);

    QByteArray windowGeometry() const;
    void setWindowGeometry(const QByteArray& geometry);
    QVariantMap paneArrangement() const;
    void setPaneArrangement(const QVariantMap& arrangement);

Q_SIGNALS:
    void recentFilesChanged();

private:
    QSettings settings_;
};

} // namespace pathfront::inline window
