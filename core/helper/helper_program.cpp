#include "core/helper/helper_program.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

#include <cerrno>
#include <thread>

#include <poll.h>
#include <unistd.h>

/// PathfrontConfig.cmake defines this in the programs of other projects.
extern "C" [[gnu::weak]] const char* pathfrontPackageHelpers();

namespace pathfront::inline helper {

QString helperProgramPath(const QString& name) {
    // A program that uses the library need not have a QCoreApplication to ask.
    const QDir here = QFileInfo(QFile::symLinkTarget(QStringLiteral("/proc/self/exe"))).dir();
    const QDir installed(QDir::cleanPath(here.filePath(QStringLiteral(PATHFRONT_BIN_TO_HELPERS))));
    QStringList folders = {installed.path(), here.path(), here.filePath(QStringLiteral(".."))};
    if (pathfrontPackageHelpers != nullptr) {
        folders << QFile::decodeName(pathfrontPackageHelpers());
    }
    const QString found = QStandardPaths::findExecutable(name, folders);
    return found.isEmpty() ? (installed.exists() ? installed : here).filePath(name) : found;
}

// PR_SET_PDEATHSIG will not do: it follows the thread that started the process, and that may end first.
void exitWithParent() {
    std::thread([output = dup(STDOUT_FILENO)] {
        pollfd hangUp{output, 0, 0};
        while (poll(&hangUp, 1, -1) < 0 && errno == EINTR) {
        }
        _exit(1);
    }).detach();
}

} // namespace pathfront::inline helper
