#include "ui/panels/simulator/clock.h"

#include "core/analysis/timing.h"
#include "core/model/duration.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

namespace pathfront::inline panels {

ClockReading readClock(const Simulation& simulation, const ClockComparisons& comparisons) {
    const Model& model = simulation.machine().model();
    std::unordered_map<std::string_view, const Transition*> named;
    for (const Transition& transition : model.written().transitions) {
        named.emplace(transition.name, &transition);
    }
    ClockReading clock;
    std::int64_t entered = 0;
    for (const Step& step : std::span(simulation.trace().steps).first(simulation.position())) {
        std::int64_t now = clock.total;
        if (step.input == model.inputs[*model.wait].name) {
            clock.total += *step.arguments.front().value.as<std::int64_t>();
        }
        for (const std::string& name : step.fired) {
            const Transition& transition = *named.at(name);
            now = transition.after > 0 ? entered + transition.after : now;
            entered = transition.stays ? entered : now;
        }
    }
    clock.inState = clock.total - entered;
    const std::vector<Transition>& declared = model.written().transitions;
    for (const RunningDeadline& running : runningDeadlines(simulation.machine(), simulation.configuration())) {
        for (int index = 0; index < std::ssize(declared); ++index) {
            if (declared[index].source == running.state && declared[index].after == running.deadline) {
                clock.ahead.push_back({index, running.left});
            }
        }
    }
    std::vector<DeadlineSides> compared;
    comparisons.addPending(simulation.configuration().variables, compared);
    std::set<std::pair<Cell, std::uint32_t>> listed;
    for (const DeadlineSides& sides : compared) {
        if (listed.emplace(sides.after, sides.comparison.begin).second) {
            clock.ahead.push_back({.left = sides.after, .comparison = sides.comparison});
        }
    }
    std::ranges::stable_sort(clock.ahead, {}, &ClockReading::Deadline::left);
    return clock;
}

QString spelledTime(std::int64_t milliseconds) {
    QStringList parts;
    for (const char* unit : {"h", "min", "s", "ms"}) {
        const std::int64_t size = *millisecondsIn(unit);
        if (milliseconds >= size) {
            parts << QString::number(milliseconds / size) + QLatin1String(unit);
            milliseconds %= size;
        }
    }
    return parts.isEmpty() ? QStringLiteral("0s") : parts.join(u' ');
}

std::int64_t parseTime(const QString& text) {
    static const QRegularExpression part(QStringLiteral(R"(\G\s*(\d+(?:\.\d+)?)\s*(ms|s|min|h)\s*)"));
    double sum = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : part.globalMatch(text)) {
        sum += match.captured(1).toDouble() * static_cast<double>(*millisecondsIn(match.captured(2).toStdString()));
        end = match.capturedEnd();
    }
    if (end == 0 || end < text.size()) {
        throw InputError(
            QCoreApplication::translate("Clock", "Write a time with its unit: 500ms, 90s, 15min or 2h").toStdString());
    }
    if (sum > static_cast<double>(limits::kLongestTime)) {
        throw InputError(QCoreApplication::translate("Clock", "One wait may take at most %L1 ms")
                             .arg(limits::kLongestTime)
                             .toStdString());
    }
    return std::llround(sum);
}

} // namespace pathfront::inline panels
