#include "ui/workbench/main_window.h"
#include "ui/workbench/translations.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char* argv[]) {
    using namespace pathfront;

    const QApplication application(argc, argv);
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

    Preferences preferences;
    applyTheme(preferences.theme());
    MainWindow& window = MainWindow::create(preferences);
    window.openAll(arguments.positionalArguments());
    window.offerRecovery();
    return QApplication::exec();
}
