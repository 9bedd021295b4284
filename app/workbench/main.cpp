#include "ui/workbench/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char* argv[]) {
    using namespace pathfront;

    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("pathfront"));
    QApplication::setApplicationName(QStringLiteral("pathfront"));
    QApplication::setApplicationVersion(QStringLiteral(PATHFRONT_VERSION));

    QCommandLineParser arguments;
    arguments.setApplicationDescription(QObject::tr("The workbench that turns a state machine into tests."));
    arguments.addHelpOption();
    arguments.addVersionOption();
    arguments.addPositionalArgument(QStringLiteral("model"), QObject::tr("A model to open."),
                                    QStringLiteral("[model]"));
    arguments.process(application);
    const QStringList models = arguments.positionalArguments();
    if (models.size() > 1) {
        arguments.showHelp(2);
    }

    Preferences preferences;
    applyTheme(preferences.theme());
    Workspace workspace;
    MainWindow window(workspace, preferences);
    window.show();
    if (!models.isEmpty()) {
        window.open(models.first());
    }
    return QApplication::exec();
}
