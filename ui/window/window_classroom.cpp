#include "ui/window/window_classroom.h"

#include "ui/classroom/lesson_bar.h"
#include "ui/classroom/presentation.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/window/model_page.h"
#include "ui/window/window_files.h"

#include <QMainWindow>
#include <QMenu>
#include <QToolButton>

namespace pathfront::inline window {
namespace {

LessonScene lessonScene(const Workspace& workspace, const StepThrough& stepThrough) {
    return {workspace.document, workspace.highlight, workspace.search, workspace.suite, stepThrough};
}

} // namespace

WindowClassroom::WindowClassroom(Workspace& workspace, WindowFiles& files, ModelPage& model, QMainWindow& window)
    : QObject(&window), workspace_(workspace), files_(files), model_(model),
      stepThrough_(new StepThrough(workspace.document, workspace.selection, workspace.highlight)),
      lessonBar_(new LessonBar(lessonScene(workspace, *stepThrough_))), presentation_(new Presentation(window)),
      presenterBar_(new QWidget), menu_(new QMenu(tr("&Classroom"), &window)),
      stepAction_(new QAction(tr("&Step Through the Search"), this)) {
    buildMenu();
    buildPresentation();
    connect(stepThrough_, &StepThrough::dismissed, this, &WindowClassroom::pageDismissed);
    connect(lessonBar_, &LessonBar::placeNeeded, this, &WindowClassroom::goTo);
}

QWidget* WindowClassroom::page() const {
    return stepThrough_;
}

QList<QWidget*> WindowClassroom::bars() const {
    return {lessonBar_, presenterBar_};
}

void WindowClassroom::buildMenu() {
    stepAction_->setShortcut(Qt::Key_F9);
    stepAction_->setToolTip(tr("Watch every move of M-GEO_vsl, on the paper's example or on your own model."));
    stepAction_->setData(tr("Forward, back and play"));
    connect(stepAction_, &QAction::triggered, this, [this] {
        if (stepThrough_->isVisible()) {
            Q_EMIT pageDismissed();
            return;
        }
        const std::optional<ElementId> target = workspace_.highlight.target();
        Q_EMIT pageNeeded(stepThrough_);
        if (target && target != stepThrough_->target()) {
            stepThrough_->begin(target);
        }
    });
    menu_->addActions({presentation_->action(), stepAction_});
    menu_->addSeparator();
    for (const Lesson& lesson : Lessons::all()) {
        const int index = static_cast<int>(entries_.size());
        QAction* action = menu_->addAction(tr("Lesson &%1: %2").arg(index + 1).arg(lesson.title), this,
                                           [this, index] { beginLesson(index); });
        action->setIconText(lesson.title);
        action->setToolTip(lesson.summary);
        action->setData(tr("Lesson %1 · %2 cards").arg(index + 1).arg(lesson.cards.size()));
        entries_ << action;
    }
    entries_ << stepAction_;
}

void WindowClassroom::buildPresentation() {
    applyLayout(presenterBar_, hbox({Stretch()}), {8, 0, 8, 0});
    for (QAction* action : {stepAction_, presentation_->action()}) {
        auto* button = new QToolButton;
        button->setText(tr("%1 (%2)").arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
        describeControl(button, action->iconText(), action->toolTip());
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        presenterBar_->layout()->addWidget(button);
    }
    presenterBar_->hide();

    connect(presentation_, &Presentation::aboutToBegin, this, [this] {
        arrangement_ = model_.arrangement();
        hadPanels_ = model_.paneActions().last()->isChecked();
        model_.arrangeForPresenting();
        presenterBar_->show();
    });
    connect(presentation_, &Presentation::ended, this, [this] {
        presenterBar_->hide();
        model_.paneActions().last()->setChecked(hadPanels_);
        model_.setArrangement(arrangement_);
    });
}

void WindowClassroom::endPresentation() {
    presentation_->action()->setChecked(false);
}

void WindowClassroom::beginLesson(int lesson) {
    if (!model_.commitTyping() || files_.isUnsaved()) {
        Q_EMIT windowNeeded(lesson);
        return;
    }
    files_.replace(loadModel(QString::fromLatin1(Lessons::kModel)));
    lessonBar_->begin(Lessons::all()[lesson]);
}

void WindowClassroom::goTo(LessonPlace place, bool isNew) {
    const bool isWalk = place == LessonPlace::PaperWalk || place == LessonPlace::ModelWalk;
    Q_EMIT pageNeeded(isWalk ? page() : &model_);
    if (!isWalk) {
        place == LessonPlace::Simulator ? model_.showSimulator() : model_.showSearch();
    } else if (isNew) {
        const auto target = lessonScene(workspace_, *stepThrough_).transition(Lessons::kTarget);
        stepThrough_->begin(place == LessonPlace::ModelWalk ? target : std::nullopt);
    }
}

} // namespace pathfront::inline window
