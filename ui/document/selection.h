#pragma once

#include "ui/document/document.h"

#include <set>

namespace pathfront::inline document {

/// The declarations that the canvas, the outline and the inspector all show as chosen. Deleted ones drop out.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(const Document& document);

    const std::set<ElementId>& elements() const { return elements_; }

    /// 0 unless exactly one is chosen.
    ElementId single() const { return elements_.size() == 1 ? *elements_.begin() : 0; }

    void set(std::set<ElementId> elements);
    /// Chooses one, and asks the views to bring it into sight; a text view goes to `span` if that is not empty.
    void reveal(ElementId element, Span span = {});

Q_SIGNALS:
    void changed();
    void revealed(pathfront::ElementId element, pathfront::Span span);

private:
    std::set<ElementId> elements_;
};

} // namespace pathfront::inline document
