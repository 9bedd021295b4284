#pragma once

#include "core/formats/import/chart.h"

namespace pathfront::inline formats {

struct ImportedModel {
    std::string text;            ///< a model without errors
    std::vector<Remark> remarks; ///< the chart's own and the translator's, by line
    int guards = 0;
    int untranslatedGuards = 0; ///< those of which some part is left to the tester
};

/// Translates a chart that normalized() gave. Throws InputError for a chart that no model can hold.
ImportedModel buildModel(const Chart& chart);

} // namespace pathfront::inline formats
