#include "ui/panels/search/search_status.h"

#include "ui/widgets/controls.h"

namespace pathfront::inline panels {
namespace {

QString abbreviated(double number) {
    if (number >= 1e6) {
        return SearchStatus::tr("%L1 M").arg(number / 1e6, 0, 'f', 1);
    }
    return number >= 1e3 ? SearchStatus::tr("%L1 k").arg(qRound(number / 1e3)) : QString::number(qRound(number));
}

} // namespace

SearchStatus::SearchStatus(const SearchSession& session) : session_(session) {
    setTextFormat(Qt::PlainText);
    setProperty("quiet", true);
    setContentsMargins(0, 0, 10, 0);
    describeControl(this, tr("Search status"), tr("How many of the latest search's targets have a test"));
    connect(&session, &SearchSession::resultsChanged, this, &SearchStatus::refresh);
}

void SearchStatus::refresh() {
    const SearchRecord* search = session_.latest();
    if (search == nullptr) {
        clear();
        return;
    }
    const FrontResult& result = search->result;
    QStringList parts;
    if (session_.isOutOfDate(*search)) {
        parts << tr("Out of date");
    }
    if (session_.status() == SearchSession::Status::Paused) {
        parts << tr("Paused");
    } else if (result.cutShort) {
        parts << tr("Stopped");
    }
    const auto covered =
        std::ranges::count_if(result.fronts, [](const auto& front) { return front && !front->points.empty(); });
    parts << tr("%1 of %2 covered").arg(covered).arg(search->options.targets.size());
    if (!result.faults.empty()) {
        parts << counted(std::ssize(result.faults), tr("%1 model fault"), tr("%1 model faults"));
    }
    if (result.seconds > 0) {
        parts << tr("%1 evaluations/s").arg(abbreviated(static_cast<double>(result.evaluations) / result.seconds));
    }
    parts << tr("seed %1").arg(search->options.seed);
    setText(parts.join(QStringLiteral(" · ")));
}

} // namespace pathfront::inline panels
