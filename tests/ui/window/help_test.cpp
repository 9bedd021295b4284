#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "tests/ui/window/sample_models.h"
#include "ui/window/context_help.h"
#include "ui/window/help/manual.h"
#include "ui/window/help/manual_view.h"

#include <QApplication>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QTabBar>
#include <QTabWidget>

namespace pathfront::testing {

class HelpTest : public QObject {
    Q_OBJECT

    static bool leadsSomewhere(const QUrl& url) {
        if (!QFileInfo(manualFile(url)).isFile()) {
            return false;
        }
        QTextDocument page;
        if (url.hasFragment()) {
            readManualPage(manualFile(url), page);
        }
        return !url.hasFragment() || manualHeading(page, url.fragment()).isValid();
    }

    static ManualView* pressF1(Driver& user) {
        user.press(Qt::Key_F1);
        auto* view = user.find<ManualView>();
        Driver::waitUntil([view] { return view->hasFocus(); });
        return view;
    }

    static QString firstInView(const ManualView* view) { return view->cursorForPosition({30, 20}).block().text(); }

private Q_SLOTS:

    void everyTopicIsAHeadingOfTheManual() {
        QVERIFY(!leadsSomewhere(manualUrl("workbench.md#nowhere")));
        for (const HelpTopic& topic : kHelpTopics) {
            QVERIFY2(leadsSomewhere(manualUrl(topic.topic)), topic.topic);
        }
        Driver user;
        const auto* panels = user.window.findChildren<QTabWidget*>().first();
        QCOMPARE(panels->accessibleName(), "Panels");
        QSet<QString> topics{QString()};
        for (int tab = 0; tab < panels->count(); ++tab) {
            topics << helpTopicOf(panels->widget(tab));
        }
        QCOMPARE(topics.size(), panels->count() + 1);
    }

    void everyPageIsListedAndNoLinkIsBroken() {
        QList<QUrl> listed;
        QStringList broken;
        int links = 0;
        for (const ManualEntry& entry : manualContents() + QList{ManualEntry{{}, manualUrl("../CHANGELOG.md")}}) {
            listed << entry.url;
            QTextDocument page;
            readManualPage(manualFile(entry.url), page);
            for (const QTextFragment& fragment : fragmentsOf(page)) {
                const QTextCharFormat format = fragment.charFormat();
                const QUrl link(format.isImageFormat() ? format.toImageFormat().name() : format.anchorHref());
                if (!link.isEmpty() && link.isRelative() && ++links > 0 && !leadsSomewhere(entry.url.resolved(link))) {
                    broken << entry.title + ": " + link.toString();
                }
            }
        }
        QCOMPARE(broken.join(", "), "");
        QVERIFY(links > listed.size());
        for (const QString& name : QDir(sourcePath("docs")).entryList({"*.md"})) {
            QVERIFY2(listed.contains(manualUrl(name)), qPrintable("the README's table lacks " + name));
        }
    }

    void f1OpensAtWhatWasLastUsed() {
        Driver user;
        QCOMPARE(firstInView(pressF1(user)), "The workbench");
        user.openText("gate.efsm", kGateModel);
        user.press(Qt::CTRL | Qt::Key_2);
        QCOMPARE(firstInView(pressF1(user)), "Simulating");
        user.clickTransition("pay");
        QCOMPARE(pressF1(user)->url(), manualUrl("drawing.md#mouse-and-keys"));
        const QTabBar* bar = user.find<QTabWidget>("Panels")->tabBar();
        QTest::mouseClick(user.window.windowHandle(), Qt::LeftButton, {},
                          bar->mapTo(&user.window, bar->tabRect(3).center()));
        QCOMPARE(pressF1(user)->url(), manualUrl("suites.md#in-the-window"));
        user.press(Qt::CTRL | Qt::Key_E);
        QCOMPARE(pressF1(user)->url(), manualUrl("editing.md#text"));
    }

    void linksLeadOnAndBackReturns() {
        Driver user;
        user.chooseFromMenu({"Help", "Manual"});
        auto* view = user.find<ManualView>();
        Driver::waitUntil([view] { return view->hasFocus(); });
        const QUrl readme = view->url();
        QTextCursor link = view->document()->find("Real systems", 0, QTextDocument::FindCaseSensitively);
        link.setPosition(link.selectionStart() + 2);
        view->setTextCursor(link);
        const QString before = firstInView(view);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect().center());
        QTRY_COMPARE(firstInView(view), "Real systems");
        QCOMPARE(user.find<QListWidget>("Contents")->currentItem()->text(), "Real systems");
        user.click("Back");
        QCOMPARE(view->url(), readme);
        QCOMPARE(firstInView(view), before);
        user.click("Forward");
        QCOMPARE(view->url(), manualUrl("real-systems.md"));
    }

    void findsInThePageAndWrapsRound() {
        Driver user;
        const ManualView* view = pressF1(user);
        QWindow* window = view->window()->windowHandle();
        QTest::keySequence(window, QKeySequence::Find);
        QTest::keyClicks(QApplication::focusWidget(), "recover");
        const auto count = view->toPlainText().count("recover", Qt::CaseInsensitive);
        QVERIFY(count > 1 && user.shows(QString("%1 matches").arg(count)));
        const int first = view->textCursor().position();
        QTest::keyClick(window, Qt::Key_Return, Qt::ShiftModifier);
        QVERIFY(view->textCursor().position() > first);
        QVERIFY(view->viewport()->rect().contains(view->cursorRect()));
        QTest::keyClick(window, Qt::Key_Return);
        QCOMPARE(view->textCursor().position(), first);
        QTest::keyClick(window, Qt::Key_Escape);
        QVERIFY(!view->isVisible());
    }
};

PATHFRONT_SUITE(HelpTest)

} // namespace pathfront::testing

#include "help_test.moc"
