#include "ui/canvas/drawing/canvas_actions.h"

#include "core/formats/model_formats.h"
#include "core/model/input_error.h"
#include "ui/canvas/drawing/minimap.h"
#include "ui/diagram/layout/moving.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

#include "core/io/files.h"
#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenu>
#include <QMenuBar>

namespace pathfront::inline canvas {

CanvasActions::CanvasActions(Canvas& canvas) : QObject(&canvas), canvas_(canvas) {
    addElementActions();
    addStateActions();
    addTargetActions();
    lists_.model << onElements_;
    addNestingActions();
    addArrangeActions();
    addEditActions();
    addViewActions();
    for (const auto& [format, text] : {std::pair{PictureFormat::Svg, tr("Export Diagram as &SVG…")},
                                       {PictureFormat::Png, tr("Export Diagram as &PNG…")},
                                       {PictureFormat::Pdf, tr("Export Diagram as P&DF…")}}) {
        lists_.exports << add(text, {}, Picture, [this, format = format] { exportPicture(format); });
    }
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) { followFocus(focused); });
    connect(&canvas, &Canvas::menuRequested, this, &CanvasActions::showMenu);
    connect(&canvas, &Canvas::visibilityChanged, this, &CanvasActions::refresh);
    connect(&canvas.source(), &DiagramSource::changed, this, &CanvasActions::refresh);
    connect(&canvas.selection(), &Selection::changed, this, &CanvasActions::refresh);
    refresh();
}

QAction* CanvasActions::add(const QString& text, const QList<QKeySequence>& keys, unsigned needs,
                            std::function<void()> run, const char* icon) {
    auto* action = new QAction(icon ? themedIcon(icon) : QIcon(), text, this);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    if (!keys.isEmpty()) {
        action->setToolTip(tr("%1 (%2)").arg(action->toolTip(), keys.first().toString(QKeySequence::NativeText)));
    }
    connect(action, &QAction::triggered, this, [this, action, needs, run = std::move(run)] {
        if (field_ && fieldSlots_.contains(action)) {
            QMetaObject::invokeMethod(field_, fieldSlots_[action]);
            return;
        }
        try {
            if (canvas_.prompts().commitTyping() && meets(metNeeds(), needs)) {
                run();
            }
        } catch (const InputError& error) {
            canvas_.report(QString::fromUtf8(error.what()));
        }
        refresh();
    });
    canvas_.addAction(action);
    needs_.emplace_back(action, needs);
    return action;
}

QAction* CanvasActions::addToggle(const QString& text, const std::function<void(bool)>& set) {
    auto* action = new QAction(text, this);
    action->setCheckable(true);
    action->setChecked(true);
    connect(action, &QAction::toggled, this, set);
    return action;
}

QAction* CanvasActions::submenu(const QString& text, const QList<QAction*>& actions, const char* icon) {
    auto* menu = new QMenu(text, &canvas_);
    menu->setIcon(icon ? themedIcon(icon) : QIcon());
    menu->addActions(actions);
    return menu->menuAction();
}

QAction* CanvasActions::separator() {
    auto* action = new QAction(this);
    action->setSeparator(true);
    return action;
}

void CanvasActions::addElementActions() {
    const auto prompt = [this](void (Prompts::*ask)(ElementId)) {
        return [this, ask] { (canvas_.prompts().*ask)(canvas_.selection().single()); };
    };
    const auto moveEnd = [this](bool atSource) {
        return [this, atSource] { canvas_.prompts().moveEnd(canvas_.selection().single(), atSource); };
    };
    constexpr unsigned oneState = InSight | One | States;
    constexpr unsigned oneTransition = InSight | One | Transitions;
    QAction* state =
        add(tr("New &State"), {Qt::Key_N}, InSight, [this] { canvas_.addStateAt(canvas_.freeSpot()); }, "new-state");
    QAction* transition =
        add(tr("New &Transition…"), {Qt::Key_T}, oneState, prompt(&Prompts::connectFrom), "new-transition");
    initial_ = add(tr("&Initial State"), {Qt::Key_I}, oneState | NoRegion,
                   [this] { canvas_.report(canvas_.drawing().makeSelectedInitial()); });
    final_ = add(tr("&Final State"), {Qt::Key_F}, InSight | States | Leaf, [this] {
        canvas_.report(
            canvas_.drawing().setSelectedFinal(!std::ranges::all_of(selectedStates(), &StateContent::final)));
    });
    initial_->setCheckable(true);
    final_->setCheckable(true);
    onElements_ << transition
                << add(tr("&Edit in Place"), {Qt::Key_Return, Qt::Key_Enter}, InSight | One, prompt(&Prompts::edit))
                << add(tr("&Rename"), {Qt::Key_F2}, InSight | One, prompt(&Prompts::rename))
                << add(tr("&Declare Unknown Names…"), {Qt::Key_D}, InSight | One, prompt(&Prompts::offerDeclarations))
                << separator() << add(tr("Change S&ource…"), {}, oneTransition, moveEnd(true))
                << add(tr("Change Tar&get…"), {}, oneTransition, moveEnd(false))
                << add(tr("Straig&hten"), {Qt::Key_S}, InSight | Transitions,
                       [this] { canvas_.report(canvas_.drawing().straightenSelected()); })
                << initial_ << final_;
    onNothing_ << state;
    onInside_ << state;
    lists_.model << state;
    lists_.toolBar << state << transition;
}

void CanvasActions::addArrangeActions() {
    QList<QAction*> alignments;
    for (const auto& [alignment, text] : {std::pair{Alignment::Left, tr("&Left Edges")},
                                          {Alignment::Centre, tr("&Centres, in a Column")},
                                          {Alignment::Right, tr("&Right Edges")},
                                          {Alignment::Top, tr("&Tops")},
                                          {Alignment::Middle, tr("&Middles, in a Row")},
                                          {Alignment::Bottom, tr("&Bottoms")},
                                          {Alignment::EvenlyAcross, tr("Space Evenly &Across")},
                                          {Alignment::EvenlyDown, tr("Space Evenly &Down")}}) {
        alignments << add(text, {}, InSight | SeveralStates, [this, alignment = alignment] {
            canvas_.report(canvas_.drawing().place(
                tr("Align"), alignedStates(*canvas_.diagram(), canvas_.drawing().selected(), alignment)));
        });
    }
    QAction* align = submenu(tr("&Align"), alignments);
    needs_.emplace_back(align, InSight | SeveralStates);

    const auto layOut = [this](FlowDirection direction) {
        return [this, direction] { canvas_.source().propose(direction, canvas_.size()); };
    };
    QAction* layout =
        submenu(tr("Auto &Layout"),
                {add(tr("&Top Down"), {Qt::CTRL | Qt::Key_L}, InSight | Picture, layOut(FlowDirection::TopDown)),
                 add(tr("&Left to Right"), {Qt::CTRL | Qt::SHIFT | Qt::Key_L}, InSight | Picture,
                     layOut(FlowDirection::LeftToRight))},
                "auto-layout");
    onElements_ << align;
    onNothing_ << layout;
    lists_.model << separator() << align << layout;
    lists_.toolBar << layout;
}

void CanvasActions::copy() {
    QGuiApplication::clipboard()->setText(QString::fromStdString(canvas_.drawing().copyOfSelected()));
}

void CanvasActions::exportPicture(PictureFormat format) {
    const QString suffix = format == PictureFormat::Svg ? "svg" : format == PictureFormat::Png ? "png" : "pdf";
    const Document& document = canvas_.document();
    const QDir folder = document.isBundled() || document.path().isEmpty() ? QDir() : QFileInfo(document.path()).dir();
    const QString suggestion = folder.filePath(QFileInfo(document.fileName()).completeBaseName() + u'.' + suffix);
    const QString path = askWhereToSave(&canvas_, tr("Export Diagram"), suggestion, suffix,
                                        tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    if (path.isEmpty() || !canvas_.diagram()) {
        return;
    }
    const auto write = [diagram = canvas_.source().diagram(), format, path] {
        try {
            writeFile(path, pictureOf(*diagram, format).toStdString());
        } catch (const InputError& error) {
            return QString::fromUtf8(error.what());
        }
        return QString();
    };
    exporting_.start(write, [this](const QString& failure) { canvas_.report(failure); });
}

void CanvasActions::addEditActions() {
    const auto keys = [](QKeySequence::StandardKey key) { return QKeySequence::keyBindings(key); };
    const auto remove = [this] { canvas_.report(canvas_.drawing().removeSelected()); };
    const auto paste = [this](const std::string& text) {
        const bool wasEmpty = canvas_.diagram()->states().empty();
        if (canvas_.report(canvas_.drawing().paste(text, canvas_.snap(canvas_.freeSpot()).point)) && wasEmpty) {
            canvas_.fit();
        }
    };
    const auto selectAll = [this] {
        const std::vector<ElementId> all = readingOrder(canvas_.diagram()->content());
        canvas_.selection().set({all.begin(), all.end()});
    };
    constexpr unsigned onCanvas = InSight | NoField;
    constexpr unsigned some = onCanvas | Something;
    QAction* cutting = add(tr("Cu&t"), keys(QKeySequence::Cut), some, [this, remove] {
        copy();
        remove();
    });
    QAction* copying = add(tr("&Copy"), keys(QKeySequence::Copy), some, [this] { copy(); });
    QAction* pasting = add(tr("&Paste"), keys(QKeySequence::Paste), onCanvas, [this, paste] {
        const std::string text = QGuiApplication::clipboard()->text().toStdString();
        if (const ModelFormat* format = formatOfContent(text); format != nullptr && !format->isNative()) {
            Q_EMIT foreignModelPasted(text);
        } else {
            paste(text);
        }
    });
    QAction* doubling = add(tr("Duplic&ate"), {Qt::CTRL | Qt::SHIFT | Qt::Key_D}, some, [this] {
        canvas_.report(canvas_.drawing().duplicateSelected(canvas_.snap(canvas_.freeSpot()).point));
    });
    QAction* deleting = add(tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, some, remove);
    QAction* all = add(tr("Select A&ll"), {Qt::CTRL | Qt::Key_A}, onCanvas | Picture, selectAll);
    QAction* find = add(
        tr("&Find in Diagram…"), {Qt::CTRL | Qt::Key_F}, InSight | Picture, [this] { canvas_.prompts().find(); },
        "find-in-diagram");
    fieldSlots_ = {{cutting, "cut"}, {copying, "copy"}, {pasting, "paste"}, {all, "selectAll"}};
    onElements_ << separator() << cutting << copying << doubling << deleting;
    onInside_ << pasting << separator();
    onNothing_ << separator() << pasting << all << find;
    lists_.edit << cutting << copying << pasting << doubling << deleting << separator() << all << find;
    lists_.toolBar << separator() << find;
}

void CanvasActions::addViewActions() {
    auto* modes = new QActionGroup(this);
    for (const auto& [mode, text] : {std::pair{LabelMode::Whole, tr("&Whole")},
                                     {LabelMode::InputsOnly, tr("&Inputs Only")},
                                     {LabelMode::NamesOnly, tr("&Names Only")}}) {
        QAction* action = modes->addAction(text);
        action->setCheckable(true);
        action->setChecked(mode == canvas_.source().labelMode());
        connect(action, &QAction::triggered, this, [this, mode = mode] { canvas_.source().setLabelMode(mode); });
    }
    QList<QAction*> shown{submenu(tr("&Labels"), modes->actions(), "labels")};
    const auto addZoom = [&](const char* icon, const QString& text, const QList<QKeySequence>& keys,
                             void (DiagramView::*zoom)()) {
        shown << add(text, keys, InSight, [this, zoom] { (canvas_.*zoom)(); }, icon);
        shown.last()->setShortcutContext(Qt::WindowShortcut);
    };
    addZoom("zoom-out", tr("Zoom &Out"), {QKeySequence::ZoomOut}, &DiagramView::zoomOut);
    addZoom("zoom-in", tr("Zoom &In"), {QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal}, &DiagramView::zoomIn);
    addZoom("fit", tr("&Fit to Window"), {Qt::CTRL | Qt::Key_0}, &DiagramView::fit);
    auto* minimap = new Minimap(canvas_);
    onNothing_ << shown.last();
    lists_.toolBar << shown;
    lists_.view << shown << addToggle(tr("&Minimap"), [minimap](bool on) { minimap->setWanted(on); })
                << addToggle(tr("&Snap to Grid and States"), [this](bool on) { canvas_.setSnapping(on); });
}

void CanvasActions::followFocus(QWidget* focused) {
    if (focused && canvas_.isVisible() && focused->window() == canvas_.window() && !qobject_cast<QMenuBar*>(focused)) {
        field_ = focused->metaObject()->indexOfSlot("paste()") >= 0 ? focused : nullptr;
        disconnect(fieldGone_);
        if (field_) {
            // Queued, since the canvas may be going with it.
            fieldGone_ = connect(field_, &QObject::destroyed, this, &CanvasActions::refresh, Qt::QueuedConnection);
        }
        refresh();
    }
}

std::vector<const StateContent*> CanvasActions::selectedStates() const {
    std::vector<const StateContent*> states;
    for (const ElementId id : canvas_.drawing().selected()) {
        if (const StateContent* state = canvas_.diagram()->content().state(id)) {
            states.push_back(state);
        }
    }
    return states;
}

unsigned CanvasActions::metNeeds() const {
    const Diagram* diagram = canvas_.diagram();
    const std::set<ElementId> selected = canvas_.drawing().selected();
    const std::size_t states = selectedStates().size();
    const auto when = [](bool holds, Need need) { return holds ? need : 0U; };
    return when(diagram != nullptr, LaidOut) | when(canvas_.isVisible(), InSight) | when(!field_, NoField) |
           when(diagram && !diagram->states().empty(), Picture) | when(!selected.empty(), Something) |
           when(selected.contains(canvas_.selection().single()), One) | when(states > 0, States) |
           when(states > 1, SeveralStates) | when(selected.size() > states, Transitions) | metChartNeeds();
}

void CanvasActions::refresh() {
    const unsigned met = metNeeds();
    for (const auto& [action, needs] : needs_) {
        action->setEnabled(meets(met, needs) || (field_ && fieldSlots_.contains(action)));
    }
    const std::vector<const StateContent*> states = selectedStates();
    initial_->setChecked(states.size() == 1 && states.front()->initial);
    final_->setChecked(!states.empty() && std::ranges::all_of(states, &StateContent::final));
    const auto* single = meets(met, One) ? canvas_.document().syntax()->find(canvas_.selection().single()) : nullptr;
    for (const auto& [action, holds] : ticks_) {
        action->setChecked(single != nullptr && holds(*single->declaration));
    }
}

void CanvasActions::showMenu(QPoint position) {
    // Not on the stack, since the window may close while it is open.
    const QPointer menu = new QMenu(&canvas_);
    const QList<QAction*> onSelection = canvas_.isMenuOnEmptyPlace() ? onInside_ + onElements_ : onElements_;
    for (QAction* action : canvas_.drawing().selected().empty() ? onNothing_ : onSelection) {
        if (action->isEnabled()) {
            menu->addAction(action);
        }
    }
    menu->exec(position);
    delete menu;
}

} // namespace pathfront::inline canvas
