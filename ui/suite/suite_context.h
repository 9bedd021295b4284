#pragma once

#include "ui/document/selection.h"
#include "ui/document/spotlight.h"
#include "ui/suite/cover_session.h"

namespace pathfront {

/// What the parts of the suite's panel share.
struct SuiteContext {
    const Document& document;
    Selection& selection;
    Spotlight& spotlight;
    Suite& suite;
    SuiteReview& review;
    CoverSession& cover;
};

} // namespace pathfront
