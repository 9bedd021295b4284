#pragma once

#include "ui/canvas/view/diagram_source.h"
#include "ui/document/selection.h"

#include <QCoreApplication>

#include <variant>

namespace pathfront::inline canvas {

/// The state at an end of a transition: one that is there, a new one at a place, or the one of a name, made if need be.
using StateChoice = std::variant<ElementId, QPointF, std::string>;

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

    /// The selected states and transitions; the selection may also hold other declarations.
    std::set<ElementId> selected() const;
    /// Model text with positions, stored or not. Throws InputError if they would make the model too large.
    std::string copyOfSelected() const;
    QString removeSelected();
    QString straightenSelected();
    QString makeSelectedInitial();
    QString setSelectedFinal(bool final);

private:
    /// `change` returns what to select, if anything.
    QString edit(const QString& description, const std::function<std::set<ElementId>(Draft&, Placement&)>& change,
                 int series = 0);
    void makeRoomForLabel(const Draft& draft, Placement& placement, ElementId transition) const;

    Document& document_;
    Selection& selection_;
    DiagramSource& source_;
};

} // namespace pathfront::inline canvas
