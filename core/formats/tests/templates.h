#pragma once

#include "core/formats/tests/export.h"

// Generated code that is much the same for every model is kept in folders named `templates`, as programs that build
// and pass the linters. Four things in them are replaced: `STEMTest`, by the name of the class of tests; `STEM`, by
// the stem of the adapter's name; a line that is only the comment `@key@`, by lines; and `0 /* @key@ */`, by a number.
//
// Each language has an adapter for the user to fill in, a driver that the tests call, and a bridge, through which the
// same adapter serves `run`. The drivers treat tokens as core/system/oracle.cpp does.

namespace pathfront::inline formats::exporting {

/// The template with that file name, as a pattern for filled().
std::string_view templateText(std::string_view name);

/// The file that a template gives, with the stem in its name too.
ExportedFile fromTemplate(std::string_view name, const std::string& stem,
                          std::vector<std::pair<std::string_view, std::string>> values = {});

} // namespace pathfront::inline formats::exporting
