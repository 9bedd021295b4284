#include "ui/window/diagram_pane.h"

#include "ui/diagram/layout/room.h"
#include "ui/diagram/painting/shade_signs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"
#include "ui/window/model_summary.h"

#include <QMenu>
#include <QPainter>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>

namespace pathfront::inline window {
namespace {

QWidget* diagramCaption(const Document& document) {
    QLabel* title = elided(headingLabel());
    QLabel* size = elided(quietLabel());
    QWidget* caption = widgetWith(hbox({title, {size, 1}}, 10), {4, 0, 4, 0});
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    document.listen(Document::Replaced | Document::Compiled | Document::PathChanged, caption, [title, size, &document] {
        title->setText(document.title());
        size->setText(document.machine() ? sizeSummary(document.machine()->model()) : QString());
    });
    return caption;
}

/// Says why a layout is plain or an edit was refused, until the next change.
QLabel* canvasNotice(Canvas& canvas) {
    QLabel* notice = wordWrapped(plainLabel());
    notice->setProperty("notice", true);
    notice->hide();
    const auto say = [notice](const QString& message) {
        notice->setText(message);
        notice->show();
    };
    QObject::connect(&canvas.source(), &DiagramSource::fellBack, notice, say);
    QObject::connect(&canvas, &Canvas::refused, notice, say);
    QObject::connect(&canvas.source(), &DiagramSource::changed, notice, &QWidget::hide);
    return notice;
}

QString hintFor(Canvas& canvas) {
    if (canvas.isPicking()) {
        return Canvas::tr("Click a transition: add it to the path · Alt+Left: take one back");
    }
    const std::set<ElementId> selected = canvas.drawing().selected();
    if (selected.empty() && canvas.source().opened() != 0) {
        return Canvas::tr("Double-click: new state · Drag from a border: transition · Esc: the level above");
    }
    if (selected.empty()) {
        return Canvas::tr("Double-click: new state · Drag from a border: transition · Space+drag: pan");
    }
    if (selected.size() > 1) {
        return Canvas::tr("%1 selected · Drag or arrow keys: move · G: group · Right-click: align, copy, delete")
            .arg(selected.size());
    }
    const TransitionContent* transition = canvas.diagram()->content().transition(*selected.begin());
    if (const StateContent* state = canvas.diagram()->content().state(*selected.begin())) {
        if (state->collapsed) {
            return Canvas::tr("Double-click, or C: expand · O: open alone · T: transition");
        }
        return state->isArea() ? Canvas::tr("Double-click inside: new state · R: add a region · E, X: entry, exit · C: "
                                            "collapse · O: open alone")
                               : Canvas::tr("Drag from its border, or T: transition · Enter: rename · I: initial · F: "
                                            "final · E, X: entry, exit · Shift+N: state inside");
    }
    return transition->isStub()
               ? Canvas::tr("Enter: edit the label · Drag the line's end onto a state to make that its target")
               : Canvas::tr("Enter: edit the label · Drag the line to bend it, or an end to reconnect it");
}

/// A line that says what can be done with whatever is selected on a canvas.
QLabel* canvasHint(Canvas& canvas) {
    QLabel* hint = elided(quietLabel(hintFor(canvas)));
    hint->setContentsMargins(10, 3, 10, 3);
    const auto refresh = [hint, &canvas] { hint->setText(hintFor(canvas)); };
    QObject::connect(&canvas.selection(), &Selection::changed, hint, refresh);
    QObject::connect(&canvas.source(), &DiagramSource::changed, hint, refresh);
    QObject::connect(&canvas, &Canvas::pickingChanged, hint, refresh);
    return hint;
}

class LegendEntry : public QLabel {
public:
    LegendEntry(Shade shade, const QString& meaning) : shade_(shade) {
        setTextFormat(Qt::PlainText);
        setText(meaning);
        setToolTip(plainToolTip(meaning));
        setIndent(2 * static_cast<int>(shadeSignRadius) + 5);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QLabel::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(shadeSignRadius, height() / 2.0);
        paintShadeSign(painter, shade_, DiagramPalette::from(palette()));
    }

private:
    Shade shade_;
};

/// A line that explains the shading, hidden while there is none.
QWidget* shadingLegend(const Highlight& highlight) {
    QBoxLayout* row = hbox({Stretch()}, 16);
    QWidget* legend = widgetWith(row, {10, 3, 10, 3});
    legend->setAccessibleName(QObject::tr("Legend"));
    legend->hide();
    QObject::connect(&highlight, &Highlight::shadingChanged, legend, [legend, row, &highlight] {
        qDeleteAll(legend->findChildren<QLabel*>());
        for (const auto& [shade, meaning] : highlight.shading().legend) {
            row->insertWidget(row->count() - 1, shrinkable(new LegendEntry(shade, meaning)));
        }
        legend->setVisible(!highlight.shading().legend.empty());
    });
    return legend;
}

} // namespace

DiagramPane::DiagramPane(Workspace& workspace, const QList<QAction*>& leading)
    : canvas_(new Canvas(workspace.document, workspace.selection, workspace.highlight)),
      commands_(new CanvasActions(*canvas_)), notice_(canvasNotice(*canvas_)) {
    const CanvasActions::Lists& actions = commands_->lists();
    auto* bar = new QToolBar(tr("Toolbar"));
    bar->setIconSize({18, 18});
    bar->addActions(leading);
    if (!leading.isEmpty()) {
        bar->addSeparator();
    }
    bar->addWidget(diagramCaption(workspace.document));
    bar->addActions(actions.toolBar);
    for (QAction* action : actions.toolBar) {
        if (auto* button = qobject_cast<QToolButton*>(bar->widgetForAction(action))) {
            button->setAccessibleName(action->iconText());
            button->setPopupMode(action->menu() ? QToolButton::InstantPopup : QToolButton::DelayedPopup);
        }
    }

    for (QToolButton* button : bar->findChildren<QToolButton*>()) {
        button->setFocusPolicy(Qt::TabFocus);
    }
    auto* overflow = bar->findChild<QToolButton*>(QStringLiteral("qt_toolbar_ext_button"));
    overflow->setIcon(themedIcon("chevron-down"));
    describeControl(overflow, tr("More tools"), tr("The tools that do not fit here"));

    QWidget* hint = canvasHint(*canvas_);
    applyLayout(this, vbox({bar, {canvas_, 1}, notice_, hint, shadingLegend(workspace.highlight)}, 0));
    // The legend takes the hint's line, so that the diagram keeps its size.
    connect(&workspace.highlight, &Highlight::shadingChanged, hint,
            [hint, &highlight = workspace.highlight] { hint->setVisible(highlight.shading().legend.empty()); });
    setFocusProxy(canvas_);
}

void DiagramPane::tidyImport() {
    const auto check = [this, imported = canvas_->document().syntax()] {
        if (canvas_->document().syntax() == imported && canvas_->diagram() != nullptr &&
            !storedPlacement(*imported).centres.empty() && isCrowded(*canvas_->diagram())) {
            layOutAfresh();
        }
    };
    connect(&canvas_->source(), &DiagramSource::changed, canvas_, check, Qt::SingleShotConnection);
}

void DiagramPane::layOutAfresh() {
    QUndoStack& history = canvas_->document().undoStack();
    auto* waiting = new QObject(canvas_);
    // How a statechart's states lie to one another is much of what its author would recognise.
    const bool isChart = canvas_->diagram()->content().isChart;
    if (isChart) {
        canvas_->source().proposeTidying();
    } else {
        canvas_->source().propose(FlowDirection::TopDown, canvas_->size());
    }
    connect(&canvas_->source(), &DiagramSource::busyChanged, waiting, &QObject::deleteLater);
    connect(&canvas_->source(), &DiagramSource::proposed, waiting,
            [this, &history, isChart, wasClean = history.isClean()] {
                // The user has done nothing yet that closing would lose.
                if (wasClean && history.count() == 1) {
                    history.setClean();
                }
                notice_->setText((isChart ? tr("Tidied, because labels overlapped.")
                                          : tr("Laid out afresh, because labels overlapped.")) +
                                 u' ' + tr("Undo in the diagram brings back the file's positions."));
                notice_->show();
            });
}

} // namespace pathfront::inline window
