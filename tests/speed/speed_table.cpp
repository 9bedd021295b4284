#include "tests/speed/speed_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::speed {

void SpeedTable::add(const QString& name, Side side, const Timing& timing) {
    auto row = std::ranges::find(rows_, name, &Row::name);
    if (row == rows_.end()) {
        row = rows_.insert(row, {name});
    }
    (side == Side::Program ? row->program : row->window).push_back(timing);
    hasFailures_ = hasFailures_ || timing.end == Timing::End::Failed;
}

std::string SpeedTable::growthOf(const Timing& medium, const Timing& large) const {
    constexpr double kLeeway = 2;
    constexpr double kNoticeableMs = 100;
    if (medium.end != Timing::End::Done || large.end == Timing::End::Failed) {
        return "";
    }
    const bool capped = large.end == Timing::End::Capped;
    const double milliseconds = capped ? capSeconds_ * 1e3 : large.processorMs;
    const double growth = milliseconds / medium.processorMs;
    const double fair =
        std::max(static_cast<double>(kScales[2]) / kScales[1], capped ? 0.0 : large.job / std::max(medium.job, 1.0));
    const bool flagged = growth > kLeeway * fair && milliseconds > kNoticeableMs;
    return fmt::format("{}{:.0f}{}", capped ? ">" : "", growth, flagged ? " !" : "");
}

std::string SpeedTable::cellsOf(const Series& series, double Timing::* extra) const {
    std::array<std::string, kScales.size() + 2> cells;
    for (std::size_t i = 0; i < series.size(); ++i) {
        cells.at(i) = series[i].end == Timing::End::Done     ? fmt::format("{:.0f}", series[i].processorMs)
                      : series[i].end == Timing::End::Capped ? fmt::format(">{:.0f}", capSeconds_ * 1e3)
                                                             : "failed";
    }
    if (series.size() == kScales.size()) {
        cells[3] = growthOf(series[1], series[2]);
        if (series[1].end == Timing::End::Capped && growthOf(series[0], series[1]).ends_with('!')) {
            cells[3] = "!";
        }
        cells[4] = series[2].end == Timing::End::Done ? fmt::format("{:.0f}", series[2].*extra) : "";
    }
    std::string text;
    for (const std::string& cell : cells) {
        text += fmt::format(" {:>6} |", cell);
    }
    return text;
}

std::string SpeedTable::text() const {
    std::string text = fmt::format("| {:<20} |", "CPU, ms");
    std::string rule = fmt::format("|{:-<22}|", "");
    for (const char* heading : {"CLI 1×", "10×", "100×", "growth", "MB", "GUI 1×", "10×", "100×", "growth", "stall"}) {
        text += fmt::format(" {:>6} |", heading);
        rule += "-------:|";
    }
    text += '\n' + rule + '\n';
    for (const Row& row : rows_) {
        text += fmt::format("| {:<20} |{}{}\n", row.name.toStdString(), cellsOf(row.program, &Timing::megabytes),
                            cellsOf(row.window, &Timing::stallMs));
    }
    return text;
}

} // namespace pathfront::speed
