#pragma once

#include "core/edit/state_actions.h"
#include "ui/canvas/view/diagram_source.h"
#include "ui/document/selection.h"

#include <QCoreApplication>

#include <variant>

namespace pathfront::inline canvas {

struct NewState {
    QPointF centre;
    ElementId parent = 0;
};

/// The state at an end of a transition: one that is there, a new one at a place, or the one of a name, which is made
/// beside the other end if need be.
using StateChoice = std::variant<ElementId, NewState, std::string>;

/// What the canvas does to the document. Each change is one undo step, selects what it adds, and returns the reason if
/// it is refused. One that moves or adds something also stores every position that the text still lacks.
/// There must be a diagram.
class Drawing {
    Q_DECLARE_TR_FUNCTIONS(Drawing)

public:
    Drawing(Document& document, Selection& selection, DiagramSource& source)
        : document_(document), selection_(selection), source_(source) {}

    QString place(const QString& description, const Placement& change, int series = 0);
    /// As place(), but any route that `placement` lacks is dropped.
    QString placeAnew(const Placement& placement);
    QString addState(QPointF centre);
    QString addTransition(ElementId source, const StateChoice& target);
    QString moveEnd(ElementId transition, bool atSource, const StateChoice& state);
    QString setLabel(ElementId transition, const std::string& label);
    QString rename(ElementId element, const std::string& name);
    QString paste(const std::string& text, QPointF centre);
    /// Beside the selected states instead, if `centre` lies inside one of them.
    QString duplicateSelected(QPointF centre);

    /// The selected states and transitions; the selection may also hold other declarations.
    std::set<ElementId> selected() const;
    /// Model text with positions, stored or not. Throws InputError if they would make the model too large.
    std::string copyOfSelected() const;
    QString removeSelected();
    QString straightenSelected();
    QString makeSelectedInitial();
    QString setSelectedFinal(bool final);

    // Those of statecharts. They push aside whatever a growing state would cover, and open a collapsed one that they
    // add to.

    QString addTarget(ElementId transition, const std::string& state);
    QString addStateInside(ElementId state);
    QString addRegion(ElementId state);
    /// Makes a change of placement, and moves the selected states into a parent.
    QString dropSelected(const Placement& change, ElementId parent);
    /// Likewise, to a place beside what the parent holds.
    QString moveSelectedInto(ElementId parent);
    QString groupSelected();
    QString ungroup(ElementId state);
    QString setCollapsed(ElementId state, bool collapsed);
    QString setChoice(ElementId state, bool choice);
    QString setStateAction(ElementId state, ActionMoment moment, const std::string& code);

private:
    /// `change` returns what to select, if anything.
    QString edit(const QString& description, const std::function<std::set<ElementId>(Draft&, Placement&)>& change,
                 int series = 0);
    void makeRoomForLabel(const Draft& draft, Placement& placement, ElementId transition) const;
    QString pasteInto(const std::string& text, QPointF centre, ElementId parent);
    /// Around some states that are new, have grown or have moved.
    void makeRoom(const Draft& draft, Placement& placement, const std::set<ElementId>& states) const;
    /// Around the containers that a change of placement has made larger.
    void makeRoomForGrowth(const Draft& draft, Placement& placement) const;
    /// Around the state that is open alone, among the neighbours that are out of view.
    void makeRoomOutside(const Draft& draft, Placement& placement) const;
    /// For the transitions between some states, with all inside them, and the rest.
    void routeAnew(const Draft& draft, Placement& placement, const std::set<ElementId>& states) const;
    /// A container has no position of its own, and needs one once it is empty.
    void placeEmptied(const Draft& draft, Placement& placement) const;
    void changeCollapsed(Draft& draft, Placement& placement, ElementId state, bool collapsed) const;
    ElementId chosenState(Draft& draft, Placement& placement, const StateChoice& choice, ElementId beside) const;

    Document& document_;
    Selection& selection_;
    DiagramSource& source_;
};

} // namespace pathfront::inline canvas
