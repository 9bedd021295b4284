#include "core/study/plot.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace pathfront::inline study {
namespace {

/// Okabe and Ito's colours, which survive colour blindness.
constexpr std::array kInks = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
constexpr std::array kMarkers = {"m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0", "m-3-3h6v6h-6z", "m0-4l4 7h-8z",
                                 "m0-4l4 4l-4 4l-4-4z", "m0 4l4-7h-8z"};

std::string svgText(double x, double y, std::string_view text, std::string_view style = "text-anchor='middle'") {
    std::string escaped;
    for (const char c : text) {
        escaped += c == '<'   ? "&lt;"
                   : c == '>' ? "&gt;"
                   : c == '&' ? "&amp;"
                              : std::string(1, static_cast<unsigned char>(c) < ' ' ? ' ' : c);
    }
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, style, escaped);
}

std::string svgPage(double width, double height, const std::string& title, const std::string& body) {
    return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
                       "font-family='sans-serif' "
                       "font-size='12'>\n<rect width='{0}' height='{1}' fill='white'/>\n{2}{3}</svg>\n",
                       width, height,
                       svgText(width / 2, 20, title, "text-anchor='middle' font-size='14' font-weight='bold'"), body);
}

/// Maps values to pixels, between round limits.
struct Axis {
    double from;
    double to;
    bool logarithmic = false;
    double low = INFINITY;
    double high = -INFINITY;
    double step = 1;
    bool counts = true; ///< all its values are whole, and so its ticks are

    double scaled(double value) const { return logarithmic ? std::log10(std::max(value, 1e-9)) : value; }

    void include(double value) {
        if (std::isfinite(value)) {
            counts = counts && value == std::round(value);
            low = std::min(low, scaled(value));
            high = std::max(high, scaled(value));
        }
    }

    void settle() {
        if (!(low < high)) {
            low = std::isfinite(low) ? low - 1 : 0;
            high = low + 2;
        }
        const double rough = std::max((high - low) / 7, counts ? 1.0 : 0.0);
        const double power = std::pow(10, std::floor(std::log10(rough)));
        step = logarithmic ? std::ceil(rough)
                           : power * (rough <= power       ? 1
                                      : rough <= 2 * power ? 2
                                      : rough <= 5 * power ? 5
                                                           : 10);
        low = std::floor(low / step) * step;
        high = std::ceil(high / step) * step;
    }

    bool holds(double value) const { return scaled(value) >= low && scaled(value) <= high; }

    double pixel(double value) const {
        return from + (to - from) * std::clamp((scaled(value) - low) / (high - low), 0.0, 1.0);
    }

    Sample ticks() const {
        Sample values;
        for (int i = 0; low + i * step < high + step / 2; ++i) {
            const double value = (std::round(low / step) + i) * step + 0.0;
            values.push_back(logarithmic ? std::pow(10, value) : value);
        }
        return values;
    }
};

std::string drawSeries(const PlotSeries& series, std::size_t index, const Axis& x, const Axis& y) {
    using Style = PlotSeries::Style;
    std::string line;
    std::string whiskers;
    std::set<std::string> markers;
    for (std::size_t i = 0; i < series.x.size(); ++i) {
        if (!y.holds(series.y[i])) {
            continue;
        }
        const std::string at = fmt::format("{:.1f} {:.1f}", x.pixel(series.x[i]), y.pixel(series.y[i]));
        line += (line.empty() ? "M" : "L") + at;
        markers.insert("M" + at + kMarkers.at(index % kMarkers.size()));
        if (i < series.spread.size() && series.spread[i] > 0) {
            whiskers += fmt::format("M{:.1f} {:.1f}m-3 0h6m-3 0V{:.1f}m-3 0h6", x.pixel(series.x[i]),
                                    y.pixel(series.y[i] - series.spread[i]), y.pixel(series.y[i] + series.spread[i]));
        }
    }
    std::string svg;
    const auto stroke = [&](const std::string& path, std::string_view style) {
        svg += path.empty() ? ""
                            : fmt::format("<path d='{}' fill='none' stroke='{}' {}/>\n", path,
                                          kInks.at(index % kInks.size()), style);
    };
    stroke(whiskers, "");
    if (series.style != Style::Points) {
        stroke(line,
               series.style == Style::DashedLine ? "stroke-width='1.6' stroke-dasharray='6 4'" : "stroke-width='1.6'");
    }
    if (!series.isFitted()) {
        stroke(fmt::format("{}", fmt::join(markers, "")), "");
    }
    return svg;
}

} // namespace

std::string svgOf(const StudyPlot& plot) {
    constexpr double kWidth = 560;
    Axis x{76, kWidth - 20};
    Axis y{300, 36, plot.logarithmic};
    for (const PlotSeries& series : plot.series) {
        for (std::size_t i = 0; i < series.x.size() && !series.isFitted(); ++i) {
            const double spread = i < series.spread.size() && series.spread[i] > 0 ? series.spread[i] : 0;
            x.include(series.x[i]);
            y.include(series.y[i] - spread);
            y.include(series.y[i] + spread);
        }
    }
    x.settle();
    y.settle();

    std::string body;
    for (const double tick : x.ticks()) {
        body += fmt::format("<path d='M{:.1f} {}V{}' stroke='#e4e4e4'/>\n", x.pixel(tick), y.from, y.to) +
                svgText(x.pixel(tick), y.from + 16, fmt::format("{:.8g}", tick));
    }
    for (const double tick : y.ticks()) {
        body += fmt::format("<path d='M{} {:.1f}H{}' stroke='#e4e4e4'/>\n", x.from, y.pixel(tick), x.to) +
                svgText(x.from - 6, y.pixel(tick) + 4, fmt::format("{:.7g}", tick), "text-anchor='end'");
    }
    body += fmt::format("<path d='M{} {}V{}H{}' fill='none' stroke='black'/>\n", x.from, y.to, y.from, x.to);
    body += svgText((x.from + x.to) / 2, y.from + 36, plot.xLabel);
    body += svgText(-(y.from + y.to) / 2, 15, plot.yLabel, "text-anchor='middle' transform='rotate(-90)'");

    int listed = 0;
    double bottom = y.from + 46;
    for (std::size_t i = 0; i < plot.series.size(); ++i) {
        body += drawSeries(plot.series[i], i, x, y);
        if (!plot.series[i].name.empty()) {
            const double left = x.from + listed % 2 * 240;
            const int row = listed++ / 2;
            const double middle = y.from + 56 + row * 18;
            const PlotSeries key{
                {}, plot.series[i].style, plot.series[i].isFitted() ? Sample{0, 1} : Sample{0.5}, {0, 0}};
            body += drawSeries(key, i, {left, left + 22, false, 0, 1}, {middle, middle, false, 0, 1});
            body += svgText(left + 28, middle + 4, plot.series[i].name, "");
            bottom = middle + 16;
        }
    }
    return svgPage(kWidth, bottom, plot.title, body);
}

std::string heatMapSvg(const std::string& title, const std::vector<std::string>& names,
                       const std::vector<std::vector<Correlation>>& matrix) {
    constexpr double kLeft = 70;
    constexpr double kTop = 32;
    constexpr double kWide = 44;
    constexpr double kHigh = 24;
    const int count = static_cast<int>(names.size());
    const double bottom = kTop + (count - 1) * kHigh;
    std::string body;
    for (int row = 1; row < count; ++row) {
        const double top = kTop + (row - 1) * kHigh;
        body += svgText(kLeft - 6, top + 16, names[row], "text-anchor='end'");
        body += svgText(kLeft + (row - 0.5) * kWide, bottom + 14, names[row - 1], "text-anchor='middle' font-size='9'");
        for (int column = 0; column < row; ++column) {
            const auto [rho, p] = matrix[row][column];
            const bool known = !std::isnan(rho);
            body += fmt::format(
                "<rect x='{}' y='{}' width='{}' height='{}' fill='{}' fill-opacity='{:.2f}' stroke='white'/>\n",
                kLeft + column * kWide, top, kWide, kHigh,
                !known    ? "black"
                : rho < 0 ? kInks[1]
                          : kInks[0],
                known ? 0.7 * std::abs(rho) : 0.05);
            body += svgText(kLeft + (column + 0.5) * kWide, top + 16,
                            known ? fmt::format("{:.2f}{}", rho,
                                                p < 0.01   ? "**"
                                                : p < 0.05 ? "*"
                                                           : "")
                                  : "–",
                            "text-anchor='middle' font-size='10'");
        }
    }
    body += svgText(kLeft, bottom + 36, "* p < 0.05, ** p < 0.01, – not computable, as a column is constant", "");
    return svgPage(kLeft + (count - 1) * kWide + 16, bottom + 48, title, body);
}

} // namespace pathfront::inline study
