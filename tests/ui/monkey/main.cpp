#include "tests/support/suite.h"

#include <QApplication>
#include <QDir>
#include <QTemporaryDir>

#include <csignal>

#include <execinfo.h>
#include <unistd.h>

namespace {

/// Runs with one seed drift apart, so a crash may not come again under a debugger.
void printStack(int signal) {
    std::array<void*, 64> frames{};
    // NOLINTNEXTLINE(bugprone-signal-handler): the program is lost anyway
    backtrace_symbols_fd(frames.data(), backtrace(frames.data(), frames.size()), STDERR_FILENO);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

int main(int argc, char* argv[]) {
    std::signal(SIGSEGV, printStack);
    std::signal(SIGABRT, printStack);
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
    qputenv("QTEST_FUNCTION_TIMEOUT", "86400000"); // the monkey watches for hangs itself
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setApplicationName(QStringLiteral("pathfront"));
    QApplication::setQuitOnLastWindowClosed(false);
    QDir::setCurrent(home.path());
    return pathfront::testing::runSuites();
}
