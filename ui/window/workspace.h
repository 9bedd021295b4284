#pragma once

#include "ui/document/document.h"
#include "ui/document/highlight.h"
#include "ui/document/selection.h"
#include "ui/panels/search/search_session.h"
#include "ui/panels/suite/background_checker.h"
#include "ui/panels/suite/cover_session.h"

namespace pathfront::inline window {

/// All the state of one window. It holds no widgets, and must outlive those that show it.
struct Workspace {
    // An id from the last model would name some other element of the next.
    Workspace() {
        document.listen(Document::Replaced, &highlight, [this] { highlight.setTarget(std::nullopt); });
    }

    Document document;
    Selection selection{document};
    Highlight highlight;
    SearchSession search{document};
    Suite suite;
    SuiteAssessment assessment{document, suite};
    CoverSession cover{document, suite};
    BackgroundChecker deep{document};
};

} // namespace pathfront::inline window
