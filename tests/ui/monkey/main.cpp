#include "tests/support/suite.h"

#include <QApplication>
#include <QDir>
#include <QTemporaryDir>

int main(int argc, char* argv[]) {
    // Wherever the workbench would put a file unasked is inside one folder, and the desktop's clipboard is out of
    // reach.
    const QTemporaryDir home;
    if (!home.isValid()) {
        return 1;
    }
    for (const char* name :
         {"HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(name, QFile::encodeName(home.path()));
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_NO_GLIB", "1");
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // each popup draws three from the offscreen platform
    QHashSeed::setDeterministicGlobalSeed();
    qputenv("QTEST_FUNCTION_TIMEOUT", "86400000"); // the monkey watches for hangs itself
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setApplicationName(QStringLiteral("pathfront"));
    QApplication::setQuitOnLastWindowClosed(false);
    QDir::setCurrent(home.path());
    return pathfront::testing::runSuites();
}
