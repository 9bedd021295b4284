#include "ui/panels/front/front_figures.h"

#include "core/generate/fronts/history.h"
#include "core/model/name_table.h"

namespace pathfront::inline panels {
namespace {

ChartPoint chartPointOf(const TargetFront& front, const FrontHistoryEntry& entry) {
    return {{entry.inputs(), front.heightOf(entry)}, {entry.f2, entry.f1}};
}

} // namespace

std::vector<ChartPoint> chartPointsOf(const TargetFront& front) {
    std::vector<ChartPoint> points;
    points.reserve(front.points.size());
    for (const FrontPoint& point : front.points) {
        points.push_back({{static_cast<int>(point.stimuli.size()), front.heightOf(point)},
                          {point.f2, point.f1},
                          FrontChart::tr("%1\nF1 %L2 · F2 %L3 · found by %4")
                              .arg(sizeOf(front, point))
                              .arg(point.f1, 0, 'f', 3)
                              .arg(point.f2, 0, 'f', 3)
                              .arg(QString::fromStdString(nameIn(kFoundByNames, point.foundBy)))});
        points.back().isShortest = point.isShortest;
        points.back().details +=
            point.isShortest ? FrontChart::tr("\nProved: no shorter test covers as many.") : QString();
    }
    return points;
}

std::vector<ChartPoint> chartPointsAt(const TargetFront& front, std::int64_t moment) {
    std::vector<ChartPoint> points;
    for (const FrontHistoryEntry& entry : frontAt(front, moment)) {
        points.push_back(chartPointOf(front, entry));
    }
    return points;
}

std::vector<ChartPoint> dominatedAt(const TargetFront& front, std::int64_t moment) {
    const std::vector<FrontHistoryEntry> standing = frontAt(front, moment);
    std::vector<ChartPoint> points;
    for (const FrontHistoryEntry& entry : front.history) {
        if (entry.when <= moment && std::ranges::find(standing, entry) == standing.end()) {
            points.push_back(chartPointOf(front, entry));
        }
    }
    return points;
}

QList<QStringList> figuresOf(const std::vector<FoundFront>& runs, bool dominated) {
    const bool ofMutants = runs.front().front->mutants.has_value();
    QList<QStringList> rows{{"target", "run", "kind", "inputs", ofMutants ? "caught" : "covered",
                             ofMutants ? "mutants" : "affecting", "f1", "f2", "found_by"}};
    const auto add = [&](const FoundFront& run, const char* kind, const ChartPoint& point, const std::string& means) {
        const auto exactly = [](double value) { return QString::number(value, 'g', QLocale::FloatingPointShortest); };
        rows << QStringList{run.targetName(),
                            runLabel(run.search->options),
                            kind,
                            QString::number(point.at.x()),
                            QString::number(point.at.y()),
                            QString::number(run.front->ceiling()),
                            exactly(point.objectives.y()),
                            exactly(point.objectives.x()),
                            QString::fromStdString(means)};
    };
    for (const FoundFront& run : runs) {
        const std::vector<ChartPoint> points = chartPointsOf(*run.front);
        for (std::size_t i = 0; i < points.size(); ++i) {
            add(run, "front", points[i], nameIn(kFoundByNames, run.front->points[i].foundBy));
        }
    }
    if (dominated) {
        for (const ChartPoint& point : dominatedAt(*runs.front().front, INT64_MAX)) {
            add(runs.front(), "dominated", point, {});
        }
    }
    return rows;
}

} // namespace pathfront::inline panels
