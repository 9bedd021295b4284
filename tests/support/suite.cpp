#include "tests/support/suite.h"

#include <QCoreApplication>
#include <QFile>
#include <QFileInfo>

#include <map>
#include <stdexcept>

namespace pathfront::testing {
namespace {

auto& suites() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make) {
    return suites().emplace(QFileInfo(QString::fromUtf8(file)).baseName(), std::move(make)).second;
}

int runSuites() {
    qputenv("QTEST_DISABLE_STACK_DUMP", "1"); // the debugger that QtTest attaches after a crash can hang
    QStringList arguments = QCoreApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qCritical() << "There is no suite called" << wanted;
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : suites()) {
        if (wanted.isEmpty() || name == wanted) {
            failures += QTest::qExec(make().get(), arguments);
        }
    }
    return failures == 0 ? 0 : 1;
}

QString sourcePath(const QString& relative) {
    return QStringLiteral(PATHFRONT_SOURCE_DIR "/") + relative;
}

std::string sourceText(const QString& relative) {
    QFile file(sourcePath(relative));
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("cannot read " + file.fileName().toStdString());
    }
    return file.readAll().toStdString();
}

} // namespace pathfront::testing
