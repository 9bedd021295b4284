#pragma once

#include "ui/canvas/drawing/canvas.h"

#include "ui/diagram/painting/picture.h"
#include <QAction>
#include <QPointer>

namespace pathfront::inline canvas {

/// A canvas's commands, for menus, a toolbar, shortcuts and its context menu. Each is enabled only while it applies.
class CanvasActions : public QObject {
    Q_OBJECT

public:
    explicit CanvasActions(Canvas& canvas);

    /// The lists include separators and submenus.
    struct Lists {
        QList<QAction*> edit;
        QList<QAction*> view;
        QList<QAction*> model;
        QList<QAction*> exports;
        QList<QAction*> toolBar;
    };

    const Lists& lists() const { return lists_; }

Q_SIGNALS:
    /// The text is a whole model of another tool, and so has not been added to the drawing.
    void foreignModelPasted(const std::string& text);

private:
    /// What an action needs; it needs all that it lists.
    enum Need : unsigned {
        InSight = 1,
        NoField = 2, ///< the keyboard is not in a text field
        Picture = 4,
        Something = 8,
        One = 16,
        States = 32,
        SeveralStates = 64,
        Transitions = 128,
        Holder = 512, ///< a state that holds states
        Leaf = 1024,  ///< only states that hold none, and no regions
        NoRegion = 2048,
        Opened = 4096,   ///< a state is shown alone
        ToHolder = 8192, ///< a transition whose target holds states
        Inward = 16384,  ///< a transition whose source holds its targets
        Regions = 32768, ///< the model has some
        LaidOut = 256,   ///< goes without saying
    };

    static bool meets(unsigned met, unsigned needs) { return ((needs | LaidOut) & ~met) == 0; }

    QAction* add(const QString& text, const QList<QKeySequence>& keys, unsigned needs, std::function<void()> run,
                 const char* icon = nullptr);
    QAction* addToggle(const QString& text, const std::function<void(bool)>& set);
    QAction* submenu(const QString& text, const QList<QAction*>& actions, const char* icon = nullptr);
    QAction* separator();
    void addEditActions();
    void addElementActions();
    void addStateActions();
    void addNestingActions();
    void addTargetActions();
    /// One that is ticked while the one selected declaration `holds`. `set` is given the opposite.
    QAction* addTick(const QString& text, const QList<QKeySequence>& keys, unsigned needs,
                     const std::function<bool(const Declaration&)>& holds,
                     const std::function<QString(ElementId, bool)>& set);
    unsigned metChartNeeds() const;
    void addArrangeActions();
    void addViewActions();
    void copy();
    /// Asks for a file, and writes the diagram to it in the background.
    void exportPicture(PictureFormat format);
    void followFocus(QWidget* focused);
    std::vector<const StateContent*> selectedStates() const;
    unsigned metNeeds() const;
    void refresh();
    void showMenu(QPoint position);

    Canvas& canvas_;
    Lists lists_;
    std::vector<std::pair<QAction*, unsigned>> needs_;
    QList<QAction*> onElements_; ///< for the context menu
    QList<QAction*> onNothing_;
    QList<QAction*> onInside_; ///< before those on elements, at an empty place in a container
    std::vector<std::pair<QAction*, std::function<bool(const Declaration&)>>> ticks_;
    QAction* initial_ = nullptr;
    QAction* final_ = nullptr;
    QPointer<QWidget> field_;                 ///< the text field that has the keyboard, or had it before a menu opened
    QHash<QAction*, const char*> fieldSlots_; ///< what these commands do in such a field instead
    QMetaObject::Connection fieldGone_;
    Task exporting_{Task::Kind::Awaited};
};

} // namespace pathfront::inline canvas
