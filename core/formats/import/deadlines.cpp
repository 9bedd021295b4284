#include "core/formats/import/deadlines.h"

#include "core/model/duration.h"
#include "core/model/limits.h"

#include <QRegularExpression>

#include <array>
#include <cmath>

namespace pathfront::inline formats {

std::int64_t durationIn(std::string_view text) {
    static const QRegularExpression duration(
        QStringLiteral(R"(^\s*(\d+(?:\.\d+)?|\.\d+)[\s,]*(?:(ms|msecs?|millis|milliseconds?)|(s|secs?|seconds?)|)"
                       R"((m|mins?|minutes?)|(h|hrs?|hours?)|(d|days?))\s*$)"),
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::array<double, 5> kUnits{1, 1000, 60'000, 3'600'000, 86'400'000};
    const QRegularExpressionMatch match = duration.match(QString::fromUtf8(QByteArrayView(text)));
    if (!match.hasMatch()) {
        return 0;
    }
    const double ms = match.captured(1).toDouble() * kUnits[match.lastCapturedIndex() - 2];
    return ms >= 1 && ms <= static_cast<double>(limits::kLongestTime) ? std::llround(ms) : 0;
}

void readDeadline(ChartTransition& transition) {
    static const QRegularExpression after(QStringLiteral(R"(^after(?|\s*\((.*)\)|[\s:]+(.*))$)"),
                                          QRegularExpression::CaseInsensitiveOption);
    if (transition.events.size() != 1 || qstrnicmp(transition.events[0].c_str(), "after", 5) != 0) {
        return;
    }
    transition.after = durationIn(after.match(QString::fromStdString(transition.events[0])).captured(1).toStdString());
    if (transition.after > 0) {
        transition.events[0] = "after " + printDuration(transition.after);
    }
}

} // namespace pathfront::inline formats
