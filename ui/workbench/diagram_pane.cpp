#include "ui/workbench/diagram_pane.h"

#include "ui/diagram/diagram_view.h"
#include "ui/theme/controls.h"
#include "ui/theme/icons.h"
#include "ui/workbench/model_summary.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace pathfront {

DiagramPane::DiagramPane(Workspace& workspace, const QList<QAction*>& leading)
    : diagram_(new DiagramView), title_(headingLabel()), size_(quietLabel()) {
    auto* caption = new QWidget;
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* words = new QHBoxLayout(caption);
    words->setContentsMargins(4, 0, 4, 0);
    words->setSpacing(10);
    words->addWidget(title_);
    words->addWidget(size_, 1);

    auto* bar = new QToolBar(tr("Toolbar"));
    bar->setIconSize({18, 18});
    bar->addActions(leading);
    bar->addSeparator();
    bar->addWidget(caption);
    addLabelMenu(bar);
    addZoomActions(bar);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(buildLayoutNotice());
    layout->addWidget(diagram_, 1);
    setFocusProxy(diagram_);
    follow(workspace);
}

void DiagramPane::follow(Workspace& workspace) {
    const Document& document = workspace.document;
    Spotlight& spotlight = workspace.spotlight;
    connect(&document, &Document::replaced, this, [this, &document] {
        diagram_->setTree(document.syntax());
        title_->setText(document.title());
        size_->setText(document.machine() ? sizeSummary(document.machine()->model()) : tr("has errors"));
    });
    connect(&spotlight, &Spotlight::targetChanged, this,
            [this, &spotlight] { diagram_->setTarget(spotlight.target()); });
    connect(&spotlight, &Spotlight::pathChanged, this, [this, &spotlight] { diagram_->setPath(spotlight.path()); });
    connect(&spotlight, &Spotlight::stepChanged, this,
            [this, &spotlight] { diagram_->setCurrentStep(spotlight.step()); });
    connect(diagram_, &DiagramView::transitionClicked, this, [this, &spotlight](ElementId transition) {
        spotlight.setTarget(transition);
        Q_EMIT targetClicked();
    });
}

void DiagramPane::addZoomActions(QToolBar* bar) {
    const auto add = [&](const char* icon, const QString& text, const QList<QKeySequence>& keys, auto slot) {
        QAction* action = bar->addAction(themedIcon(icon), text, diagram_, slot);
        action->setShortcuts(keys);
        viewActions_ << action;
    };
    add("zoom-out", tr("Zoom &Out"), {QKeySequence::ZoomOut}, &DiagramView::zoomOut);
    add("zoom-in", tr("Zoom &In"), {QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal}, &DiagramView::zoomIn);
    add("fit", tr("&Fit to Window"), {Qt::CTRL | Qt::Key_0}, &DiagramView::fit);
}

void DiagramPane::addLabelMenu(QToolBar* bar) {
    auto* menu = new QMenu(tr("&Labels"), this);
    auto* group = new QActionGroup(menu);
    for (const auto& [mode, text] :
         {std::pair{LabelMode::Whole, tr("&Whole")}, std::pair{LabelMode::InputsOnly, tr("&Inputs Only")},
          std::pair{LabelMode::NamesOnly, tr("&Names Only")}}) {
        QAction* action = group->addAction(text);
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, mode = mode] { diagram_->setLabelMode(mode); });
        connect(menu, &QMenu::aboutToShow, action,
                [this, action, mode = mode] { action->setChecked(diagram_->labelMode() == mode); });
    }
    menu->addActions(group->actions());
    viewActions_ << menu->menuAction();

    auto* button = new QToolButton;
    button->setText(tr("Labels"));
    describeControl(button, button->text(), tr("Choose how much of each transition the diagram spells out"));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    bar->addWidget(button);
}

QWidget* DiagramPane::buildLayoutNotice() {
    QLabel* notice = plainLabel();
    notice->setWordWrap(true);
    notice->setProperty("notice", true);
    notice->hide();
    connect(diagram_, &DiagramView::layoutFellBack, notice, [notice](const QString& message) {
        notice->setText(message);
        notice->show();
    });
    connect(diagram_, &DiagramView::busyChanged, notice, [notice](bool busy) {
        if (busy) {
            notice->hide();
        }
    });
    return notice;
}

} // namespace pathfront
