#include "tests/support/suite.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char* argv[]) {
    // Qt's own file dialog keeps settings too, so all of them are sent to a folder that goes away.
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    for (const auto format : {QSettings::NativeFormat, QSettings::IniFormat}) {
        QSettings::setPath(format, QSettings::UserScope, settings.path());
    }
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("pathfront-tests"));
    return pathfront::testing::runSuites();
}
