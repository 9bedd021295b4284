#pragma once

#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/document/spotlight.h"
#include "ui/search/search_session.h"
#include "ui/suite/cover_session.h"
#include "ui/suite/deep_watch.h"

namespace pathfront {

/// All the state of one window. It holds no widgets, and must outlive those that show it.
struct Workspace {
    // An id from the last model would name some other element of the next.
    Workspace() {
        QObject::connect(&document, &Document::replaced, &spotlight, [this] { spotlight.setTarget(std::nullopt); });
    }

    Document document;
    Selection selection{document};
    Spotlight spotlight;
    SearchSession search{document};
    Suite suite;
    SuiteReview review{document, suite};
    CoverSession cover{document, suite};
    DeepWatch deep{document};
};

} // namespace pathfront
