#include "ui/document/task.h"
#include "ui/window/main_window.h"
#include "ui/window/translations.h"

#include <QApplication>
#include <QCommandLineParser>

namespace pathfront {
namespace {

class Workbench : public QApplication {
public:
    using QApplication::QApplication;

    /// A lack of memory ends only what the event began, so that the user can still save.
    bool notify(QObject* receiver, QEvent* event) override {
        try {
            return QApplication::notify(receiver, event);
        } catch (const std::bad_alloc&) {
            Q_EMIT FailureNotices::instance().posted(failureMessage());
            return true;
        }
    }
};

int showWindows(const QStringList& models) {
    Preferences preferences;
    applyTheme(preferences.theme());
    MainWindow& window = MainWindow::create(preferences);
    window.openAll(models);
    window.offerRecovery();
    return QApplication::exec();
}

} // namespace
} // namespace pathfront

int main(int argc, char* argv[]) {
    using namespace pathfront;

    const Workbench application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("pathfront"));
    QApplication::setApplicationName(QStringLiteral("pathfront"));
    QApplication::setApplicationVersion(QStringLiteral(PATHFRONT_VERSION));
    installTranslations(QLocale(), qApp);

    QCommandLineParser arguments;
    arguments.setApplicationDescription(QObject::tr("The workbench that turns a state machine into tests."));
    arguments.addHelpOption();
    arguments.addVersionOption();
    arguments.addPositionalArgument(QStringLiteral("model"), QObject::tr("Models to open, each in its own window."),
                                    QStringLiteral("[model...]"));
    arguments.process(application);

    const int status = showWindows(arguments.positionalArguments());
    // Files that are being written are finished. Reading or checking a large model cannot be stopped, and is of no use
    // now.
    if (constexpr std::chrono::milliseconds kPatience(200); !Task::waitForAll(kPatience)) {
        std::_Exit(status);
    }
    return status;
}
