#include "tests/support/suite.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char* argv[]) {
    // Qt's own file dialog keeps settings too, so all of them are sent to a folder that goes away.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", settings.path().toLocal8Bit());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    for (const auto format : {QSettings::NativeFormat, QSettings::IniFormat}) {
        QSettings::setPath(format, QSettings::UserScope, settings.path());
    }
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    // As the real program is called, so that the two find each other's unsaved work.
    QApplication::setOrganizationName(QStringLiteral("pathfront"));
    QApplication::setApplicationName(QStringLiteral("pathfront"));
    return pathfront::testing::runSuites();
}
