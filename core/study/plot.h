#pragma once

#include "core/study/statistics.h"

#include <string>

// Figures as SVG, black on white for print. Series differ in shape as well as in colour.

namespace pathfront::inline study {

struct PlotSeries {
    enum class Style { Points, Line, DashedLine, LineWithPoints };

    std::string name; ///< empty to stay out of the legend
    Style style = Style::Points;
    Sample x;
    Sample y;
    Sample spread; ///< drawn either side of y; may be empty

    /// A fitted line has no markers, and does not widen the axes.
    bool isFitted() const { return style == Style::Line || style == Style::DashedLine; }
};

struct StudyPlot {
    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::vector<PlotSeries> series;
    bool logarithmic = false; ///< in y
};

std::string svgOf(const StudyPlot& plot);

/// The lower triangle of a matrix of correlations, marked * below p = 0.05 and ** below 0.01.
std::string heatMapSvg(const std::string& title, const std::vector<std::string>& names,
                       const std::vector<std::vector<Correlation>>& matrix);

} // namespace pathfront::inline study
