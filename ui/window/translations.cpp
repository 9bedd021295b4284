#include "ui/window/translations.h"

#include <QGuiApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace pathfront::inline window {
namespace {

bool installCatalogue(const QLocale& locale, const QString& name, const QStringList& folders, QObject* owner) {
    auto* translator = new QTranslator(owner);
    return std::ranges::any_of(
               folders,
               [&](const QString& folder) { return translator->load(locale, name, QStringLiteral("_"), folder); }) &&
           QCoreApplication::installTranslator(translator);
}

} // namespace

void installTranslations(const QLocale& locale, QObject* owner) {
    installCatalogue(locale, QStringLiteral("qtbase"), {QLibraryInfo::path(QLibraryInfo::TranslationsPath)}, owner);
    QStringList folders = QStandardPaths::locateAll(
        QStandardPaths::GenericDataLocation, QStringLiteral("pathfront/translations"), QStandardPaths::LocateDirectory);
    if (!installCatalogue(locale, QStringLiteral("pathfront"), folders << QStringLiteral(":/translations"), owner)) {
        // Qt's Arabic or Hebrew alone would mirror a window that is still in English.
        QGuiApplication::setLayoutDirection(Qt::LeftToRight);
    }
}

} // namespace pathfront::inline window
