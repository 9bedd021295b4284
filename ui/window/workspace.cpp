#include "ui/window/workspace.h"

namespace pathfront::inline window {

Workspace::Workspace() {
    QObject::connect(&document, &Document::invalidated, [this](unsigned changes) { dropResults(changes); });
    // An id from the last model would name some other element of the next.
    document.listen(Document::Replaced, &highlight, [this] { highlight.setTarget(std::nullopt); });
    document.listen(Document::Replaced | Document::MachineChanged, &document, [this] { renewResults(); });
}

void Workspace::dropResults(unsigned changes) {
    if ((changes & (Document::Replaced | Document::MachineChanged)) != 0) {
        assessment.forget();
        cover.forget();
        budget.forget((changes & Document::Replaced) == 0);
        deep.forget();
    }
    if ((changes & Document::Replaced) != 0) {
        search.forget();
        assessment.forgetRuns();
    }
}

void Workspace::renewResults() {
    search.followDocument();
    assessment.restart();
    cover.recall();
    deep.schedule();
}

} // namespace pathfront::inline window
