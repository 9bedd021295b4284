#pragma once

#include "ui/document/document.h"
#include "ui/document/highlight.h"
#include "ui/document/selection.h"
#include "ui/panels/budget/budget_session.h"
#include "ui/panels/search/search_session.h"
#include "ui/panels/suite/background_checker.h"
#include "ui/panels/suite/cover_session.h"

namespace pathfront::inline window {

/// The one owner of an open model and of all that is derived from it. It holds no widgets, and must outlive those that
/// show it. When the model changes, it drops all that is out of date before any view is told, and only then has it
/// worked out again. Only targets' fronts outlast an edit, each with the machine that it belongs to.
class Workspace {
public:
    Workspace();

    Document document;
    Selection selection{document};
    Highlight highlight;
    SearchSession search{document};
    Suite suite;
    SuiteAssessment assessment{document, suite};
    CoverSession cover{document, suite};
    BudgetSession budget{document};
    BackgroundChecker deep{document};

private:
    void dropResults(unsigned changes);
    void renewResults();
};

} // namespace pathfront::inline window
