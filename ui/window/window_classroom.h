#pragma once

#include "ui/window/workspace.h"

#include <QVariantMap>

class QMainWindow;
class QMenu;

namespace pathfront::inline classroom {
enum class LessonPlace;
class LessonBar;
class Presentation;
class StepThrough;
} // namespace pathfront::inline classroom

namespace pathfront::inline window {

class ModelPage;
class WindowFiles;

/// Joins the step-through, the lessons and presentation mode to one window.
class WindowClassroom : public QObject {
    Q_OBJECT

public:
    WindowClassroom(Workspace& workspace, WindowFiles& files, ModelPage& model, QMainWindow& window);

    QMenu* menu() const { return menu_; }

    /// The lessons and the step-through. Each has a line of facts as its data, and a summary as its tooltip.
    const QList<QAction*>& entries() const { return entries_; }

    QWidget* page() const;
    /// For the foot of the window.
    QList<QWidget*> bars() const;

    /// Opens the lessons' model, unless that would put unsaved work at stake: then it sends windowNeeded().
    void beginLesson(int lesson);
    void endPresentation();

Q_SIGNALS:
    void pageNeeded(QWidget* page);
    void pageDismissed();
    void windowNeeded(int lesson);

private:
    void buildMenu();
    void buildPresentation();
    void goTo(LessonPlace place, bool isNew);

    Workspace& workspace_;
    WindowFiles& files_;
    ModelPage& model_;
    StepThrough* stepThrough_;
    LessonBar* lessonBar_;
    Presentation* presentation_;
    QWidget* presenterBar_;
    QMenu* menu_;
    QAction* stepAction_;
    QList<QAction*> entries_;
    QVariantMap arrangement_; ///< the user's, while presenting
    bool hadPanels_ = true;
};

} // namespace pathfront::inline window
