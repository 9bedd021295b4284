#include "ui/window/menus.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/window/context_help.h"
#include "ui/window/help/help_window.h"
#include "ui/window/model_opener.h"

#include <QActionGroup>
#include <QDir>
#include <QMenu>

namespace pathfront::inline window {
namespace {

void showAbout(QWidget* window) {
    QMessageBox box(window);
    box.setWindowTitle(QObject::tr("About Pathfront"));
    box.setIconPixmap(applicationIcon().pixmap(QSize(64, 64), window->devicePixelRatio()));
    box.setText(QObject::tr("<h3>Pathfront %1</h3>"
                            "<p>Turns an extended finite state machine into tests.</p>"
                            "<p>The search is M-GEO<sub>vsl</sub>, by Yano, Martins and de Sousa (GECCO 2011).</p>"
                            "<p>Built with Qt %2 and Graphviz. The source is under the MIT licence; this program "
                            "links Qt Charts, and so is distributed under the GNU GPL, version 3.</p>")
                    .arg(QLatin1String(PATHFRONT_VERSION), QLatin1String(qVersion())));
    box.exec();
}

} // namespace

QMenu* recentFilesMenu(Preferences& preferences, ModelOpener& opener, QWidget* window) {
    auto* menu = new QMenu(QObject::tr("Open &Recent"), window);
    const auto fill = [menu, &preferences, &opener] {
        menu->clear();
        const QStringList paths = preferences.recentFiles();
        for (const QString& path : paths) {
            menu->addAction(withoutMnemonics(QDir::toNativeSeparators(path)), &opener,
                            [&opener, path] { opener.open(path); });
        }
        menu->addSeparator();
        menu->addAction(QObject::tr("&Clear This List"), &preferences, &Preferences::clearRecentFiles);
        menu->setEnabled(!paths.isEmpty());
    };
    fill();
    // Queued, since it deletes the action that may have caused it.
    QObject::connect(&preferences, &Preferences::recentFilesChanged, menu, fill, Qt::QueuedConnection);
    return menu;
}

QMenu* themeMenu(Preferences& preferences, QWidget* window) {
    auto* menu = new QMenu(QObject::tr("&Theme"), window);
    auto* group = new QActionGroup(menu);
    for (const auto& [theme, text] :
         {std::pair{Theme::System, QObject::tr("&System")}, std::pair{Theme::Light, QObject::tr("&Light")},
          std::pair{Theme::Dark, QObject::tr("&Dark")}}) {
        QAction* action = group->addAction(text);
        action->setCheckable(true);
        action->setChecked(preferences.theme() == theme);
        QObject::connect(action, &QAction::triggered, menu, [&preferences, theme = theme] {
            preferences.setTheme(theme);
            applyTheme(theme);
        });
    }
    menu->addActions(group->actions());
    return menu;
}

QMenu* helpMenu(QWidget* window) {
    auto* menu = new QMenu(QObject::tr("&Help"), window);
    menu->addAction(QObject::tr("&Help on This Panel"), Qt::Key_F1, new ContextHelp(window), &ContextHelp::open);
    for (const auto& [text, topic] :
         {std::pair{QObject::tr("&Manual"), "../README.md"}, std::pair{QObject::tr("&Tutorial"), "tutorial.md"},
          std::pair{QObject::tr("&Language"), "language.md"}, std::pair{QObject::tr("&Keys"), "workbench.md#keys"}}) {
        menu->addAction(text, window, [window, topic = topic] { HelpWindow::open(window, QLatin1String(topic)); });
    }
    menu->addSeparator();
    menu->addAction(QObject::tr("&About Pathfront"), window, [window] { showAbout(window); })
        ->setMenuRole(QAction::AboutRole);
    return menu;
}

} // namespace pathfront::inline window
