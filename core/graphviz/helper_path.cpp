#include "core/graphviz/helper_path.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace pathfront {

QString helperProgramPath(const QString& name) {
    const QDir here(QCoreApplication::applicationDirPath());
    const QDir installed(QDir::cleanPath(here.filePath(QStringLiteral(PATHFRONT_BIN_TO_HELPERS))));
    const QString found =
        QStandardPaths::findExecutable(name, {installed.path(), here.path(), here.filePath(QStringLiteral(".."))});
    return found.isEmpty() ? (installed.exists() ? installed : here).filePath(name) : found;
}

} // namespace pathfront
