#include "ui/window/diagram_pane.h"

#include "ui/canvas/drawing/canvas_actions.h"
#include "ui/canvas/drawing/canvas_hint.h"
#include "ui/canvas/drawing/shading_legend.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/window/import_tidying.h"
#include "ui/window/model_summary.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace pathfront::inline window {
namespace {

QWidget* diagramCaption(const Document& document) {
    QLabel* title = elided(headingLabel());
    QLabel* size = elided(quietLabel());
    auto* caption = new QWidget;
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* words = new QHBoxLayout(caption);
    words->setContentsMargins(4, 0, 4, 0);
    words->setSpacing(10);
    words->addWidget(title);
    words->addWidget(size, 1);
    document.listen(Document::Replaced | Document::Compiled | Document::PathChanged, caption, [title, size, &document] {
        title->setText(document.title());
        size->setText(document.machine() ? sizeSummary(document.machine()->model()) : QString());
    });
    return caption;
}

/// Says why a layout is plain or an edit was refused, until the next change.
QLabel* canvasNotice(Canvas& canvas) {
    QLabel* notice = plainLabel();
    notice->setWordWrap(true);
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

} // namespace

DiagramPane::DiagramPane(Workspace& workspace, const QList<QAction*>& leading) {
    auto* canvas = new Canvas(workspace.document, workspace.selection, workspace.highlight);
    const auto* commands = new CanvasActions(*canvas);
    const CanvasActions::Lists& actions = commands->lists();
    editActions_ = actions.edit;
    viewActions_ = actions.view;
    modelActions_ = actions.model;
    exportActions_ = actions.exports;
    connect(canvas, &Canvas::transitionClicked, this, &DiagramPane::targetClicked);
    connect(commands, &CanvasActions::foreignModelPasted, this, &DiagramPane::foreignModelPasted);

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

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(canvas, 1);
    notice_ = canvasNotice(*canvas);
    layout->addWidget(notice_);
    // The legend takes the hint's line, so that the diagram keeps its size.
    QWidget* hint = canvasHint(*canvas);
    layout->addWidget(hint);
    layout->addWidget(shadingLegend(workspace.highlight));
    connect(&workspace.highlight, &Highlight::shadingChanged, hint,
            [hint, &highlight = workspace.highlight] { hint->setVisible(highlight.shading().legend.empty()); });
    setFocusProxy(canvas);
}

void DiagramPane::tidyImport() {
    tidyIfCrowded(*findChild<Canvas*>(), [this] {
        notice_->setText(
            tr("Laid out afresh, because labels overlapped. Undo in the diagram brings back the file's positions."));
        notice_->show();
    });
}

void DiagramPane::setPicking(bool on) {
    findChild<Canvas*>()->setPicking(on);
}

} // namespace pathfront::inline window
