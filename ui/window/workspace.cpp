#include "ui/window/workspace.h"

namespace pathfront::inline window {

Workspace::Workspace() {
    QObject::connect(&document, &Document::changed,
                     [this](const ModelSnapshot& /*snapshot*/, unsigned changes) { dropResults(changes); });
    selection.follow(document);
    document.listen(Document::Replaced | Document::MachineChanged, &document, [this] { renewResults(); });
}

// Only the last line sends a signal.
void Workspace::dropResults(unsigned changes) {
    if ((changes & (Document::Replaced | Document::MachineChanged)) != 0) {
        assessment.forget();
        cover.forget();
        deep.forget();
    }
    if ((changes & Document::Replaced) != 0) {
        search.forget();
        assessment.forgetRuns();
        highlight.setTarget(std::nullopt); // an id from the last model would name some other element of the next
    }
}

void Workspace::renewResults() {
    search.followDocument();
    assessment.restart();
    cover.recall();
    deep.schedule();
}

} // namespace pathfront::inline window
