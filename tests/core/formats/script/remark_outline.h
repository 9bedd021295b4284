#pragma once

#include "core/formats/import/chart.h"

#include <QString>

namespace pathfront::testing {

/// A line `12: message` for each remark.
inline QString remarkOutline(const Chart& chart) {
    std::string text;
    for (const Remark& remark : chart.remarks) {
        text += std::to_string(remark.line) + ": " + remark.message + '\n';
    }
    return QString::fromStdString(text);
}

} // namespace pathfront::testing
