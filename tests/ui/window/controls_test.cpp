#include "tests/support/suite.h"
#include "tests/ui/window/page_visitor.h"
#include "ui/window/context_help.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QApplication>
#include <QButtonGroup>
#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

namespace pathfront::testing {

/// Looks at every control at every stop of the tour. PATHFRONT_SCREENSHOTS names a folder for a picture of each stop.
class ControlsTest : public QObject {
    Q_OBJECT

    /// Such as the field inside a spin box, which is reached and described as part of that.
    static bool isPartOfAControl(const QWidget* widget) {
        const QWidget* parent = widget->parentWidget();
        return qobject_cast<const QScrollBar*>(widget) || qobject_cast<const QHeaderView*>(widget) ||
               qobject_cast<const QComboBox*>(parent) || qobject_cast<const QAbstractSpinBox*>(parent) ||
               qobject_cast<const QLineEdit*>(parent) || qobject_cast<const QTabBar*>(parent);
    }

    static bool isControl(const QWidget* widget) {
        const bool takesKeys = (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr;
        return !isPartOfAControl(widget) && !isFoldedAway(widget) &&
               (takesKeys || std::ranges::any_of(QList{"QAbstractButton", "QAbstractItemView", "QAbstractSlider",
                                                       "QAbstractSpinBox", "QComboBox", "QLineEdit", "QPlainTextEdit"},
                                                 [widget](const char* type) { return widget->inherits(type); }));
    }

    static QString nameOf(QWidget* widget) {
        const QString name = QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
        return widget->accessibleName().isEmpty() ? name : widget->accessibleName();
    }

    static QString placeOf(QWidget* widget) {
        const QWidget* owner = widget->parentWidget();
        while (owner->parentWidget() != nullptr && *owner->metaObject()->className() == 'Q') {
            owner = owner->parentWidget();
        }
        return QString("%1 '%2' in %3")
            .arg(widget->metaObject()->className(), nameOf(widget), owner->metaObject()->className());
    }

    static bool hasToolTip(const QWidget* widget) {
        const auto* bar = qobject_cast<const QTabBar*>(widget);
        bool eachTab = bar != nullptr;
        for (int tab = 0; eachTab && tab < bar->count(); ++tab) {
            eachTab = !bar->tabToolTip(tab).isEmpty();
        }
        // A tooltip of the whole diagram, text or form would cover what is being worked on; their parts have their own.
        return eachTab || widget->inherits("QScrollArea") || !widget->toolTip().isEmpty() ||
               widget->inherits("pathfront::canvas::DiagramView") ||
               widget->inherits("pathfront::editor::SourceEditor");
    }

    /// Presses Tab until the focus comes round again, or is trapped. Drops the controls that are out of use on the way.
    static QSet<const QWidget*> tabStops(QWidget& window, QList<QPointer<QWidget>>& controls) {
        constexpr int kMostPresses = 300;
        QSet<const QWidget*> stops;
        for (int presses = 0; presses < kMostPresses; ++presses) {
            const QWidget* before = window.focusWidget();
            const bool typesTabs = before != nullptr && before->inherits("pathfront::editor::SourceEditor");
            QTest::keyClick(window.windowHandle(), Qt::Key_Tab, typesTabs ? Qt::ControlModifier : Qt::NoModifier);
            controls.removeIf(
                [](const QWidget* each) { return each == nullptr || !each->isVisible() || !each->isEnabled(); });
            // The manual's page keeps the focus while Tab goes through its links.
            if (window.focusWidget() != before && stops.contains(window.focusWidget())) {
                break;
            }
            stops << window.focusWidget();
        }
        return stops;
    }

    static bool isFoldedAway(const QWidget* widget) {
        return widget != nullptr && (widget->height() == 0 || isFoldedAway(widget->parentWidget()));
    }

    /// Tab stops at one button of a group, and the arrows reach the others.
    static bool isReached(const QWidget* control, const QSet<const QWidget*>& stops) {
        const auto* button = qobject_cast<const QAbstractButton*>(control);
        const QButtonGroup* group = button != nullptr ? button->group() : nullptr;
        return stops.contains(control) ||
               (group != nullptr &&
                std::ranges::any_of(group->buttons(), [&](const QWidget* each) { return stops.contains(each); }));
    }

    /// By anything but a scroll area, which can bring the rest into view.
    static bool isClipped(const QWidget* control) {
        for (const QWidget* above = control->parentWidget();; above = above->parentWidget()) {
            if (qobject_cast<const QAbstractScrollArea*>(above->parentWidget())) {
                return false;
            }
            if (!above->rect().contains(QRect(control->mapTo(above, QPoint()), control->size()))) {
                return true;
            }
            if (above->isWindow()) {
                return false;
            }
        }
    }

    void inspect(const QString& stop, QWidget& window) {
        if (const QString folder = qEnvironmentVariable("PATHFRONT_SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(400);
            window.grab().save(QDir(folder).filePath(stop + ".png"));
        }
        if (const QSize least = window.minimumSizeHint(); least.width() > 1366 || least.height() > 700) {
            report(QString("%1 needs %2x%3").arg(stop).arg(least.width()).arg(least.height()));
        }
        QList<QPointer<QWidget>> controls;
        for (QWidget* widget : window.findChildren<QWidget*>() + QList{&window}) {
            classes_ << QString(widget->metaObject()->className()).section("::", -1);
            if (widget != &window && widget->isVisible() && widget->window() == &window && isControl(widget)) {
                controls << widget;
                inspectControl(stop, widget);
            }
        }
        const QSet<const QWidget*> stops = tabStops(window, controls);
        for (QWidget* control : controls) {
            if (!isReached(control, stops)) {
                report("Tab does not reach " + placeOf(control));
            }
        }
    }

    void inspectControl(const QString& stop, QWidget* control) {
        const QWidget* named = control->inherits("QTabBar") && control->parentWidget()->inherits("QTabWidget")
                                   ? control->parentWidget()
                                   : control;
        if (named->accessibleName().isEmpty() && (!control->inherits("QAbstractButton") || nameOf(control).isEmpty())) {
            report("no name for " + placeOf(control));
        }
        if (!hasToolTip(control)) {
            report("no tooltip for " + placeOf(control));
        }
        if (control->accessibleDescription().startsWith("<p")) {
            report("markup in the description of " + placeOf(control));
        }
        if (isClipped(control)) {
            report(stop + " cuts off " + placeOf(control));
        }
    }

    void report(const QString& fault) {
        if (!faults_.contains(fault)) {
            faults_ << fault;
            qWarning().noquote() << fault;
        }
    }

    QStringList faults_;
    QSet<QString> classes_;

private Q_SLOTS:

    void everyControlIsNamedExplainedReachableAndWhole() {
        Driver user;
        tour(user, [this](const QString& stop, QWidget& window) { inspect(stop, window); });
        for (const HelpTopic& topic : kHelpTopics) {
            if (!classes_.contains(topic.widget)) {
                report(QString("there is help for %1, but no such widget").arg(topic.widget));
            }
        }
        QCOMPARE(faults_.size(), 0);
    }
};

PATHFRONT_SUITE(ControlsTest)

} // namespace pathfront::testing

#include "controls_test.moc"
