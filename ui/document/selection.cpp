#include "ui/document/selection.h"

namespace pathfront::inline document {

Selection::Selection(const Document& document) {
    document.listen(Document::Replaced, this, [this] { set({}); });
    document.listen(Document::Edited, this, [this, &document] {
        std::set<ElementId> remaining;
        for (const auto& entry : document.syntax()->entries()) {
            if (elements_.contains(entry.id)) {
                remaining.insert(entry.id);
            }
        }
        set(std::move(remaining));
    });
}

void Selection::set(std::set<ElementId> elements) {
    elements.erase(0);
    if (elements != elements_) {
        elements_ = std::move(elements);
        Q_EMIT changed();
    }
}

void Selection::reveal(ElementId element, Span span) {
    set({element});
    Q_EMIT revealed(element, span);
}

} // namespace pathfront::inline document
