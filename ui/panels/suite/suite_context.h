#pragma once

#include "ui/document/highlight.h"
#include "ui/document/selection.h"
#include "ui/panels/suite/cover_session.h"

namespace pathfront::inline panels {

/// What the parts of the suite's panel share.
struct SuiteContext {
    const Document& document;
    Selection& selection;
    Highlight& highlight;
    Suite& suite;
    SuiteAssessment& assessment;
    CoverSession& cover;
};

} // namespace pathfront::inline panels
