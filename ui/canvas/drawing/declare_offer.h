#pragma once

#include "core/edit/missing.h"
#include "ui/canvas/drawing/floating_card.h"
#include "ui/document/document.h"

class QLineEdit;

namespace pathfront::inline canvas {

/// Offers to declare the names that a transition or a state's actions use and the model lacks. Each declaration can be
/// changed first.
class DeclareOffer : public FloatingCard {
    Q_OBJECT

public:
    DeclareOffer(DiagramView& view, Document& document);

    /// Stays away if nothing is missing.
    void offerFor(ElementId element);

protected:
    void confirm() override;

private:
    QLayout* rowFor(const MissingDeclaration& missing);
    void useInstead(const MissingDeclaration& missing);

    Document& document_;
    ElementId subject_ = 0;
    QWidget* rows_ = nullptr;
    QList<QLineEdit*> lines_;
};

} // namespace pathfront::inline canvas
