#pragma once

#include "tests/speed/measure.h"

#include <array>

namespace pathfront::speed {

inline constexpr std::array kScales = {1, 10, 100};

/// One row for each feature, with the command line beside the window.
class SpeedTable {
public:
    enum class Side { Program, Window };

    explicit SpeedTable(double capSeconds) : capSeconds_(capSeconds) {}

    /// In the order of kScales.
    void add(const QString& name, Side side, const Timing& timing);

    /// As Markdown.
    std::string text() const;

    bool hasFailures() const { return hasFailures_; }

private:
    using Series = std::vector<Timing>;

    struct Row {
        QString name;
        Series program;
        Series window;
    };

    std::string cellsOf(const Series& series, double Timing::* extra) const;
    std::string growthOf(const Timing& medium, const Timing& large) const;

    double capSeconds_;
    std::vector<Row> rows_;
    bool hasFailures_ = false;
};

} // namespace pathfront::speed
